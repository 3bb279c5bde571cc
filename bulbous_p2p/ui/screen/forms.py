"""Forms: a new game against bots or for friends, and the settings."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.containers import Center

from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.store.home import Preferences
from bulbous_p2p.table.limits import NAME_CHARACTERS
from bulbous_p2p.ui.screen.entry import Entry
from bulbous_p2p.ui.screen.logo import draw_logo
from bulbous_p2p.ui.screen.menu import Menu, Row, choice, switch
from bulbous_p2p.ui.screen.page import Key, Page, rules_key
from bulbous_p2p.ui.screen.terms import CLOCKS, TIMERS, level_names, timer_name, translated
from bulbous_p2p.ui.screen.widgets import Drawing, Prose, boxed, header


class Form(Page):
    """A subclass gives the `rows`."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title, self._logo = title, Drawing(draw_logo, "logo")
        self.menu = Menu(self._spaced_rows)

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def _spaced_rows(self) -> list[Row]:
        *rows, last = self.rows()
        height = 2 if 2 * len(rows) + 14 <= self.app.size.height else 1
        return [*(replace(row, height=height) for row in rows), last]

    def compose(self) -> ComposeResult:
        yield from (header(self._title), self._logo, Center(boxed(self.menu)))
        yield Prose(lambda: [(self.menu.row.note, "faint")] if self.menu.row else [], "centred")

    def adjust(self) -> None:
        self._logo.display = sum(it.height for it in self._spaced_rows()) + 13 <= self.app.size[1]

    def keymap(self) -> list[Key]:
        choosing = Key("enter", None, _("choose")), Key("right", None, _("change"))
        return [*choosing, *super().keymap(), rules_key()]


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
    clock: int = CLOCKS[0]

    def seats(self) -> int:
        counts = registry.find(self.game).player_counts
        return self.players if self.players in counts else counts[0]

    def setup(self) -> Setup:
        """Options that were chosen for another game or number of players are passed over."""
        game = registry.find(self.game)
        options = {
            option.name: value.name
            for option in game.choices(self.seats())
            for value in option.values
            if value.name == self.options.get(option.name)
        }
        return game.setup(self.seats(), **options)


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
        plan, game = self._plan, registry.find(self._plan.game)

        def setting(name: str) -> Callable[[Any], None]:
            return partial(setattr, plan, name)

        counts = {n: _(game.player_labels.get(n, str(n))) for n in sorted(game.player_counts)}
        games = {it.name: it.title for it in registry.games()}
        start = _("Open the table") if self._hosting else _("Start the game")
        note = translated(game.player_notes.get(plan.seats(), ""))
        rows = [
            Row(f" {start} ", self._go, style="ground bold on accent"),
            choice(_("Game"), games, plan.game, self._choose_game),
            choice(_("Players"), counts, plan.seats(), setting("players"), note),
        ]
        for option in game.choices(plan.seats()):
            value = option.value_in(plan.setup())
            values = {it.name: _(it.label) for it in option.values}
            change = partial(plan.options.__setitem__, option.name)
            rows.append(choice(_(option.label), values, value.name, change, translated(value.note)))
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
        note = _("The time for a timed choice, such as a tie-break.")
        if game.timed:
            rows.append(choice(_("Timer"), timers, plan.timer, setting("timer"), note))
        if self._hosting:
            clocks = {seconds: timer_name(seconds) for seconds in CLOCKS}
            note = _("The time for each decision. When it runs out, a harmless move is made.")
            rows.append(choice(_("Turn clock"), clocks, plan.clock, setting("clock"), note))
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

    def _name_table(self) -> None:
        done = partial(setattr, self._plan, "table_name")
        self.stage.open(Entry(_("Name of the table"), done, self._plan.table_name, NAME_CHARACTERS))

    def _go(self) -> None:
        self.close()
        self._start()

    def rules(self) -> Setup:
        return self._plan.setup()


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
