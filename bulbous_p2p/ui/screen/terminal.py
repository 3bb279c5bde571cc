"""The Textual app: it keeps the stack of pages, and brings them keys, updates and time."""

import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.actions import SkipAction
from textual.app import App
from textual.filter import LineFilter
from textual.timer import Timer

from bulbous_p2p.errors import Problem
from bulbous_p2p.store.home import Preferences
from bulbous_p2p.ui.layouts import command_of
from bulbous_p2p.ui.screen.dialogs import Dialog
from bulbous_p2p.ui.screen.driver import driver_class, go_to_shell
from bulbous_p2p.ui.screen.look import INKS, Look, terminal_look
from bulbous_p2p.ui.screen.page import Page
from bulbous_p2p.ui.screen.widgets import Pressed, forget_removed_widgets
from bulbous_p2p.ui.screen.window import LookFilter, ModalWindow, Window

T = TypeVar("T")

AWAY = 4.0
"""The bell is for a player who has touched nothing for this many seconds."""
BURST = 0.05
"""Updates that come within this many seconds of a drawing wait for the next."""
_CONTROLS = "".join(map(chr, [*range(32), 127]))


class Terminal(App[None], inherit_bindings=False):
    """Each key is dealt with to the end before the next, so none goes astray as a page changes."""

    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, first: Page, preferences: Preferences) -> None:
        # The look chooses every colour, which must stay as it is.
        super().__init__(driver_class(), ansi_color=True)
        self.animation_level = "none"
        self.windows: list[Window] = []
        self._first = first
        self.prefer(preferences)
        self._pending: list[Thread] = []
        self._alarm: Timer | None = None
        self._due = False
        self._called = self._titled = ""
        self._touched = self._drawn_at = time.monotonic()

    def get_css_variables(self) -> dict[str, str]:
        inks = {ink.replace(".", "-"): dark for ink, (dark, _light) in INKS.items()}
        return super().get_css_variables() | inks

    def get_line_filters(self) -> list[LineFilter]:
        return [self._look_filter]

    def on_mount(self) -> None:
        self.open(self._first)

    def on_unmount(self) -> None:
        self._set_title("")

    def _fatal_error(self) -> None:
        # Textual's own report prints local variables, and a hand would be among them.
        self.panic(Text(traceback.format_exc()))

    def panic(self, *renderables: RenderableType) -> None:
        self._return_code = 1  # Textual would leave 0 after a crash on the keyboard's thread
        super().panic(*renderables)

    # The stack

    @property
    def pages(self) -> list[Page]:
        return [window.page for window in self.windows]

    def open(self, page: Page) -> None:
        page.stage = self
        self.windows.append((ModalWindow if page.modal else Window)(page))
        self._opening = self.push_screen(self.windows[-1])

    def close(self, page: Page) -> None:
        """Take a page away, with all above it. Closing the last one ends the program."""
        while page in self.pages:
            self.windows.pop().page.closed()
            if self.windows:
                self.pop_screen()
                forget_removed_widgets()
            else:
                self.exit()

    def close_all(self) -> None:
        while self.windows:
            self.windows.pop().page.closed()

    def shows(self, page: Page) -> bool:
        """Whether the page, or the one that holds it, is in sight."""
        top = next((it for it in reversed(self.pages) if it.covers), None)
        return top in page.ancestors_with_self

    def replay(self, transcript: Path) -> None:
        """A table leads to these two pages and they lead to a table, so it cannot import them."""
        from bulbous_p2p.ui.screen.replay import open_replay

        open_replay(self, transcript)

    def review(self, transcript: Path, seat: int | None) -> None:
        from bulbous_p2p.ui.screen.review import open_review

        open_review(self, transcript, seat)

    def prefer(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.wear(terminal_look(preferences.ascii, preferences.theme, self.console.color_system))

    def wear(self, look: Look) -> None:
        self.look = look
        self._look_filter = LookFilter(self.look)
        for window in self.windows:
            window.refresh()

    # Other threads

    def soon(self, action: Callable[[], None]) -> None:
        """From any thread: do this on the screen's thread, and then draw."""
        self.call_later(self._attend_to, action)

    def _attend_to(self, action: Callable[[], None]) -> None:
        try:
            if self.windows and self.is_running:
                action()
        except Problem as problem:
            self.open(Dialog(str(problem)))
        if not self._due:  # a burst of updates is drawn once, which leaves the thread free for keys
            self._due = True
            self._redraw_in(self._drawn_at + BURST - time.monotonic())

    def in_background(
        self,
        work: Callable[[], T],
        then: Callable[[T], None],
        failed: Callable[[Problem], None] | None = None,
    ) -> None:
        """Do slow work off the screen's thread. Unless it is given `failed`, a problem is shown."""
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)

        def finish(outcome: Future[T]) -> None:
            if failed and isinstance(problem := outcome.exception(), Problem):
                failed(problem)
            else:
                then(outcome.result())

        outcome.add_done_callback(lambda done: self.soon(partial(finish, done)))
        Thread(target=run, daemon=True).start()  # Textual's workers would hold up Ctrl+C

    def see_through(self, work: Callable[[], None]) -> None:
        """Do on a thread what must be finished even if the program ends, such as a goodbye."""
        thread = Thread(target=work)
        thread.start()
        self._pending = [*filter(Thread.is_alive, self._pending), thread]

    def wait_for_pending(self) -> None:
        for thread in self._pending:
            thread.join()

    # Input

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
            return
        await self._ready()
        if isinstance(event, events.Paste):
            key, text = "", event.text
        else:
            key, text = event.key, (event.character or "").strip(_CONTROLS)
        if key in ("ctrl+c", "ctrl+q"):
            self.exit()
        elif key == "ctrl+z":
            self._set_title("")
            go_to_shell(self.suspend)
            self.redraw()
        elif text and (type_in := getattr(self.focused, "type_in", None)):
            self._touched = time.monotonic()
            type_in(text)
        elif key and text.strip():
            await self.hear(command_of(text))
        else:
            await self.hear("?" if key == "f1" else key)

    async def on_pressed(self, pressed: Pressed) -> None:
        await self.hear(pressed.key)

    def on_resize(self) -> None:
        self.call_later(self.redraw)

    async def _ready(self) -> None:
        if self.windows and not self.windows[-1].is_mounted:
            await self._opening
        if self.windows and not self.focused:
            self.screen.focus_next()

    async def hear(self, key: str) -> None:
        await self._ready()
        if key and self.windows and (key == "q" or not self.windows[-1].cramped):
            self._touched = time.monotonic()
            try:
                await self._dispatch_key(key, self.pages[-1])
            except Problem as problem:
                self.open(Dialog(str(problem), expected=True))
            except SkipAction:
                pass
        self.redraw()

    async def _dispatch_key(self, key: str, page: Page) -> None:
        acts = (it.act for it in page.keymap() if it.ready and key in it.names.split())
        if act := next(filter(None, acts), None):
            act()
        elif key == "?":
            self._explain()
        elif (bound := self.active_bindings.get(key)) and bound.node is self.focused:
            await self.run_action(bound.binding.action, bound.node)
        else:
            page.press(key)

    def _explain(self) -> None:
        from bulbous_p2p.ui.screen.reader import Help  # it brings the games' boards

        for page in reversed(self.pages):
            if setup := page.rules():
                self.open(Help(setup, page.keys()))
                return

    # Output

    def redraw(self) -> None:
        if not self.is_running:  # a timer can fire while Textual takes the widgets apart
            return
        self._due = False
        now = self._drawn_at = time.monotonic()
        waits = (wait for page in self.pages if (wait := page.tick(now)) is not None)
        self._redraw_in(min(waits, default=None))
        self._call(next((page.call for page in self.pages if page.call), ""), now)
        for window in reversed(self.windows):
            if window.is_mounted:
                window.show(self._called)
            if not window.page.modal:
                break

    def _redraw_in(self, seconds: float | None) -> None:
        if self._alarm:
            self._alarm.stop()
        self._alarm = None if seconds is None else self.set_timer(max(0.002, seconds), self.redraw)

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
