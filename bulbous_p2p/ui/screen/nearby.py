"""The tables on this network, as the home page lists them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from threading import Thread
from typing import TYPE_CHECKING

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.ui.screen.board import board_of
from bulbous_p2p.ui.screen.canvas import Canvas, abridge, shorten, width_of
from bulbous_p2p.ui.screen.help import Help
from bulbous_p2p.ui.screen.page import Page, Stage
from bulbous_p2p.ui.screen.reading import Dialog
from bulbous_p2p.wording.game_text import text_of

if TYPE_CHECKING:
    from bulbous_p2p.net.discovery import Browser
    from bulbous_p2p.net.table_info import Listing

KEYS = "123456789"


def _browser(interface: str | None) -> Browser:
    from bulbous_p2p.net.discovery import Browser  # slow to import, so not before the first screen

    return Browser(interface)


class Nearby:
    def __init__(self, interface: str | None) -> None:
        self.tables: list[Listing] = []
        self._interface = interface
        self._browser: Browser | None = None
        self._starting = self._wanted = False
        self._trouble = ""

    def look(self, stage: Stage) -> None:
        """Bring the list up to date. A newcomer goes last, so that it takes no table's key."""
        self._wanted = True
        if self._browser:
            live = {it.info.table_id or it.info.key: it for it in self._browser.tables()}
            known = [live.pop(it.info.table_id or it.info.key, None) for it in self.tables]
            self.tables = [*filter(None, known), *live.values()][: len(KEYS)]
            self._trouble = "".join(map(str, self._browser.other_versions()[:1]))
            if self._browser.failure:
                self._trouble = _("Tables cannot be discovered here. You can join by address.")
        elif not self._starting:
            self._starting = True
            stage.in_background(partial(_browser, self._interface), self._started, self._failed)

    def rest(self) -> None:
        self._wanted, self.tables = False, []
        if self._browser:
            Thread(target=self._browser.close, name="browser").start()
            self._browser = None

    def _started(self, browser: Browser) -> None:
        self._browser, self._starting = browser, False
        if not self._wanted:
            self.rest()

    def _failed(self, problem: Problem) -> None:
        self._trouble = str(problem)

    def draw(self, canvas: Canvas, cursor: int | None) -> None:
        if not self.tables:
            text = self._trouble or _(
                "None yet. When a friend on this network hosts a table, it appears here."
            )
            words = canvas.part(1, 1, canvas.width - 2, canvas.height)
            words.paragraph(0, shorten(text, 200), "bad" if self._trouble else "faint", "centre")
            return
        room = (canvas.height - 1) // 3
        first = max(0, (cursor or 0) - room + 1)
        for place, listing in list(enumerate(self.tables))[first : first + room]:
            entry = canvas.part(0, 1 + 3 * (place - first), canvas.width, 3)
            _draw_table(entry, listing, KEYS[place], place == cursor)
        if len(self.tables) > room:
            more = len(self.tables) - first - room
            label, place = (f" ▼ +{more} ", first + room) if more else (f" ▲ +{first} ", 0)
            canvas.line(canvas.height - 1, [(label, "accent bold")], "right", f"table {place}")


class Invitation(Dialog):
    """A table that was found by its address: what it plays, before the player sits."""

    def __init__(self, below: Page, listing: Listing, then: Callable[[], None]) -> None:
        self._setup = setup = listing.info.setup
        about = [text_of(setup).title(setup), *board_of(setup.game).terms(setup)]
        verb = _("Take a seat") if is_open(listing) else _("Watch")
        super().__init__(below, "\n".join([listing.info.name, "", *about]), verb, then)

    def help(self) -> Page:
        return Help(self._setup, [])


def is_open(listing: Listing) -> bool:
    return not listing.info.started and listing.info.players < listing.info.setup.players


def _draw_table(canvas: Canvas, listing: Listing, key: str, here: bool) -> None:
    info = listing.info
    canvas.part(0, 0, canvas.width, 1).fill("accent.tint" if here else "panel")
    canvas.on_click(key)
    action = f"{info.players}/{info.setup.players} {_('join')}" if is_open(listing) else _("watch")
    if info.private:
        action = f"{_('private')} · {action}"
    canvas.write(0, 0, "►" if here else "", "accent bold")
    x = canvas.write(1, 0, f" {key} ", "ground bold on accent") + 1
    canvas.write(x, 0, shorten(info.name, canvas.width - x - width_of(action) - 2), "text bold")
    canvas.line(0, [(f"{action} ", "good" if is_open(listing) else "faint")], "right")
    title = text_of(info.setup).title(info.setup)
    for y, line in enumerate(abridge(title, canvas.width - 3, 2), start=1):
        canvas.write(2, y, line, "faint")
