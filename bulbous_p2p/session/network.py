"""All of one peer's sockets: its links, its public card, and discovery."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from bulbous_p2p import __version__
from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.net import addresses, table_info
from bulbous_p2p.net.access import AccessKey
from bulbous_p2p.net.addresses import USUAL_PORTS, Address
from bulbous_p2p.net.discovery import Browser
from bulbous_p2p.net.links import Links
from bulbous_p2p.net.mdns import Mdns
from bulbous_p2p.net.messages import MESSAGES, Message
from bulbous_p2p.net.table_info import TableInfo
from bulbous_p2p.table.catch_up import Status
from bulbous_p2p.table.charter import Charter
from bulbous_p2p.table.codec import Malformed

LINK_PORT_OFFSET = 100
"""Links listen this far above the card, if they can, so that a firewall rule is easy to write."""
_HOSTS_KEPT = 3.0  # seconds; listing the adapters is the dearest thing that a waiting peer does
_decode = lru_cache(8)(MESSAGES.decode)  # a waiting peer hears the same few heartbeats


class Network:
    """A spectator only dials. A seat also calls `listen`."""

    def __init__(self, transport: bytes, interface: str | None) -> None:
        addresses.check_interface(interface)
        self.transport, self.interface = transport, interface
        self.links = Links(transport, interface)
        self.mdns_failed: Callable[[str], None] = lambda cause: None
        self.hints: list[Address] = []
        """Where the player said that a peer's card can be had."""
        self._info_port = self._link_port = 0
        self._hosts: list[str] = []
        self._hosts_until = 0.0
        self._info: TableInfo | None = None
        self._advert: Mdns | None = None
        self._browser: Browser | None = None
        self._closers: list[Callable[[], None]] = [self.links.close]

    def listen(self, port: int | None = None, former_link_port: int | None = None) -> None:
        """On the port asked for. With none: where we were, or the first usual one that is free."""
        former = [former_link_port - LINK_PORT_OFFSET] if former_link_port else []
        usual = [*(it for it in former if it > 0), *USUAL_PORTS, 0]
        listener = addresses.listen(self.interface, *(usual if port is None else [port]))
        self._closers.append(listener.close)
        self._info_port = listener.getsockname()[1]
        self._link_port = self.links.listen(self._info_port + LINK_PORT_OFFSET)
        self.links.watch(listener, lambda: table_info.answer(listener, self._info))

    def info_addresses(self) -> tuple[str, ...]:
        """What a friend types."""
        return self._addresses(self._info_port)

    def link_addresses(self) -> tuple[str, ...]:
        """What a peer dials."""
        return self._addresses(self._link_port)

    def _addresses(self, port: int) -> tuple[str, ...]:
        if (now := time.monotonic()) >= self._hosts_until:
            self._hosts, self._hosts_until = addresses.own_hosts(self.interface), now + _HOSTS_KEPT
        return tuple(f"{host}:{port}" for host in self._hosts if port)

    def show_info(
        self,
        name: str,
        setup: Setup,
        players: int,
        access_key: AccessKey | None,
        table_id: bytes | None,
    ) -> None:
        """Answer with this card from now on, and announce it."""
        if not self._info_port:
            return
        salt, former = access_key.salt if access_key else None, self._info
        key, port = self.links.key, self._link_port
        self._info = TableInfo(__version__, name, setup, players, salt, table_id, key, port)
        if former is None or former.table_id != table_id:
            self._withdraw()
            self._advert = Mdns(
                self.interface, (self._info_port, table_id), failed=self.mdns_failed
            )

    def hide_info(self) -> None:
        self._info = None
        self._withdraw()

    def _withdraw(self, wait: float = 0.0) -> None:
        if self._advert:
            self._advert.close(wait)
            self._advert = None

    def dial(self, key: bytes, claimed: Iterable[str]) -> None:
        self.links.dial(key, addresses.claimed(claimed, self.interface))

    def look_for(self, charter: Charter, missing: bool) -> None:
        """While a peer is `missing`, browse for the seats of this table at their new addresses."""
        if not missing:
            if self._browser:
                self._browser.close()
            self._browser = None
            return
        if self._browser is None:
            self._browser = Browser(self.interface)
            for hint in self.hints:
                self._browser.follow(str(hint), [hint])
        others = charter.peers.keys() - {self.links.key}
        for listing in self._browser.peers():
            if listing.info.table_id == charter.table_id and listing.info.key in others:
                self.dial(listing.info.key, [str(listing.link)])

    def send(self, key: bytes, message: Message) -> None:
        heartbeat = isinstance(message, Status) and not message.answer
        self.links.send(key, MESSAGES.encode(message), probe=heartbeat)

    def receive(self, timeout: float) -> Iterator[tuple[bytes, Message]]:
        for key, raw in self.links.receive(timeout):
            with suppress(Malformed):
                message = _decode(raw)
                yield key, message

    def close(self) -> None:
        if self._browser:
            self._browser.close()
        for close in self._closers:
            close()
        self._withdraw(wait=0.5)
