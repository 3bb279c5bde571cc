"""Widgets that show what a function gives them: a canvas, and text that can be selected."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from textual import events
from textual._styles_cache import StylesCache
from textual.content import Content
from textual.filter import LineFilter
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from bulbous_p2p.ui.screen.bars import draw_header
from bulbous_p2p.ui.screen.canvas import Canvas, Span, printable, width_of, wrap
from bulbous_p2p.ui.screen.look import Look

Passage = Span | tuple[str, str, str]
"""A paragraph, its style, and perhaps a lead that hangs in the margin."""


@dataclass
class Pressed(Message):
    """The mouse did what this key does."""

    key: str


class Live(Widget):
    def reread(self) -> None:
        """Read the source again, and repaint what has changed."""


class Drawing(Live):
    """A canvas, for boards and art."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Drawing { width: 100%; height: 1fr; }"  # here, so that a game can override it

    def __init__(self, draw: Callable[[Canvas], object], classes: str = "") -> None:
        super().__init__(classes=classes)
        self._draw, self.canvas = draw, Canvas(0, 0, Look())

    def reread(self) -> None:
        before, canvas = self.canvas, self._paint()
        if rows := [y for y in range(canvas.height) if not canvas.same_row(before, y)]:
            self.refresh(*(Region(0, y, canvas.width, 1) for y in rows))

    def _paint(self) -> Canvas:
        self.canvas = Canvas(*self.size, self.app.look)  # type: ignore[attr-defined]
        if self.size.area:
            self._draw(self.canvas)
        return self.canvas

    def render_lines(self, crop: Region) -> list[Strip]:
        if (self.canvas.width, self.canvas.height) != self.size:
            self._paint()
            self._styles_cache.clear()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        if y >= self.canvas.height:  # it was hidden or resized, and the layout has yet to follow
            return Strip.blank(self.canvas.width)
        return Strip(self.canvas.segments(y), self.canvas.width)

    def get_line_filters(self) -> list[LineFilter]:
        return []  # a canvas is drawn in the terminal's look already

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1:
            self.post_message(Pressed(self.canvas.key_at(event.x, event.y) or "click"))


def header(left: str, right: str = "") -> Drawing:
    return Drawing(lambda row: draw_header(row, left, right), "header")


class Prose(Live):
    """Paragraphs that can be selected with the mouse. They are text, and never markup."""

    def __init__(self, source: Callable[[], Iterable[Passage]], classes: str = "") -> None:
        super().__init__(classes=classes)
        self._source = source
        self._passages: list[Passage] = []

    def on_mount(self) -> None:
        self.reread()

    def reread(self) -> None:
        if (passages := list(self._source())) != self._passages:
            self._passages = passages
            self.refresh(layout=True)

    def _lines(self, width: int) -> list[Content]:
        lines = []
        for text, style, *rest in self._passages:
            lead = "".join(rest)
            for line in wrap(text, width - width_of(lead)):
                lines.append(
                    Content.assemble((lead, "$accent bold"), (printable(line), f"${style}"))
                )
                lead = " " * width_of(lead)
        return lines

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return Content("\n").join(self._lines(self.size.width))


def boxed(widget: Widget, title: str = "") -> Widget:
    widget.border_title = Content(printable(title))
    return widget.add_class("box", update=widget.is_attached)


def forget_removed_widgets() -> None:
    """Textual caches a method of each widget's `StylesCache`, and so keeps 1,024 of those alive."""
    cached = getattr(StylesCache, "get_inner_outer", None)
    getattr(cached, "cache_clear", lambda: None)()
