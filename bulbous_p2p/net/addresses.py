"""The addresses that peers offer each other, and the sockets that listen and dial at them."""

import errno
import re
import socket
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from ipaddress import IPv6Address, ip_address

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _, cause_of
from bulbous_p2p.net import adapters
from bulbous_p2p.net.adapters import Ip, OwnAddress, needs_zone

DEFAULT_PORT = 28520
USUAL_PORTS = range(DEFAULT_PORT, DEFAULT_PORT + 20)
MOST_ADDRESSES = 8
"""Of IPv4, in one peer's offer."""
MOST_IPV6 = 4
"""Of IPv6 beside them, so that all fit in a note."""
MOST_CANDIDATES = 24
"""That we try for one peer. A link-local address counts once for each adapter."""
_MOST_ZONES = 4


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    port: int
    zone: int = 0
    """For a link-local host: the index of our own adapter. It is never sent to a peer."""

    def __str__(self) -> str:
        zone = f"%{self.zone}" if self.zone else ""
        return f"[{self.host}{zone}]:{self.port}" if self.is_ipv6 else f"{self.host}:{self.port}"

    @property
    def is_ipv6(self) -> bool:
        return ":" in self.host

    @property
    def preference(self) -> int:
        """The lowest is tried first: IPv4, which every release knows, and link-local IPv6 last."""
        return self.is_ipv6 + bool(self.zone)

    def connect(self, interface: str | None) -> socket.socket:
        """A socket that never blocks, and has begun to connect."""
        caller = socket.socket(socket.AF_INET6 if self.is_ipv6 else socket.AF_INET)
        try:
            caller.setblocking(False)
            if interface:
                caller.bind(adapters.chosen(interface).at(0))
            with suppress(BlockingIOError):
                caller.connect((self.host, self.port, *((0, self.zone) if self.is_ipv6 else ())))
        except BaseException:
            caller.close()
            raise
        return caller


def check_interface(interface: str | None) -> None:
    if interface is not None:
        adapters.chosen(interface)


def offered(own: Sequence[OwnAddress]) -> list[OwnAddress]:
    """We cannot be sure where a friend can reach us, so we offer the likeliest several.

    An adapter often has many temporary IPv6 addresses in one network, and one of them will do.
    """
    four = [it for it in own if it.ip.version == 4][:MOST_ADDRESSES]
    six = {(it.index, it.on_link.network): it for it in reversed(own) if it.ip.version == 6}
    kept = four + [it for it in own if it in six.values()][:MOST_IPV6]
    return [it for it in own if it in kept]


def only_ipv4(texts: Iterable[str]) -> tuple[str, ...]:
    """For `join` and `start`, which release 1.0 drops whole if an address is long."""
    return tuple(text for text in texts if not text.startswith("["))[:MOST_ADDRESSES]


def for_shell(address: str) -> str:
    """zsh takes the brackets of an IPv6 address for a pattern. Every shell reads these quotes."""
    return f'"{address}"' if address.startswith("[") else address


def host_in(text: str) -> Ip | None:
    """The address, if it is one that a single computer can have."""
    try:
        ip = ip_address(text)
    except ValueError:
        return None
    if isinstance(ip, IPv6Address) and ip.ipv4_mapped:
        ip = ip.ipv4_mapped
    is_special = ip.is_multicast or ip.is_unspecified or ip.is_reserved
    return None if is_special and not ip.is_loopback else ip


def parsed(texts: Iterable[str]) -> list[Address]:
    """The sound ones among texts of the form `host:port` or `[host]:port`."""
    found = []
    for text in texts:
        form = r"(?:([0-9.]+)|\[([0-9a-fA-F:.]+)(?:%([0-9]{1,9}))?\]):([0-9]{1,5})"
        match = re.fullmatch(form, text)
        if match and (ip := host_in(match[1] or match[2])) and 0 < int(match[4]) < 2**16:
            found.append(Address(str(ip), int(match[4]), int(match[3] or 0) * needs_zone(ip)))
    return found


def claimed(texts: Iterable[str]) -> list[Address]:
    """What we keep of the addresses that a peer gave."""
    found = dict.fromkeys(replace(it, zone=0) for it in parsed(texts))
    four, six = [it for it in found if not it.is_ipv6], [it for it in found if it.is_ipv6]
    return four[:MOST_ADDRESSES] + six[:MOST_IPV6]


def dialable(found: Iterable[Address], interface: str | None) -> list[Address]:
    """Those that `interface` allows. Confined to loopback, we dial nothing else.

    Only we can say where a link-local address is. Unless we know, each likely adapter is tried.
    """
    try:
        only = adapters.chosen(interface) if interface else None
    except Problem:
        return []  # it has gone, and may come back
    zones: list[int] | None = None
    usable = []
    for address in found:
        ip = host_in(address.host)
        if not ip or (only and only.ip.version != ip.version):
            continue
        if only and only.ip.is_loopback and not ip.is_loopback:
            continue
        if not needs_zone(ip):
            usable.append(address)
            continue
        if zones is None:
            own = [only] if only else [it for it in adapters.listed() if needs_zone(it.ip)]
            zones = list(dict.fromkeys(it.index for it in own))
        known = [address.zone] if address.zone in zones else zones[:_MOST_ZONES]
        usable += [replace(address, zone=zone) for zone in known]
    return list(dict.fromkeys(usable))[:MOST_CANDIDATES]


def listen(interface: str | None, *ports: int) -> socket.socket:
    """Listen on the first of these ports that is free. 0 stands for any."""
    for port in ports:
        try:
            listener = _bound_to(interface, port)
        except OSError as error:
            failure = error
        else:
            listener.setblocking(False)
            return listener
    if failure.errno == errno.EADDRINUSE:
        text = _(
            "Port {port} is busy: another program, or another table, is using it.\n"
            "Choose another with --port, or leave --port out to get a free one."
        )
    else:
        text = _("Cannot listen on port {port}: {cause}.\nChoose another with --port.")
    raise Problem(text.format(port=port, cause=cause_of(failure)))


def _bound_to(interface: str | None, port: int) -> socket.socket:
    if interface:
        own = adapters.chosen(interface)
        return _listener(own.family, own.at(port))
    # IPv4 is tried alone first: macOS would let a dual-stack socket share a port that IPv4 has.
    four = _listener(socket.AF_INET, ("0.0.0.0", port))
    if not socket.has_dualstack_ipv6():
        return four
    four.close()
    return _listener(socket.AF_INET6, ("::", port))


def _listener(family: socket.AddressFamily, where: tuple[object, ...]) -> socket.socket:
    listener = socket.socket(family)
    try:
        if sys.platform == "win32":  # or another program could take the port from under us
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        else:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if where[0] == "::":
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        listener.bind(where)
        listener.listen(128)
    except OSError:
        listener.close()
        raise
    return listener
