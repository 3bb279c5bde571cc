"""Finds live tables: mDNS says where to ask, and only a table that answers is listed."""

import threading
import time
from collections.abc import Callable
from contextlib import closing

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.net import addresses, table_info
from bulbous_p2p.net.addresses import Address
from bulbous_p2p.net.mdns import MOST_SERVICES, Mdns
from bulbous_p2p.net.table_info import Listing, OtherVersion

PATIENCE = 5.0
_REFRESH = 2.0
_STRAGGLERS = 1.2  # a responder may hold back a repeated answer for a second


class Browser:
    """Keeps a list of nearby tables up to date, in the background."""

    def __init__(self, interface: str | None) -> None:
        self.failure: str | None = None
        """Why mDNS is not working, if it is not."""
        self._interface = interface
        self._services: dict[str, list[Address]] = {}
        self._answers: dict[str, Listing | OtherVersion | None] = {}
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._mdns = Mdns(interface, found=self.follow, failed=self._failed)

    def peers(self) -> list[Listing]:
        """Every process that answers. Each seat of a running game does."""
        with self._changed:
            return [it for it in self._answers.values() if isinstance(it, Listing)]

    def tables(self) -> list[Listing]:
        """Each table once, the open ones first."""
        tables = {it.info.table_id or it.info.key: it for it in self.peers()}
        return sorted(tables.values(), key=lambda it: (it.info.started, it.info.name, it.info.key))

    def settled_tables(self) -> list[Listing]:
        """For a list that is shown once. A table that has just started must not also seem open."""
        if any(it.info.started for it in self.peers()):
            with self._changed:
                answers = dict(self._answers)
            for name, was in answers.items():
                if isinstance(was, Listing) and not was.info.started:
                    self._ask(name, [was.address])
        return self.tables()

    def other_versions(self) -> list[OtherVersion]:
        with self._changed:
            return [it for it in self._answers.values() if isinstance(it, OtherVersion)]

    def wait_for(self, wanted: Callable[[Listing], bool], seconds: float) -> bool:
        """Until a wanted table answers, or one of another version."""
        with self._changed:
            return self._changed.wait_for(
                lambda: any(map(wanted, self.peers())) or bool(self.other_versions()), seconds
            )

    def close(self) -> None:
        self._closed.set()
        self._mdns.close()

    def _failed(self, cause: str) -> None:
        self.failure = cause

    def follow(self, name: str, claimed: list[Address]) -> None:
        """Keep asking for the card at these addresses; with none, stop."""
        with self._changed:
            if name not in self._services and claimed and len(self._services) < MOST_SERVICES:
                threading.Thread(target=self._keep_asking, args=[name], daemon=True).start()
            elif name not in self._services:
                return
            self._services[name] = addresses.claimed(map(str, claimed), self._interface)

    def _keep_asking(self, name: str) -> None:
        while not self._closed.is_set():
            with self._changed:
                if not (candidates := self._services[name]):
                    del self._services[name]
                    self._answers.pop(name, None)
                    return
            self._ask(name, candidates)
            self._closed.wait(_REFRESH)

    def _ask(self, name: str, candidates: list[Address]) -> None:
        answer: Listing | OtherVersion | None
        try:
            answer = table_info.fetch(candidates, self._interface, _REFRESH)
        except OtherVersion as other:
            answer = other
        with self._changed:
            if name in self._services:
                self._answers[name] = answer
            self._changed.notify_all()


def search(
    interface: str | None, wanted: Callable[[Listing], bool], seconds: float = PATIENCE
) -> list[Listing]:
    """The live tables, soon after a wanted one answers. If none at all does, `Problem`."""
    addresses.check_interface(interface)
    with closing(Browser(interface)) as browser:
        if browser.wait_for(wanted, seconds):
            time.sleep(_STRAGGLERS)
        if browser.other_versions() and not any(map(wanted, browser.peers())):
            raise browser.other_versions()[0]
        if tables := browser.settled_tables():
            return tables
        raise Problem(nothing_found(browser, seconds))


def nothing_found(browser: Browser, seconds: float) -> str:
    if browser.failure:
        cause = _("Discovery is not working on this computer: {cause}.")
    else:
        cause = _("No table answered within {seconds} seconds.")
    advice = _(
        "Is the host on this network? If it is, try: bulbous join ADDRESS "
        "(the host's screen shows it)."
    )
    return cause.format(cause=browser.failure, seconds=f"{seconds:g}") + "\n" + advice


def look_up(address: str, interface: str | None, seconds: float = PATIENCE) -> Listing:
    """The table at an address that a person typed. Its host may still be starting."""
    addresses.check_interface(interface)
    candidates = addresses.typed(address, interface)
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0:
        if listing := table_info.fetch(candidates, interface, left):
            return listing
        time.sleep(0.1)
    raise Problem(
        _(
            "No table answered at {address}.\n"
            "Check the address on the host's screen. If it is right, try: bulbous doctor {address}"
        ).format(address=candidates[0])
    )
