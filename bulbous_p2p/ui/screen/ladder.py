"""The ladder: eight opponents with their faces, and the way to the puzzles."""

from collections.abc import Callable
from functools import partial
from random import Random

from textual.app import ComposeResult
from textual.containers import Horizontal

from bulbous_p2p.bots.ladder import LADDER, Rung
from bulbous_p2p.coach import climbing
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.i18n import _
from bulbous_p2p.session.options import SeatOptions
from bulbous_p2p.store.progress import Climb
from bulbous_p2p.ui.screen.canvas import Canvas
from bulbous_p2p.ui.screen.creatures import Mood, draw_creature
from bulbous_p2p.ui.screen.dialogs import wait_for
from bulbous_p2p.ui.screen.menu import Menu, Row, choice
from bulbous_p2p.ui.screen.page import Key, Page, rules_key
from bulbous_p2p.ui.screen.session_page import SessionPage
from bulbous_p2p.ui.screen.widgets import Drawing, Prose, boxed, header

FACES: dict[str, tuple[str, int, Mood]] = {
    "pip": ("green", 1, "happy"),
    "button": ("yellow", 1, "eager"),
    "puffball": ("blue", 2, "asleep"),
    "inkcap": ("red", 2, "eager"),
    "porcini": ("yellow", 3, "happy"),
    "morel": ("green", 3, "awake"),
    "truffle": ("blue", 4, "awake"),
    "amanita": ("red", 4, "awake"),
}
"""Each opponent is a creature: its colour, size and mood."""


class LadderPage(Page):
    DEFAULT_CSS = """
    LadderPage { align: center middle; }
    LadderPage > Horizontal { max-width: 100; height: 1fr; max-height: 24; padding: 1 1 0 1; }
    LadderPage Drawing.portrait { width: 1fr; height: 100%; }
    """

    def __init__(
        self,
        me: SeatOptions,
        game: str = registry.DEFAULT,
        opened: Callable[[SessionPage], None] | None = None,
    ) -> None:
        """`opened` is given each table's page, to open it."""
        super().__init__()
        self._me, self._game, self._opened = me, game, opened
        self._height = Climb.load().height(game)
        self._menu = Menu(self._rows)

    def compose(self) -> ComposeResult:
        yield header(_("The ladder"))
        yield Horizontal(boxed(self._menu), Drawing(self._draw_portrait, "portrait"))
        yield Prose(lambda: [(climbing.offer(self._game), "accent"), ("", "text")], "centred")

    def on_mount(self) -> None:
        self._menu.styles.width, self._menu.styles.height = 38, "100%"
        self._go_to_next()

    def _go_to_next(self) -> None:
        self._menu.go_to(max(0, len(LADDER) - 1 - self._height))

    def tick(self, now: float) -> None:
        if self.stage.shows(self) and (height := Climb.load().height(self._game)) != self._height:
            self._height = height
            self._go_to_next()

    def _rows(self) -> list[Row]:
        games = {it.name: it.title for it in registry.games() if 2 in it.player_counts}
        return [
            *map(self._row, reversed(LADDER)),
            Row(""),
            choice(_("Game"), games, self._game, partial(setattr, self, "_game")),
            Row(_("Puzzles"), self._puzzles, "z"),
            Row(_("Review my last game"), self._review, "a"),
        ]

    def _row(self, rung: Rung) -> Row:
        passed, is_next = rung.number <= self._height, rung.number == self._height + 1
        value = _("passed") if passed else _("next") if is_next else ""
        return Row(
            rung.name,
            partial(self._play, rung),
            rung.level,
            value,
            item=rung,
            value_style="good" if passed else "gold",
            ticked=passed,
        )

    def _draw_portrait(self, canvas: Canvas) -> None:
        row = self._menu.row
        rung = row.item if row and isinstance(row.item, Rung) else None
        rung = rung or LADDER[min(self._height, len(LADDER) - 1)]
        area = canvas.part(2, 0, canvas.width - 2, canvas.height)
        high = 16 if area.height >= 20 and area.width >= 38 else 9
        area = area.middle(area.width, high + 4)
        draw_creature(area.part(0, 0, area.width, high), *FACES[rung.face])
        title = _("{name}, level {number}").format(name=rung.name, number=rung.number)
        area.passage(high, [(title, "gold bold"), (climbing.about(rung), "text")])

    def keymap(self) -> list[Key]:
        keys = [Key(it.key, partial(self._take, n)) for n, it in enumerate(self._menu.rows)]
        return [*keys, Key("enter", None, _("choose")), *super().keymap(), rules_key()]

    def keys(self) -> list[tuple[str, str]]:
        return [("1 … 8", _("Pick an opponent. Enter then starts a game for two."))]

    def _take(self, place: int) -> None:
        self._menu.go_to(place)
        if place >= len(LADDER):  # a digit only selects
            self._menu.action_select()

    def rules(self) -> Setup:
        return climbing.setup_for(self._game)

    def _open(self, page: SessionPage) -> None:
        (self._opened or self.stage.open)(page)

    def _play(self, rung: Rung) -> None:
        def work() -> SessionPage:
            from bulbous_p2p.session.start import play

            self.stage.wait_for_pending()
            return SessionPage(play(climbing.setup_for(self._game), self._me, rung.level))

        def give_up(page: SessionPage) -> None:
            self.stage.see_through(page.session.leave)

        wait_for(self.stage, _("Setting the table…"), work, self._open, give_up)

    def _puzzles(self) -> None:
        def work() -> SessionPage:
            from bulbous_p2p.coach.puzzles import puzzles_for
            from bulbous_p2p.session.retry import Puzzles
            from bulbous_p2p.ui.screen.puzzles import puzzles_page

            return puzzles_page(Puzzles(self._me.name, puzzles_for(self._game, Random()), Random()))

        wait_for(self.stage, _("Finding puzzles…"), work, self._open)

    def _review(self) -> None:
        from bulbous_p2p.ui.screen.review import open_review

        open_review(self.stage, None, None)
