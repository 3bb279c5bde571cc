"""The Textual app: it shows the top page, and turns keys, clicks and time into its calls."""

import time
import traceback
from collections.abc import Callable
from functools import partial
from threading import Thread
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.store.home import Preferences
from bulbous_p2p.ui.screen.canvas import Canvas, width_of
from bulbous_p2p.ui.screen.look import Look, terminal_look
from bulbous_p2p.ui.screen.page import Entry, Page, draw_footer
from bulbous_p2p.ui.screen.reading import Dialog

T = TypeVar("T")

WIDTH, HEIGHT = 80, 24
AWAY = 4.0
"""The bell is for a player who has touched nothing for this many seconds."""
BURST = 0.05
"""Updates that come within this many seconds of a drawing wait for the next."""

# A Ukrainian keyboard gives the same commands from the same keys.
_BY_PLACE = dict(zip("йцукенгшщзфівапролдячсмить", "qwertyuiopasdfghjklzxcvbnm", strict=True))


class Surface(Widget):
    """Shows a canvas, repainting only the rows that changed."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Surface { width: 1fr; height: 1fr; }"

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0, Look())

    def show(self, canvas: Canvas) -> None:
        before, self.canvas = self.canvas, canvas
        rows = [y for y in range(canvas.height) if not canvas.same_row(before, y)]
        if rows:
            self.refresh(*(Region(0, y, canvas.width, 1) for y in rows))

    def render_line(self, y: int) -> Strip:
        if y >= self.canvas.height:
            return Strip.blank(self.size.width)
        return Strip(self.canvas.segments(y), self.canvas.width)


class Errand(Message):
    def __init__(self, action: Callable[[], None]) -> None:
        super().__init__()
        self.action = action


class Terminal(App[None], inherit_bindings=False):
    """Keys are heard here and by no widget, so one typed just as a page changes is never astray."""

    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(self, first: Page, preferences: Preferences) -> None:
        super().__init__(ansi_color=True)  # every cell has its own colours, which must stay as is
        self.prefer(preferences)
        self.pages: list[Page] = []
        self.entry: Entry | None = None
        self.surface = Surface()
        self._first = first
        self._alarm: Timer | None = None
        self._due = False
        self._called = ""
        self._titled = ""
        self._touched = self._drawn_at = time.monotonic()

    def compose(self) -> ComposeResult:
        yield self.surface

    def on_mount(self) -> None:
        self.open(self._first)
        self.redraw()

    def on_unmount(self) -> None:
        self._set_title("")

    def close_all(self) -> None:
        while self.pages:
            self.pages.pop().closed()

    def _fatal_error(self) -> None:
        # Textual's own report prints local variables, and a hand would be among them.
        self.panic(Text(traceback.format_exc()))

    # The stage

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def open(self, page: Page) -> None:
        page.stage = self
        self.pages.append(page)
        page.opened()

    def close(self, page: Page) -> None:
        while page in self.pages:
            self.entry = None
            self.pages.pop().closed()
        if not self.pages:
            self.exit()

    def prefer(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.look = terminal_look(preferences.ascii, preferences.theme, self.console.color_system)

    def soon(self, action: Callable[[], None]) -> None:
        self.post_message(Errand(action))

    def in_background(
        self,
        work: Callable[[], T],
        then: Callable[[T], None],
        failed: Callable[[Problem], None] | None = None,
    ) -> None:
        def fail(error: Exception) -> None:
            if not isinstance(error, Problem):
                raise error
            if failed:
                failed(error)
            else:
                self.open(Dialog(self.page, str(error)))

        def run() -> None:
            try:
                self.soon(partial(then, work()))
            except Exception as error:
                self.soon(partial(fail, error))

        Thread(target=run, daemon=True).start()

    def on_errand(self, errand: Errand) -> None:
        if self.pages:
            errand.action()
        # A burst of updates is drawn once, which leaves the thread free for keys.
        if not self._due:
            self._due = True
            self._redraw_in(self._drawn_at + BURST - time.monotonic())

    # Input

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        letter = event.character if event.is_printable else None
        if self.entry and letter:
            self.entry.type(letter)
            self.redraw()
        elif letter and letter != " ":
            self.hear(_BY_PLACE.get(letter.lower(), letter.lower()))
        else:
            self.hear("?" if event.key == "f1" else event.key)

    def on_paste(self, event: events.Paste) -> None:
        if self.entry:
            self.entry.type(event.text)
            self.redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1:
            self.hear(self.surface.canvas.key_at(event.screen_x, event.screen_y) or "click")

    def on_mouse_scroll_up(self) -> None:
        self.hear("wheelup")

    def on_mouse_scroll_down(self) -> None:
        self.hear("wheeldown")

    def on_resize(self) -> None:
        self.call_later(self.redraw)

    def hear(self, key: str) -> None:
        self._touched = time.monotonic()
        if not self.pages or (self._cramped and key != "q"):  # no move is made unseen
            return
        if self.entry:
            self._edit(self.entry, key)
        elif key == "?":
            page = next(filter(None, (page.help() for page in reversed(self.pages))), None)
            if page in self.pages:
                self.close(page)
            elif page:
                self.open(page)
        else:
            self.page.press(key)
        self.redraw()

    def _edit(self, entry: Entry, key: str) -> None:
        match key:
            case "enter":
                self.entry = None
                entry.done(entry.text.strip())
            case "escape":
                self.entry = None
            case "backspace":
                entry.text = entry.text[:-1]
            case "ctrl+u":
                entry.text = ""
            case "ctrl+w":
                entry.text = entry.text[: entry.text.rstrip().rfind(" ") + 1]

    # Output

    def redraw(self) -> None:
        self._due = False
        if not self.pages:
            return
        now = self._drawn_at = time.monotonic()
        waits = (wait for page in self.pages if (wait := page.tick(now)) is not None)
        self._redraw_in(min(waits, default=None))
        self._call(next((page.call for page in self.pages if page.call), ""), now)
        self.surface.show(self._drawn())

    def _redraw_in(self, seconds: float | None) -> None:
        if self._alarm:
            self._alarm.stop()
        self._alarm = None if seconds is None else self.set_timer(max(0.002, seconds), self.redraw)

    @property
    def _cramped(self) -> bool:
        return self.size.width < WIDTH or self.size.height < HEIGHT

    def _drawn(self) -> Canvas:
        width, height = self.size
        canvas = Canvas(width, height, self.look)
        if self._cramped:
            text = _("Please make the window at least 80 by 24, or start again with --plain.")
            lines = [
                (text, "gold"),
                (f"{width} × {height}", "faint"),
                (self._called, "accent bold"),
            ]
            canvas.passage(max(0, height // 2 - 3), lines)
            return canvas
        self.page.draw(canvas.part(0, 0, width, height - 1))
        last = canvas.part(0, height - 1, width, 1)
        if self.entry:
            _draw_entry(last, self.entry)
        else:
            draw_footer(last, self.page.footer())
        if self._called and not self.page.call:
            badge = canvas.part(width - width_of(self._called) - 2, 0, width, 1)
            badge.fill("gold")
            badge.write(1, 0, self._called, "ground bold")
            badge.on_click("escape")
        return canvas

    def _call(self, call: str, now: float) -> None:
        if call and not self._called and self.preferences.bell and now - self._touched > AWAY:
            self.bell()
        self._called = call
        self._set_title(
            (f"{call} - Bulbous" if call else "Bulbous") if self.preferences.title else ""
        )

    def _set_title(self, title: str) -> None:
        """An empty title gives the terminal back the one that it had."""
        if title != self._titled and self._driver:
            keep = "" if self._titled else "\x1b[22;0t"
            self._driver.write(f"{keep}\x1b]2;{title}\x07" if title else "\x1b]2;\x07\x1b[23;0t")
            self._driver.flush()
        self._titled = title


def _draw_entry(row: Canvas, entry: Entry) -> None:
    row.fill("accent.tint")
    x = row.write(1, 0, entry.label, "accent bold") + 1
    end = row.width - 11
    text = entry.text
    while x + width_of(text) >= end:
        text = text[1:]
    row.write(row.write(x, 0, text, "text bold"), 0, " ", "on text")
    row.write(end + 1, 0, "Enter", "accent bold", "enter")
    row.write(end + 7, 0, "Esc", "faint", "escape")
