"""Pages that are only read: long texts that scroll, and a few words in a box."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.ui.screen.canvas import Canvas, Span, width_of, wrap
from bulbous_p2p.ui.screen.page import Button, Page, draw_buttons, draw_header

T = TypeVar("T")

MEASURE = 84
"""The widest that running text is set."""


@dataclass(frozen=True, slots=True)
class Picture:
    height: int
    draw: Callable[[Canvas], None]


Passage = tuple[str, str, str] | Picture
"""A lead that hangs in the margin, a text and the text's style; or else a picture."""


class Reader(Page):
    def __init__(
        self, title: str, passages: Callable[[], Iterable[Passage]], from_end: bool = False
    ) -> None:
        self.title, self._passages = title, passages
        self._top, self._rows, self._last = 0, 1, 0
        self._following = from_end

    def draw(self, canvas: Canvas) -> None:
        width = min(MEASURE, canvas.width - 4)
        body = canvas.part((canvas.width - width) // 2, 2, width, canvas.height - 2)
        lines = list(self._lines(body))
        self._rows, self._last = body.height, max(0, len(lines) - body.height)
        self._top = self._last if self._following else min(self._top, self._last)
        for y, line in enumerate(lines[self._top : self._top + body.height]):
            if isinstance(line, list):
                body.line(y, line)
            else:
                body.paste_row(y, *line)
        draw_header(canvas, self.title)
        if self._last:
            thumb = self._top * (body.height - 1) // self._last
            for y in range(body.height):
                glyph, style = ("█", "accent") if y == thumb else ("│", "line")
                key = "pageup" if y < thumb else "pagedown"
                canvas.write(canvas.width - 1, 2 + y, glyph, style, key)

    def _lines(self, body: Canvas) -> Iterator[list[Span] | tuple[Canvas, int]]:
        for passage in self._passages():
            if isinstance(passage, Picture):
                drawn = Canvas(body.width, passage.height, body.look)
                passage.draw(drawn)
                body.cut += drawn.cut
                yield from ((drawn, row) for row in range(passage.height))
                continue
            lead, text, style = passage
            for place, line in enumerate(wrap(text, body.width - width_of(lead))):
                yield [(" " * width_of(lead) if place else lead, "accent bold"), (line, style)]

    def press(self, key: str) -> None:
        page = self._rows - 1
        steps = {"up": -1, "down": 1, "wheelup": -3, "wheeldown": 3, "pageup": -page}
        steps |= {"pagedown": page, "space": page, "home": -self._last, "end": self._last}
        if key in steps:
            self._top = max(0, min(self._last, self._top + steps[key]))
            self._following = False
        elif key in ("escape", "enter", "q", "l"):
            self.stage.close(self)

    def footer(self) -> list[Button]:
        scrolling = [Button("up", _("up")), Button("down", _("down")), Button("space", _("more"))]
        return [Button("escape", _("back")), *scrolling]


class Dialog(Page):
    """A box over another page. Enter does `then`, and Esc goes back."""

    def __init__(
        self, below: Page, text: str, verb: str = "", then: Callable[[], None] | None = None
    ) -> None:
        self._below, self.text, self._verb, self._then = below, text, verb, then

    def draw(self, canvas: Canvas) -> None:
        self._below.draw(canvas)
        canvas.on_click("")
        width = min(68, canvas.width - 4)
        box = canvas.middle(width, len(wrap(self.text, width - 6)) + 6)
        box.fill("panel")
        inside = box.box("accent").part(2, 0, width - 6, box.height)
        draw_buttons(inside, inside.paragraph(1, self.text) + 1, self.footer())

    def press(self, key: str) -> None:
        if key == "escape" or (key == "n" and self._verb):
            self.stage.close(self)
        elif key in ("enter", "y", "q"):
            self.stage.close(self)
            if self._then:
                self._then()

    def footer(self) -> list[Button]:
        if self._verb:
            return [Button("enter", self._verb), Button("escape", _("Back"))]
        return [Button("enter", _("OK"))]


class Busy(Dialog, Generic[T]):
    """Stands while slow work is done. If the player goes back first, its result is `unwanted`."""

    def __init__(
        self,
        below: Page,
        text: str,
        work: Callable[[], T],
        then: Callable[[T], None],
        unwanted: Callable[[T], None] | None = None,
    ) -> None:
        super().__init__(below, text)
        self._work, self._use, self._unwanted = work, then, unwanted
        self._waiting = True

    def opened(self) -> None:
        self.stage.in_background(self._work, self._done, self._failed)

    def closed(self) -> None:
        self._waiting = False

    def _done(self, result: T) -> None:
        if self._waiting:
            self.stage.close(self)
            self._use(result)
        elif self._unwanted:
            self._unwanted(result)

    def _failed(self, problem: Problem) -> None:
        if self._waiting:
            self.stage.close(self)
            self.stage.open(Dialog(self._below, str(problem)))

    def press(self, key: str) -> None:
        if key in ("escape", "q"):
            self.stage.close(self)

    def footer(self) -> list[Button]:
        return [Button("escape", _("Back"))]
