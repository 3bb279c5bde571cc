"""The Textual screen around a page: the footer, and what the app shows over any page."""

from functools import lru_cache
from typing import ClassVar

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import ComposeResult
from textual.filter import LineFilter
from textual.screen import ModalScreen, Screen
from textual.scrollbar import ScrollBar, ScrollBarRender

from bulbous_p2p.i18n import _
from bulbous_p2p.ui.screen.bars import Button, draw_call, draw_footer
from bulbous_p2p.ui.screen.canvas import Canvas, width_of
from bulbous_p2p.ui.screen.look import INKS, TO_ASCII, Look, cell_style
from bulbous_p2p.ui.screen.page import Page
from bulbous_p2p.ui.screen.widgets import Drawing, Live, Pressed

WIDTH, HEIGHT = 80, 24

_INK_OF = {dark: ink for ink, (dark, _light) in INKS.items()}


class Window(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page, self._call = page, ""
        self._footer = Drawing(lambda row: draw_footer(row, self._buttons()), "footer")
        self._badge = Drawing(lambda row: draw_call(row, self._call), "call")
        self._plea = Drawing(self._draw_plea, "plea")

    def compose(self) -> ComposeResult:
        yield from (self.page, self._footer, self._badge, self._plea)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # they never change, and that would take half a page's time

    @property
    def cramped(self) -> bool:
        return self.app.size.width < WIDTH or self.app.size.height < HEIGHT

    def show(self, call: str) -> None:
        """`call` is that of any page in the stack."""
        self._call = call
        self.page.display, self._plea.display = not self.cramped, self.cramped
        self._footer.display = self.page.covers
        self._badge.display = bool(call) and self.page.covers and not self.page.call
        self._badge.styles.width = width_of(call) + 2
        self.page.adjust()
        for widget in self.walk_children(Live):
            widget.reread()
        if not self.focused:
            self.focus_next()

    def _buttons(self) -> list[Button]:
        """Plain words, with no key, come last."""
        keys = sorted(self.page.keymap(), key=lambda key: not key.names)
        return [Button(key.name, key.label, key.ready) for key in keys if key.label]

    def _draw_plea(self, canvas: Canvas) -> None:
        text = _("Please make the window at least 80 by 24, or start again with --plain.")
        size = "{} × {}".format(*self.app.size)
        lines = [(text, "gold"), (size, "faint"), (self._call, "accent bold")]
        canvas.passage(max(0, canvas.height // 2 - 3), lines)

    def on_mouse_scroll_up(self) -> None:
        self.post_message(Pressed("wheelup"))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(Pressed("wheeldown"))

    def on_text_selected(self) -> None:
        """Ctrl+C quits, so selecting is what copies."""
        if text := self.get_selected_text():
            self.app.copy_to_clipboard(text)


class ModalWindow(Window, ModalScreen[None], inherit_bindings=False):
    def get_line_filters(self) -> list[LineFilter]:
        """The page below has its look already, but Textual lends it this screen's pen."""
        return [_Uncoloured()] * (self.page.stage.look.theme == "mono")

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Beside a page that covers nothing, a click closes it and reaches the page below."""
        if not self.page.covers and not self.page.region.contains_point(event.screen_offset):
            below, _region = self.app.screen_stack[-2].get_widget_at(*event.screen_offset)
            self.post_message(Pressed("escape"))
            if isinstance(below, Drawing):
                place = event.screen_offset - below.region.offset
                self.post_message(Pressed(below.canvas.key_at(*place)))


class LookFilter(LineFilter):
    """Widgets are styled once, in the dark inks. This gives them any other look."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look

    def apply(self, segments: list[Segment], background: object) -> list[Segment]:
        glyphs = TO_ASCII if self._look.ascii else {}
        return [
            Segment(text.translate(glyphs), _restyled(self._look, style or Style.null()))
            for text, style, _control in segments
        ]


class _Uncoloured(LineFilter):
    def apply(self, segments: list[Segment], background: object) -> list[Segment]:
        return list(Segment.remove_color(segments))


@lru_cache(maxsize=4096)
def _restyled(look: Look, style: Style) -> Style:
    pen, ground = _ink(style.color, "text"), _ink(style.bgcolor, "ground")
    if style.reverse:
        pen, ground = ground, pen
    restyled = cell_style(look, pen + " bold" * bool(style.bold), ground)
    return restyled + Style.from_meta(style.meta) if style.meta else restyled


def _ink(colour: Color | None, otherwise: str) -> str:
    exact = colour.triplet.hex if colour and colour.triplet else otherwise
    return _INK_OF.get(exact, exact)


class _WholeCells(ScrollBarRender):
    """Many fonts lack the eighths of a block that Textual would end the bar with."""

    VERTICAL_BARS: ClassVar[list[str]] = [" "]


ScrollBar.renderer = _WholeCells
