"""A few words in a box, over another page."""

from collections.abc import Callable
from typing import TypeVar

from textual.app import ComposeResult

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.ui.screen.bars import Button, draw_buttons
from bulbous_p2p.ui.screen.canvas import Canvas
from bulbous_p2p.ui.screen.page import Key, Page, Stage
from bulbous_p2p.ui.screen.widgets import Drawing, Prose

T = TypeVar("T")


class Dialog(Page):
    """Enter does `then`, and Esc goes back. It is `expected` if the player's own key opened it."""

    modal = True

    def __init__(
        self,
        text: str,
        verb: str = "",
        then: Callable[[], None] = lambda: None,
        expected: bool = False,
    ) -> None:
        super().__init__()
        self.text, self._verb, self._then = text, verb, then
        if not expected:
            self.ask()

    def compose(self) -> ComposeResult:
        yield Prose(lambda: [(self.text, "text")])
        yield Drawing(self._draw_buttons, "row")

    def _draw_buttons(self, row: Canvas) -> None:
        row.fill("panel")
        draw_buttons(row, [Button(key.name, key.label) for key in self.keymap() if key.label])

    def keymap(self) -> list[Key]:
        back = Key("escape n", self.close, _("Back") if self._verb else "")
        return [Key("enter y q", self._agree, self._verb or _("OK")), back]

    def _agree(self) -> None:
        if self.question_seen:
            self.close()
            self._then()


class _Waiting(Dialog):
    waiting = True

    def keymap(self) -> list[Key]:
        return [Key("escape q", self.close, _("Back"))]

    def closed(self) -> None:
        self.waiting = False


def wait_for(
    stage: Stage,
    text: str,
    work: Callable[[], T],
    then: Callable[[T], None],
    unwanted: Callable[[T], None] = lambda result: None,
) -> None:
    """Show a box during slow work. If the player goes back first, the result is `unwanted`."""
    box = _Waiting(text)

    def done(result: T) -> None:
        use = then if box.waiting else unwanted
        stage.close(box)
        use(result)

    def failed(problem: Problem) -> None:
        if box.waiting:
            stage.close(box)
            raise problem

    stage.open(box)
    stage.in_background(work, done, failed)
