"""ZeroMQ links under CURVE: one ROUTER in, and DEALERs out. A peer is its transport key.

Any connection carries traffic both ways, whoever dialled. Sending never blocks and may lose a
message; catch-up repairs that. Only one thread may use a `Links`.
"""

import logging
import math
import socket
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

import zmq
from zmq.utils import z85

from bulbous_p2p.crypto.signing import transport_key
from bulbous_p2p.net import adapters
from bulbous_p2p.net.addresses import MOST_CANDIDATES, Address, listen
from bulbous_p2p.net.flow_control import Connection, FlowControlProxy
from bulbous_p2p.table.limits import MESSAGE_BYTES, Rate

QUIET = 2.5
"""Seconds after which a route that brought nothing is no longer relied on."""
REDIAL = 5.0
"""A silent connection may be half open, or refused for good, so it is made afresh."""
VISITOR_BYTES = 4096
MOST_VISITORS = 1024
_CURVE_OVERHEAD = 64
_LINGER = 0.3
_HEAD_START = 0.5
_IN_ONE_GO = 64  # so that a flood on one socket starves no other

Socket = zmq.Socket[bytes]

log = logging.getLogger(__name__)


@dataclass(slots=True, eq=False)
class _Route:
    """One connection: a DEALER of ours, or the ROUTER with a routing id."""

    socket: Socket
    made: float
    envelope: tuple[bytes, ...] = ()
    connection: Connection | None = None
    heard: float | None = None

    def is_live(self, now: float) -> bool:
        is_cut = self.connection is not None and self.connection.is_cut
        return not is_cut and self.heard is not None and now - self.heard < QUIET

    def send(self, raw: bytes) -> None:
        if not self.envelope or (self.connection and self.connection.may_send(len(raw))):
            with suppress(zmq.Again):
                self.socket.send_multipart([*self.envelope, raw], zmq.DONTWAIT)


@dataclass(slots=True)
class _Link:
    """All the ways to one key. A key is a visitor's until it is trusted with a seat."""

    trusted: bool = False
    rate: Rate = field(default_factory=lambda: Rate(per_second=20, burst=60))
    addresses: list[Address] = field(default_factory=list)
    rest_at: float = 0.0
    """When to try every address."""
    dialled: dict[Address, _Route] = field(default_factory=dict)
    accepted: list[_Route] = field(default_factory=list)

    def routes(self) -> list[_Route]:
        return [*self.dialled.values(), *self.accepted]


