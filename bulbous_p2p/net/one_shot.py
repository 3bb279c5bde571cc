"""Asks an mDNS question from a port of our own, which every responder answers at once.

An ordinary question's answer may be held back for a second. This one's comes by unicast (RFC 6762,
5.1 and 6.7), and so also shows at which of its addresses a responder can be reached. A firewall
may drop it, so ordinary browsing goes on beside it.
"""

import secrets
import selectors
import socket
import struct
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from ipaddress import ip_address

from bulbous_p2p.net import mdns
from bulbous_p2p.net.adapters import OwnAddress
from bulbous_p2p.net.addresses import Address
from bulbous_p2p.net.mdns import Service

_PORT = 5353
_LONGEST = 9000
_MOST_ANSWERS = 512  # at each of our addresses
_PTR, _INTERNET = 12, 1


@dataclass(frozen=True, slots=True)
class Answer:
    sender: Address
    packet: bytes

    def services(self) -> list[Service]:
        """Each has its sender's address first."""
        # The package has always had these names, though it leaves some out of its `__all__`.
        from zeroconf import (  # type: ignore[attr-defined]
            DNSAddress,
            DNSIncoming,
            DNSService,
            DNSText,
            ServiceInfo,
        )

        found = []
        with suppress(Exception):  # a stranger's records can be wrong in many ways
            records = DNSIncoming(self.packet).answers()
            texts = {it.name: it.text for it in records if isinstance(it, DNSText)}
            hosts = [it for it in records if isinstance(it, DNSAddress)]
            for it in records:
                if isinstance(it, DNSService) and it.name.endswith(mdns.SERVICE) and it.port:
                    own = (
                        str(ip_address(host.address)) for host in hosts if host.name == it.server
                    )
                    info = ServiceInfo(mdns.SERVICE, it.name, properties=texts.get(it.name, b""))
                    service = mdns.service_of(it.name, own, it.port, info.properties)
                    heard_at = replace(self.sender, port=it.port)
                    found.append(replace(service, addresses=(heard_at, *service.addresses)))
        return found


class Question(ExitStack):
    """Who offers this type of service, on the links of these addresses?"""

    def __init__(self, service_type: str, own: Sequence[OwnAddress]) -> None:
        super().__init__()
        self.refusals: dict[OwnAddress, OSError] = {}
        """Where this computer would not send it, and why."""
        self.carriers = [*mdns.carriers(own, 4), *mdns.carriers(own, 6)]
        labels = b"".join(bytes([len(it)]) + it for it in service_type.encode().split(b"."))
        self._body = (
            struct.pack(">5H", 0, 1, 0, 0, 0) + labels + struct.pack(">2H", _PTR, _INTERNET)
        )
        self._selector = self.enter_context(selectors.DefaultSelector())
        for carrier in self.carriers:
            try:
                asker = self.enter_context(socket.socket(carrier.family, socket.SOCK_DGRAM))
                _aim(asker, carrier)
                self._selector.register(asker, selectors.EVENT_READ, (asker, carrier))
            except OSError as error:
                self.refusals[carrier] = error

    def ask(self) -> None:
        for key in self._selector.get_map().values():
            asker, own = key.data
            group = (
                ("224.0.0.251", _PORT) if own.ip.version == 4 else ("ff02::fb", _PORT, 0, own.index)
            )
            try:
                # A responder ignores a packet that it has just seen, so each has its own id.
                asker.sendto(secrets.token_bytes(2) + self._body, group)
            except OSError as error:
                self.refusals[own] = error

    def answers(self, seconds: float) -> Iterator[Answer]:
        """All that come within so long, even if we are too busy to read them until later."""
        deadline = time.monotonic() + seconds
        for _turn in range(_MOST_ANSWERS if self._selector.get_map() else 0):
            if not (ready := self._selector.select(deadline - time.monotonic())):
                return
            for key, _events in ready:
                try:
                    packet, (host, port, *scope) = key.data[0].recvfrom(_LONGEST)
                except OSError:
                    continue
                yield Answer(Address(host.partition("%")[0], port, *scope[1:]), packet)


def _aim(asker: socket.socket, own: OwnAddress) -> None:
    asker.setblocking(False)
    asker.bind(own.at(0))
    if own.ip.version == 4:
        asker.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, own.ip.packed)
        asker.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_TTL, 255)
    else:
        asker.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_MULTICAST_IF, own.index)
        asker.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_MULTICAST_HOPS, 255)
