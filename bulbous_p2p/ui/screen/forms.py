"""Forms: a new game against bots or for friends, and the settings."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Illegal, Setup
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.store.home import Preferences
from bulbous_p2p.table.limits import NAME_CHARACTERS
from bulbous_p2p.ui.screen.board import board_of
from bulbous_p2p.ui.screen.canvas import Canvas
from bulbous_p2p.ui.screen.help import Help
from bulbous_p2p.ui.screen.logo import draw_logo
from bulbous_p2p.ui.screen.menu import TIMERS, Menu, Row, choice, level_names, switch, timer_name
from bulbous_p2p.ui.screen.page import Button, Entry, Page, draw_header
from bulbous_p2p.ui.screen.reading import Dialog
from bulbous_p2p.wording.game_text import explain


class Form(Page):
    def __init__(self, title: str) -> None:
        self._title, self._menu = title, Menu()

    @abstractmethod
    def rows(self) -> list[Row]: ...

    def draw(self, canvas: Canvas) -> None:
        draw_header(canvas, self._title)
        rows, below = self.rows(), canvas.part(0, 1, canvas.width, canvas.height - 1)
        spacing = 2 if 2 * len(rows) + 10 <= below.height else 1
        high = (len(rows) - 1) * spacing + 3
        logo = 6 if high + 3 + 6 <= below.height else 0
        top = (below.height - logo - high - 2) // 2
        body = below.part((below.width - 76) // 2, top, 76, below.height)
        if logo:
            draw_logo(body.part(0, 0, body.width, 5))
        inside = body.part(5, logo, body.width - 10, high).box()
        self._menu.draw(inside.part(1, 0, inside.width - 2, inside.height), rows, spacing)
        body.passage(logo + high, [(rows[self._menu.cursor % len(rows)].note, "faint")])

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

    game: str = registry.DEFAULT
    players: int | None = None
    options: dict[str, str] = field(default_factory=dict)
    level: str = "steady"
    bots: int = 0
    table_name: str = ""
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


def _about_level(level: str) -> str:
    return {
        "random": _("Makes any legal move. Good for trying things out."),
        "casual": _("Plays on a whim. Good for a first game."),
        "steady": _("Follows a few sound rules, and punishes waste."),
        "strong": _("Keeps track of everything shown, and is hard to beat. It sees no secrets."),
    }[level]


class NewGame(Form):
    def __init__(self, plan: Plan, hosting: bool, start: Callable[[], None]) -> None:
        super().__init__(_("Host a table") if hosting else _("Play against bots"))
        self._plan, self._hosting, self._start = plan, hosting, start

    def rows(self) -> list[Row]:
        plan, board = self._plan, board_of(self._plan.game)

        def setting(name: str) -> Callable[[Any], None]:
            return partial(setattr, plan, name)

        counts = {count: str(count) for count in sorted(board.player_counts)}
        games = {game.name: game.title for game in registry.games()}
        rows = [
            Row(
                _("Open the table") if self._hosting else _("Start the game"), self._go, chief=True
            ),
            choice(_("Game"), games, plan.game, self._choose_game),
            choice(
                _("Players"),
                counts | board.player_notes(),
                plan.seats(),
                setting("players"),
                board.about_players(plan.seats()),
            ),
        ]
        for option in board.options(plan.seats()):
            value = plan.options.get(option.name) or next(iter(option.values))
            change = partial(plan.options.__setitem__, option.name)
            note = option.notes.get(value, "")
            rows.append(choice(option.label, option.values, value, change, note))
        if self._hosting:
            plan.bots = min(plan.bots, plan.seats() - 1)
            bots = {count: str(count) for count in range(plan.seats())}
            note = _("Bots run on your computer. You can add more in the lobby.")
            rows.append(choice(_("Bots"), bots, plan.bots, setting("bots"), note))
        note = _about_level(plan.level)
        rows.append(
            choice(_("Level of the bots"), level_names(), plan.level, setting("level"), note)
        )
        timers = {seconds: timer_name(seconds) for seconds in TIMERS}
        note = _("The time for a timed choice, such as a tie-break. Ordinary turns have no limit.")
        if board.timed:
            rows.append(choice(_("Timer"), timers, plan.timer, setting("timer"), note))
        if self._hosting:
            note = _("Only those who have the code can sit or watch. The lobby shows it to you.")
            rows += [
                switch(_("Private, with a code"), plan.private, setting("private"), note),
                Row(
                    _("Name of the table"),
                    self._name_table,
                    value=plan.table_name or _("automatic"),
                ),
            ]
        return rows

    def _choose_game(self, game: str) -> None:
        self._plan.game, self._plan.players = game, None

    def _name_table(self, _step: int) -> None:
        done = partial(setattr, self._plan, "table_name")
        self.stage.entry = Entry(
            _("Name of the table"), done, self._plan.table_name, NAME_CHARACTERS
        )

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

    def rows(self) -> list[Row]:
        now = self.stage.preferences
        themes = {
            "": pgettext("colours", "automatic"),
            "dark": pgettext("colours", "dark"),
            "light": pgettext("colours", "light"),
            "mono": pgettext("colours", "none"),
        }
        speeds = {
            "": pgettext("speed", "normal"),
            "fast": pgettext("speed", "fast"),
            "slow": pgettext("speed", "slow"),
        }
        pauses = _("How long each move and each reveal stays on the screen.")
        glyphs = _("For a terminal or a font that draws the cards badly.")
        return [
            switch(_("Ring the bell on my turn"), now.bell, self._setting("bell")),
            switch(_("Show my turn in the window's title"), now.title, self._setting("title")),
            choice(_("Speed"), speeds, now.speed, self._setting("speed"), pauses),
            choice(_("Colours"), themes, now.theme, self._setting("theme")),
            switch(_("Draw with ASCII characters only"), now.ascii, self._setting("ascii"), glyphs),
        ]

    def _setting(self, name: str) -> Callable[[Any], None]:
        def change(value: Any) -> None:
            replace(Preferences.load(), **{name: value}).save()
            self.stage.prefer(replace(self.stage.preferences, **{name: value}))

        return change
