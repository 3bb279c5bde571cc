"""Finds live tables: mDNS says where to ask, and only a table that answers is listed."""

import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.net import adapters, addresses, mdns
from bulbous_p2p.net.addresses import Address
from bulbous_p2p.net.fetching import fetch
from bulbous_p2p.net.mdns import MOST_SERVICES, Mdns, Service
from bulbous_p2p.net.one_shot import Question
from bulbous_p2p.net.table_info import Listing, OtherVersion
from bulbous_p2p.net.typed_address import typed

PATIENCE = 5.0
_REFRESH = 2.0
_STRAGGLERS = 1.2  # a responder may hold back a repeated multicast answer for a second
_ONE_SHOT = 0.35  # for answers that are not held back; Wi-Fi may keep a multicast for three beacons
_AGAIN_AFTER = 0.05  # Wi-Fi never sends a lost multicast again, so we ask twice
_LONGEST_PAUSE = 60.0


class Browser:
    """Keeps a list of nearby tables up to date, in the background."""

    def __init__(self, interface: str | None) -> None:
        self.failure: str | None = None
        """Why mDNS is not working, if it is not."""
        self._interface = interface
        self._services: dict[str, Service] = {}
        self._answers: dict[str, Listing | OtherVersion | None] = {}
        self._prompt: set[str] = set()  # the services that answered our first one-shot question
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._questioned = threading.Event()
        threading.Thread(target=self._keep_questioning, name="one-shot", daemon=True).start()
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
                    self._ask(Service(name, (was.address,), was.info.key))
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

    def wait_for_the_rest(self) -> None:
        """Once a table has answered, until any other one must have.

        If all have answered the one-shot question, it gets through, and nobody holds that back.
        """
        deadline = time.monotonic() + _STRAGGLERS
        self._questioned.wait(_STRAGGLERS)
        with self._changed:
            self._changed.wait_for(
                lambda: all(it in self._prompt and it in self._answers for it in self._services),
                deadline - time.monotonic(),
            )

    def close(self) -> None:
        self._closed.set()
        with self._changed:
            self._changed.notify_all()
        self._mdns.close()

    def _failed(self, cause: str) -> None:
        self.failure = cause

    def follow(self, service: Service) -> None:
        """Keep asking for its card. If it has no addresses, stop."""
        name, new = service.name, self._worth_trying(service)
        with self._changed:
            if known := self._services.get(name):
                # An announcement may lack the address that a one-shot answer came from.
                old = [it for it in known.addresses if it not in new] if service.addresses else []
                new = known.addresses if new and set(new) <= set(known.addresses) else (*new, *old)
            elif new and len(self._services) < MOST_SERVICES:
                threading.Thread(target=self._keep_asking, args=[name], daemon=True).start()
            else:
                return
            self._services[name] = replace(service, addresses=new[: addresses.MOST_CANDIDATES])
            self._changed.notify_all()

    def _worth_trying(self, service: Service) -> tuple[Address, ...]:
        """With no key to tell, another computer's table is not at an address that is ours too."""
        found = addresses.dialable(service.addresses, self._interface)
        if not service.key and len(found) > 1:
            ours = {str(it.ip) for it in adapters.listed()}
            found = [it for it in found if it.host not in ours] or found
        return tuple(found)

    def _keep_questioning(self) -> None:
        pause = 0.0
        while not self._closed.wait(pause):
            with suppress(Problem, OSError):
                self._question()
            self._questioned.set()
            pause = min(2 * pause + 1, _LONGEST_PAUSE)

    def _question(self) -> None:
        with Question(mdns.SERVICE, adapters.in_use(self._interface)) as question:
            question.ask()
            deadline = time.monotonic() + _ONE_SHOT
            time.sleep(_AGAIN_AFTER)
            question.ask()
            for answer in question.answers(deadline - time.monotonic()):
                for service in answer.services():
                    if not self._questioned.is_set() and len(self._prompt) < MOST_SERVICES:
                        self._prompt.add(service.name)
                    self.follow(service)

    def _keep_asking(self, name: str) -> None:
        asked = None
        while True:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._closed.is_set() or self._services[name] != asked,
                    _REFRESH,
                )
                if self._closed.is_set():
                    return
                if not (asked := self._services[name]).addresses:
                    del self._services[name]
                    self._answers.pop(name, None)
                    return
            self._ask(asked)
            self._closed.wait(0.1)  # a flood of changed records must not become one of connections

    def _ask(self, service: Service) -> None:
        answer: Listing | OtherVersion | None
        try:
            answer = fetch(service.addresses, self._interface, _REFRESH, service.key)
        except OtherVersion as other:
            answer = other
        with self._changed:
            if service.name in self._services:
                self._answers[service.name] = answer
            self._changed.notify_all()


def search(
    interface: str | None,
    wanted: Callable[[Listing], bool],
    seconds: float = PATIENCE,
    browser: Browser | None = None,
) -> list[Listing]:
    """The live tables, soon after a wanted one answers. If none at all does, `Problem`.

    It takes over a `browser` that was started earlier, and closes it.
    """
    addresses.check_interface(interface)
    with closing(browser or Browser(interface)) as browser:
        if browser.wait_for(wanted, seconds):
            browser.wait_for_the_rest()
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
    candidates = typed(address, interface)
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0:
        if listing := fetch(candidates, interface, left):
            return listing
        time.sleep(0.1)
    raise Problem(
        _(
            "No table answered at {address}.\n"
            "Check the address on the host's screen. If it is right, try: bulbous doctor {address}"
        ).format(address=addresses.for_shell(str(candidates[0])))
    )
