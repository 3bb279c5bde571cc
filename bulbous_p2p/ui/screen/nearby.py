"""The tables on this network, as the home page lists them."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.ui.screen.canvas import Span, shorten
from bulbous_p2p.ui.screen.dialogs import Dialog
from bulbous_p2p.ui.screen.menu import Row
from bulbous_p2p.ui.screen.page import Stage
from bulbous_p2p.ui.screen.terms import unusual
from bulbous_p2p.wording.game_text import text_of

if TYPE_CHECKING:
    from bulbous_p2p.engine.contract import Setup
    from bulbous_p2p.net.discovery import Browser
    from bulbous_p2p.net.table_info import Listing

KEYS = "123456789"


def _browser(interface: str | None) -> Browser:
    from bulbous_p2p.net.discovery import Browser  # slow to import, so not before the first screen

    return Browser(interface)


def _identity(listing: Listing) -> bytes:
    return listing.info.table_id or listing.info.key


class Nearby:
    def __init__(self, interface: str | None, name: str) -> None:
        self.tables: list[Listing] = []
        self._interface, self._name = interface, name
        self._browser: Browser | None = None
        self._starting = self._wanted = False
        self._trouble = ""
        self._seats: dict[bytes, Path | None] = {}

    def look(self, stage: Stage) -> None:
        """Bring the list up to date. A newcomer goes last, so that it takes no table's key."""
        self._wanted = True
        if self._browser:
            live = {_identity(it): it for it in self._browser.tables()}
            known = [live.pop(_identity(it), None) for it in self.tables]
            self.tables = [*filter(None, known), *live.values()][: len(KEYS)]
            self._trouble = "".join(map(str, self._browser.other_versions()[:1]))
            if self._browser.failure:
                self._trouble = _("Tables cannot be discovered here. You can join by address.")
        elif not self._starting:
            self._starting = True
            stage.in_background(partial(_browser, self._interface), self._started, self._failed)

    def rest(self) -> None:
        self._wanted, self.tables, self._seats = False, [], {}
        if self._browser:
            Thread(target=self._browser.close, name="browser").start()
            self._browser = None

    def _started(self, browser: Browser) -> None:
        self._browser, self._starting = browser, False
        if not self._wanted:
            self.rest()

    def _failed(self, problem: Problem) -> None:
        self._trouble = str(problem)

    def own_seat(self, listing: Listing) -> Path | None:
        """The transcript of an unfinished seat that this data folder has at a running table."""
        from bulbous_p2p.store.saved import saved_game, seat_files

        if tournament := listing.info.tournament:
            if tournament.id not in self._seats:
                from bulbous_p2p.tournament.saved import own_entry

                self._seats[tournament.id] = own_entry(tournament.id, self._name)
            return self._seats[tournament.id]
        table_id = listing.info.table_id
        if table_id and table_id not in self._seats:
            games = []
            for path in seat_files(table_id):
                with suppress(Problem, OSError):
                    games.append(saved_game(path))
            games.sort(key=lambda game: not game.is_of(self._name))  # players may share a folder
            self._seats[table_id] = next((it.transcript for it in games if not it.ended), None)
        return self._seats.get(table_id or b"")

    def rows(self, choose: Callable[[Listing], None]) -> list[Row]:
        rows = []
        for key, listing in zip(KEYS, self.tables, strict=False):
            info = listing.info
            action, style = _("watch"), "faint"
            if self.own_seat(listing):
                action, style = _("rejoin"), "gold bold"
            elif info.tournament:
                action = f"{_('tournament')} · {_('join') if is_open(listing) else action}"
                style = "good"
            elif info.vacant:
                action, style = _("a seat is open"), "good"
            elif is_open(listing):
                action, style = f"{info.players}/{info.setup.players} {_('join')}", "good"
            row = Row(
                info.name,
                partial(choose, listing),
                key,
                f"{_('private')} · {action}" if info.private else action,
                item=_identity(listing),
                style="text bold",
                value_style=style,
                detail=text_of(info.setup).title(info.setup),
                height=3,
            )
            rows.append(row)
        return rows

    def why_none(self) -> list[Span]:
        usual = _("None yet. When a friend on this network hosts a table, it appears here.")
        return [(shorten(self._trouble, 200), "bad") if self._trouble else (usual, "faint")]


class Invitation(Dialog):
    """A table that was found by its address: what it plays, before the player sits."""

    def __init__(self, listing: Listing, then: Callable[[], None], rejoin: bool = False) -> None:
        self._setup = setup = listing.info.setup
        about = [text_of(setup).title(setup), *unusual(setup)]
        verb = _("Take a seat") if rejoin or is_open(listing) else _("Watch")
        super().__init__("\n".join([listing.info.name, "", *about]), verb, then)

    def rules(self) -> Setup:
        return self._setup


def is_open(listing: Listing) -> bool:
    if listing.info.tournament:
        return listing.info.tournament.round < listing.info.tournament.rounds
    info = listing.info
    return bool(info.vacant) if info.started else info.players < info.setup.players