class Links:
    def __init__(
        self, secret: bytes, interface: str | None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.key = transport_key(secret)
        self._secret, self._interface, self._clock = secret, interface, clock
        self._only = adapters.chosen(interface) if interface else None
        self._context: zmq.Context[Socket] = zmq.Context()
        self._poller = zmq.Poller()
        self._links: dict[bytes, _Link] = {}
        self._dealers: dict[Socket, tuple[bytes, _Route]] = {}
        self._watched: dict[Socket | int, Callable[[], object]] = {}
        self._router: Socket | None = None
        self._proxy: FlowControlProxy | None = None

    def listen(self, prefer: int, most: int | None = None) -> int:
        """Accept links, or the `most` given, on the preferred port or any. Returns the port."""
        authenticator = self._context.socket(zmq.REP)
        authenticator.bind("inproc://zeromq.zap.01")
        self._watch(authenticator, lambda: _admit(authenticator))
        self._router = router = self._socket(zmq.ROUTER)
        router.curve_server = True
        router.zap_domain = b"bulbous"
        own = str(self._only.ip) if self._only else ""
        host = own if own.startswith("127.") else "127.0.0.1"
        router.tcp_accept_filter = host.encode()  # others come in through the proxy
        router.bind(f"tcp://{host}:*")
        inner = int(router.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2])
        listener = listen(self._interface, prefer if prefer < 2**16 else 0, 0)
        self._proxy = proxy = FlowControlProxy(listener, (host, inner), most)
        self.watch(listener, lambda: proxy.accept(self._clock()))
        return int(listener.getsockname()[1])

    def watch(self, plain: socket.socket, on_readable: Callable[[], object]) -> None:
        """Serve an ordinary socket too, while waiting in `receive`."""
        self._watch(plain.fileno(), on_readable)

    def trust(self, key: bytes) -> None:
        """Give a seat's key the limits that a game needs."""
        link = self._links.setdefault(key, _Link())
        if not link.trusted:
            link.trusted, link.rate = True, Rate(per_second=2000, burst=4000)

    def dial(self, key: bytes, addresses: Iterable[Address]) -> None:
        """Trust a key, and try these addresses for it, along with the last few known.

        Those of the kind that we prefer are tried at once. The rest wait until that seems to have
        failed, or a peer with IPv4 and IPv6 would be linked to everyone several times over.
        """
        self.trust(key)
        link = self._links[key]
        new = [address for address in addresses if address not in link.addresses]
        link.addresses = [*new, *link.addresses][:MOST_CANDIDATES]
        if not self.is_live(key) or not link.dialled:
            link.rest_at = self._clock() + _HEAD_START if new else link.rest_at
            best = min((it.preference for it in new), default=0)
            for address in (it for it in new if it.preference == best):
                if len(link.dialled) < MOST_CANDIDATES and address not in link.dialled:
                    self._connect(key, address)

    def dial_only(self, keys: Collection[bytes]) -> None:
        """Forget the addresses of every other key that is silent. `maintain` does the rest."""
        for key, link in self._links.items():
            if key not in keys and not self.is_live(key):
                link.addresses = []

    def is_live(self, key: bytes) -> bool:
        now = self._clock()
        return key in self._links and any(it.is_live(now) for it in self._links[key].routes())

    def has_live(self) -> bool:
        return any(map(self.is_live, self._links))

    def send(self, key: bytes, raw: bytes, probe: bool = False) -> None:
        """By the newest route that works. A `probe` goes by all, to find out which do."""
        routes = self._links[key].routes() if key in self._links else []
        live = [route for route in routes if route.is_live(self._clock())]
        for route in routes if probe or not live else [max(live, key=lambda it: it.made)]:
            route.send(raw)

    def receive(self, timeout: float) -> Iterator[tuple[bytes, bytes]]:
        """Wait up to `timeout` seconds, and yield what arrived, as (key, message)."""
        for ready, _events in self._poller.poll(math.ceil(max(0, timeout) * 1000)):
            if ready in self._watched:
                self._watched[ready]()
                continue
            for _turn in range(_IN_ONE_GO):
                if ready.closed or not ready.get(zmq.EVENTS) & zmq.POLLIN:
                    break
                if arrival := self._read(ready, self._clock()):
                    yield arrival

    def maintain(self) -> None:
        """Drop what has gone quiet, and dial again whoever we cannot hear. Call it each second."""
        now = self._clock()
        if self._proxy:
            self._proxy.sweep(now)
        for key, link in list(self._links.items()):
            link.accepted = [
                it for it in link.accepted if it.connection and not it.connection.is_cut
            ]
            for address, route in list(link.dialled.items()):
                if now - (route.heard or route.made) > REDIAL:
                    del link.dialled[address], self._dealers[route.socket]
                    self._poller.unregister(route.socket)
                    route.socket.close(linger=0)
            if not self.is_live(key) and now >= link.rest_at:
                for address in link.addresses:
                    if address not in link.dialled:
                        self._connect(key, address)
            if not link.trusted and not link.accepted:
                del self._links[key]

    def close(self) -> None:
        """Waits a moment for last words to leave, but not for those who never answered."""
        for dealer, (_key, route) in self._dealers.items():
            if route.heard is None:
                dealer.close(linger=0)
        self._context.destroy(linger=int(_LINGER * 1000))
        if self._proxy:
            self._proxy.close(_LINGER)

    def _watch(self, source: Socket | int, on_readable: Callable[[], object]) -> None:
        self._watched[source] = on_readable
        self._poller.register(source, zmq.POLLIN)

    def _socket(self, kind: int) -> Socket:
        new = self._context.socket(kind)
        new.curve_secretkey, new.curve_publickey = z85.encode(self._secret), z85.encode(self.key)
        new.maxmsgsize = MESSAGE_BYTES + _CURVE_OVERHEAD
        new.rcvhwm, new.sndhwm = 16, 128
        new.handshake_ivl = 5000
        new.reconnect_ivl, new.reconnect_ivl_max = 200, 1000
        self._poller.register(new, zmq.POLLIN)
        return new

    def _connect(self, key: bytes, address: Address) -> None:
        dealer = self._socket(zmq.DEALER)
        dealer.curve_serverkey = z85.encode(key)
        dealer.ipv6 = address.is_ipv6
        source = ""
        if own := self._only:
            source = f"{Address(str(own.ip), 0, own.index * adapters.needs_zone(own.ip))};"
        dealer.connect(f"tcp://{source}{address}")
        self._links[key].dialled[address] = route = _Route(dealer, self._clock())
        self._dealers[dealer] = key, route

    def _read(self, source: Socket, now: float) -> tuple[bytes, bytes] | None:
        routing_id = source.recv() if source is self._router else None
        frame = source.recv(copy=False)
        if source.get(zmq.RCVMORE):  # a message is one frame
            while source.get(zmq.RCVMORE):
                source.recv(copy=False)
            return None
        if routing_id is None:
            key, route = self._dealers[source]
        else:
            key = bytes.fromhex(str(frame.get("User-Id")))
            route = self._accepted_route(key, routing_id, frame, now)
        link = self._links[key]
        route.heard = now
        if route.connection:
            route.connection.trusted = link.trusted
            route.connection.delivered(len(frame), now)
        fits = len(frame) <= (MESSAGE_BYTES if link.trusted else VISITOR_BYTES)
        if fits and link.rate.allows(now):
            return key, frame.bytes
        log.debug("dropped a message from %s: too %s", key[:2].hex(), "fast" if fits else "large")
        return None

    def _accepted_route(
        self, key: bytes, routing_id: bytes, frame: zmq.Frame, now: float
    ) -> _Route:
        assert self._router
        assert self._proxy
        if key not in self._links and len(self._links) >= MOST_VISITORS:
            del self._links[next(it for it, link in self._links.items() if not link.trusted)]
        link = self._links.setdefault(key, _Link())
        for route in link.accepted:
            if route.envelope == (routing_id,):
                return route
        if len(link.accepted) >= MOST_CANDIDATES and (old := link.accepted.pop(0).connection):
            old.cut()
        connection = self._proxy.behind(int(frame.get(zmq.SRCFD)))
        link.accepted.append(_Route(self._router, now, (routing_id,), connection))
        return link.accepted[-1]


def _admit(authenticator: Socket) -> None:
    """Let any key finish the handshake (ZAP, RFC 27), and stamp its messages with that key.

    A peer refused here would never retry, or learn why. We decide later, message by message.
    It answers all who wait: libzmq keeps a closed connection's memory until its request is read.
    """
    while authenticator.poll(0):
        version, request, *_details, key = authenticator.recv_multipart()
        authenticator.send_multipart([version, request, b"200", b"OK", key.hex().encode(), b""])
