"""Forms: a new game against bots or for friends, and the settings."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from bulbous_p2p.games import registry
from bulbous_p2p.games.contract import Illegal, Setup
from bulbous_p2p.i18n import _
from bulbous_p2p.store.home import Preferences
from bulbous_p2p.table.limits import NAME_CHARACTERS
from bulbous_p2p.ui.screen.board import board_of
from bulbous_p2p.ui.screen.canvas import Canvas
from bulbous_p2p.ui.screen.help import Help
from bulbous_p2p.ui.screen.menu import TIMERS, Menu, Row, choice, level_names, switch, timer_name
from bulbous_p2p.ui.screen.page import Button, Entry, Page, draw_header
from bulbous_p2p.ui.screen.reading import Dialog
from bulbous_p2p.wording.voice import explain


class Form(Page):
    def __init__(self, title: str) -> None:
        self._title, self._menu = title, Menu()

    @abstractmethod
    def rows(self) -> list[Row]: ...

    def draw(self, canvas: Canvas) -> None:
        draw_header(canvas, self._title)
        rows = self.rows()
        spacing = 2 if 2 * len(rows) + 3 <= canvas.height else 1
        below = canvas.part(0, 1, canvas.width, canvas.height - 1)
        inside = below.middle(62, (len(rows) - 1) * spacing + 3).box()
        self._menu.draw(inside.part(1, 0, inside.width - 2, inside.height), rows, spacing)

    def press(self, key: str) -> None:
        if key in ("escape", "q"):
            self.stage.close(self)
        else:
            self._menu.press(key, self.rows())

    def footer(self) -> list[Button]:
        change = Button("right", _("change"))
        return [
            Button("enter", _("choose")),
            change,
            Button("escape", _("back")),
            Button("?", _("rules")),
        ]


@dataclass(slots=True)
class Plan:
    """What a form for a new game holds. It is kept, so the next game starts from the same."""

    game: str = registry.NAMES[0]
    players: int | None = None
    options: dict[str, str] = field(default_factory=dict)
    level: str = "steady"
    bots: int = 0
    table: str = ""
    private: bool = False
    timer: int = TIMERS[0]

    def seats(self) -> int:
        counts = board_of(self.game).player_counts
        return self.players if self.players in counts else counts[0]

    def setup(self) -> Setup:
        """Options that were chosen for another game or number of players are passed over."""
        options = {
            option.name: value
            for option in board_of(self.game).options(self.seats())
            if (value := self.options.get(option.name, "")) in option.values
        }
        return registry.find(self.game).setup(self.seats(), **options)


class NewGame(Form):
    def __init__(self, plan: Plan, hosting: bool, start: Callable[[], None]) -> None:
        super().__init__(_("Host a table") if hosting else _("Play against bots"))
        self._plan, self._hosting, self._start = plan, hosting, start

    def rows(self) -> list[Row]:
        plan, board = self._plan, board_of(self._plan.game)

        def setting(name: str) -> Callable[[Any], None]:
            return partial(setattr, plan, name)

        counts = {count: str(count) for count in sorted(board.player_counts)}
        games = {name: name.capitalize() for name in registry.NAMES}
        rows = [
            Row(_("Open the table") if self._hosting else _("Start the game"), self._go),
            choice(_("Game"), games, plan.game, self._choose_game),
            choice(_("Players"), counts | board.player_notes(), plan.seats(), setting("players")),
        ]
        for option in board.options(plan.seats()):
            value = plan.options.get(option.name, "")
            value = value if value in option.values else next(iter(option.values))
            change = partial(plan.options.__setitem__, option.name)
            rows.append(choice(option.label, option.values, value, change))
        if self._hosting:
            plan.bots = min(plan.bots, plan.seats() - 1)
            bots = {count: str(count) for count in range(plan.seats())}
            rows.append(choice(_("Bots"), bots, plan.bots, setting("bots")))
        rows.append(choice(_("Level of the bots"), level_names(), plan.level, setting("level")))
        timers = {seconds: timer_name(seconds) for seconds in TIMERS}
        rows.append(choice(_("Timer"), timers, plan.timer, setting("timer")))
        if self._hosting:
            rows += [
                switch(_("Private, with a code"), plan.private, setting("private")),
                Row(_("Name of the table"), self._name_table, value=plan.table or _("automatic")),
            ]
        return rows

    def _choose_game(self, game: str) -> None:
        self._plan.game, self._plan.players = game, None

    def _name_table(self, _step: int) -> None:
        done = partial(setattr, self._plan, "table")
        self.stage.entry = Entry(_("Name of the table"), done, self._plan.table, NAME_CHARACTERS)

    def _go(self, _step: int) -> None:
        try:
            self._plan.setup()
        except Illegal as refusal:
            self.stage.open(Dialog(self, explain(refusal)))
        else:
            self.stage.close(self)
            self._start()

    def help(self) -> Page | None:
        try:
            return Help(self._plan.setup(), [])
        except Illegal:
            return None


class Settings(Form):
    def __init__(self) -> None:
        super().__init__(_("Settings"))
        self._chosen = Preferences.load()

    def rows(self) -> list[Row]:
        return [
            switch(label, getattr(self._chosen, name), partial(self._change, name))
            for name, label in (
                ("bell", _("Ring the bell on my turn")),
                ("title", _("Show my turn in the window's title")),
                ("ascii", _("Draw with ASCII characters only")),
            )
        ]

    def _change(self, name: str, value: Any) -> None:
        self._chosen = replace(Preferences.load(), **{name: value})
        self._chosen.save()
        self.stage.prefer(self._chosen)
