"""All of one peer's sockets: its links, its public card, and discovery."""

import logging
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from bulbous_p2p import __version__
from bulbous_p2p.errors import Problem
from bulbous_p2p.net import adapters, addresses, table_info
from bulbous_p2p.net.adapters import OwnAddress, needs_zone
from bulbous_p2p.net.addresses import USUAL_PORTS, Address
from bulbous_p2p.net.discovery import Browser
from bulbous_p2p.net.links import Links
from bulbous_p2p.net.mdns import Announcement, Mdns, Service
from bulbous_p2p.net.messages import MESSAGES, Message
from bulbous_p2p.net.network import Advert, Network
from bulbous_p2p.net.table_info import TableInfo
from bulbous_p2p.table.catch_up import Status
from bulbous_p2p.table.codec import Malformed

LINK_PORT_OFFSET = 100
"""Links listen this far above the card, if they can, so that a firewall rule is easy to write."""
_HOSTS_KEPT = 3.0  # seconds; listing the adapters is the dearest thing that a waiting peer does
_decode = lru_cache(8)(MESSAGES.decode)  # a waiting peer hears the same few heartbeats
_MAINTAIN_EVERY = 0.9
_AFTER_THE_DEAL = 2.0  # starting mDNS would slow the first deal, and nobody is looking for us yet

log = logging.getLogger(__name__)


def _texts(own: Iterable[OwnAddress], port: int) -> tuple[str, ...]:
    return tuple(str(Address(str(it.ip), port)) for it in own if port)


class SocketNetwork(Network):
    """A spectator only dials. A seat also calls `listen`."""

    is_online = True

    def __init__(self, secret: bytes, interface: str | None) -> None:
        addresses.check_interface(interface)
        super().__init__(secret)
        self.interface = interface
        self.links = Links(secret, interface)
        self.mdns_failed: Callable[[str], None] = lambda cause: None
        self.hints: list[Address] = []
        """Where the player said that a peer's card can be had."""
        self._info_port = self._link_port = 0
        self._hosts: list[OwnAddress] = []
        self._hosts_until = self._maintain_at = 0.0
        self._info: TableInfo | None = None
        self._advert: Mdns | None = None
        self._browser: Browser | None = None
        self._closers: list[Callable[[], None]] = [self.links.close]

    def listen(
        self, port: int | None = None, former_link_port: int | None = None, most: int | None = None
    ) -> None:
        """On the port asked for. With none: where we were, or the first usual one that is free."""
        former = [former_link_port - LINK_PORT_OFFSET] if former_link_port else []
        usual = [*(it for it in former if it > 0), *USUAL_PORTS, 0]
        listener = addresses.listen(self.interface, *(usual if port is None else [port]))
        self._closers.append(listener.close)
        self._info_port = listener.getsockname()[1]
        self._link_port = self.links.listen(self._info_port + LINK_PORT_OFFSET, most)
        self.links.watch(listener, lambda: table_info.answer(listener, self._info))

    def be_reachable(self) -> None:
        if not self._info_port:
            self.listen()

    def info_addresses(self) -> tuple[str, ...]:
        """IPv6 is long to type, so we show one at most, and a link-local one only if we must."""
        own = self._offered()
        six = [it for it in own if it.ip.version == 6 and (it is own[0] or not needs_zone(it.ip))]
        return _texts([it for it in own if it.ip.version == 4 or it in six[:1]], self._info_port)

    def link_addresses(self) -> tuple[str, ...]:
        return addresses.only_ipv4(self.all_link_addresses())

    def all_link_addresses(self) -> tuple[str, ...]:
        return _texts(self._offered(), self._link_port)

    def _offered(self) -> list[OwnAddress]:
        if (now := time.monotonic()) >= self._hosts_until:
            self._hosts_until = now + _HOSTS_KEPT
            with suppress(Problem):  # the address of --interface has gone, and may come back
                self._hosts = addresses.offered(adapters.in_use(self.interface))
        return self._hosts

    def advertise(self, advert: Advert | None) -> None:
        former, self._info = self._info, None
        if advert is None or not self._info_port:
            self._withdraw()
            return
        about = advert.name, advert.setup, advert.players, advert.salt, advert.table_id
        later = advert.protocol, advert.vacant, advert.tournament
        self._info = TableInfo(__version__, *about, self.key, self._link_port, *later)
        if former is None or former.table_id != advert.table_id:
            self._withdraw()
            announced = Announcement(self._info_port, self.key, advert.table_id)
            is_new_guest = former is None and self.links.has_live()
            after = _AFTER_THE_DEAL if is_new_guest else 0
            self._advert = Mdns(self.interface, announced, failed=self.mdns_failed, after=after)

    def _withdraw(self, wait: float = 0.0) -> None:
        if self._advert:
            self._advert.close(wait)
            self._advert = None

    def dial(self, key: bytes, claimed: Iterable[str]) -> None:
        self.links.dial(key, addresses.dialable(addresses.parsed(claimed), self.interface))

    def dial_only(self, keys: Collection[bytes]) -> None:
        self.links.dial_only(keys)

    def look_for(self, table_id: bytes, keys: Iterable[bytes]) -> None:
        missing = {key for key in keys if not self.links.is_live(key)}
        if not missing:
            if self._browser:
                self._browser.close()
            self._browser = None
            return
        if self._browser is None:
            self._browser = Browser(self.interface)
            for hint in self.hints:
                self._browser.follow(Service(str(hint), (hint,)))
        for listing in self._browser.peers():
            info = listing.info
            found = info.tournament.id if info.tournament else info.table_id
            if found == table_id and info.key in missing:
                self.dial(listing.info.key, [str(listing.link)])

    def send(self, key: bytes, message: Message) -> None:
        heartbeat = isinstance(message, Status) and not message.answer
        log.debug("sent %s to %s", message.kind, key[:2].hex())
        self.links.send(key, MESSAGES.encode(message), probe=heartbeat)

    def receive(self, timeout: float) -> Iterator[tuple[bytes, Message]]:
        """Wait up to `timeout` seconds, and yield what arrived. Call it at least each second."""
        for key, raw in self.links.receive(timeout):
            try:
                message = _decode(raw)
            except Malformed:
                log.debug("dropped %d malformed bytes from %s", len(raw), key[:2].hex())
            else:
                log.debug("received %s from %s", message.kind, key[:2].hex())
                yield key, message
        if (now := time.monotonic()) >= self._maintain_at:
            self._maintain_at = now + _MAINTAIN_EVERY
            self.links.maintain()

    def close(self) -> None:
        if self._browser:
            self._browser.close()
        for close in self._closers:
            close()
        self._withdraw(wait=0.5)
