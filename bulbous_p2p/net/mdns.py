"""Announces a table, and hears of others, by mDNS/DNS-SD. Optional, and never trusted."""

import secrets
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any

from bulbous_p2p.net import adapters
from bulbous_p2p.net.adapters import OwnAddress, needs_zone
from bulbous_p2p.net.addresses import Address, claimed, offered

if TYPE_CHECKING:
    from zeroconf import ServiceStateChange, Zeroconf

SERVICE = "_bulbous._tcp.local."
MOST_SERVICES = 128
_MOST_ADAPTERS = 16  # Linux lets a socket join 20 groups
_LOOK_FOR_CHANGES = 5.0


@dataclass(frozen=True, slots=True)
class Announcement:
    port: int
    """That of our card."""
    key: bytes | None = None
    table_id: bytes | None = None


@dataclass(frozen=True, slots=True)
class Service:
    """What we heard of another's announcement. One that was withdrawn has no addresses."""

    name: str
    addresses: tuple[Address, ...] = ()
    key: bytes | None = None
    """The transport key that its card must show. Release 1.0 does not announce it."""


def service_of(
    name: str, hosts: Iterable[str], port: int, text: Mapping[bytes, bytes | None]
) -> Service:
    addresses = tuple(claimed(str(Address(host, port)) for host in hosts))
    with suppress(ValueError):
        return Service(name, addresses, bytes.fromhex((text.get(b"key") or b"").decode()) or None)
    return Service(name, addresses)


def carriers(own: Sequence[OwnAddress], version: int) -> list[OwnAddress]:
    """The addresses from which we speak mDNS over this version of IP."""
    own = [adapters.loopback() if str(it.ip) == "::1" else it for it in own]  # has no multicast
    own = [it for it in own if it.ip.version == version]
    if version == 6:  # one for each adapter, and its link-local one if it has that
        own = list({it.index: it for it in sorted(own, key=lambda it: needs_zone(it.ip))}.values())
    return own[:_MOST_ADAPTERS]


class Mdns:
    """Keeps a responder running for each version of IP, and starts anew when our addresses change.

    `found` hears of each service. `failed` hears if mDNS cannot start at our best address.
    It starts `after` so many seconds.
    """

    def __init__(
        self,
        interface: str | None,
        announcement: Announcement | None = None,
        found: Callable[[Service], None] | None = None,
        failed: Callable[[str], None] = lambda cause: None,
        after: float = 0.0,
    ) -> None:
        self._interface, self._announcement = interface, announcement
        self._found, self._failed = found, failed
        # Random ASCII: a table's own name may be too long, taken, or hold dots.
        self.name = f"bulbous-{secrets.token_hex(6)}"
        self._stop = threading.Event()
        # One dual-stack responder would not do: macOS cannot join IPv4 groups on its socket.
        self._threads = [
            threading.Thread(target=self._run, args=[version, after], name="mdns", daemon=True)
            for version in (4, 6)
        ]
        for thread in self._threads:
            thread.start()

    def close(self, wait: float = 0.0) -> None:
        """Withdraws the advert. Should that not be sent in time, the card's silence will do."""
        self._stop.set()
        for thread in self._threads:
            thread.join(wait)

    def _run(self, version: int, after: float) -> None:
        told = False
        self._stop.wait(after)
        while not self._stop.is_set():
            matters = version == 4
            try:
                own = adapters.in_use(self._interface)
                matters = bool(carriers(own[:1], version))
                if carriers(own, version):
                    self._serve(own, version)
                else:
                    self._wait_for_change(own)
            except Exception as error:  # whatever goes wrong, the game does without discovery
                if matters and not told:
                    self._failed(str(error).partition("\n")[0] or type(error).__name__)
                    told = True
                self._stop.wait(_LOOK_FOR_CHANGES)

    def _wait_for_change(self, own: list[OwnAddress]) -> None:
        while not self._stop.wait(_LOOK_FOR_CHANGES) and own == adapters.in_use(self._interface):
            pass

    def _serve(self, own: list[OwnAddress], version: int) -> None:
        import zeroconf  # slow to import, so it is done on this thread

        with _responder(own, version) as responder:
            if self._found:
                # Answers by unicast would reach only one of the programs that share the port.
                by_multicast = zeroconf.DNSQuestionType.QM
                browser = zeroconf.ServiceBrowser(
                    responder, SERVICE, [self._on_change], question_type=by_multicast
                )
            if ours := self._announcement:
                text = {"table": ours.table_id or b"", "key": ours.key or b""}
                info = zeroconf.ServiceInfo(
                    SERVICE,
                    f"{self.name}.{SERVICE}",
                    ours.port,
                    properties={name: value.hex() for name, value in text.items()},
                    server=f"{self.name}.local.",
                    parsed_addresses=[str(it.ip) for it in offered(own)],
                )
                responder.register_service(info, cooperating_responders=True)
            try:
                self._wait_for_change(own)
            finally:
                if self._found:
                    browser.cancel()

    def _on_change(
        self, zeroconf: "Zeroconf", service_type: str, name: str, state_change: "ServiceStateChange"
    ) -> None:
        from zeroconf import DNSQuestionType

        assert self._found
        if state_change.name == "Removed":
            self._found(Service(name))
            return
        with suppress(Exception):  # a stranger's records can be wrong in many ways
            info = zeroconf.get_service_info(service_type, name, 1500, DNSQuestionType.QM)
            if info and info.port:
                self._found(service_of(name, info.parsed_addresses(), info.port, info.properties))


def is_neighbour(host: str, zone: int, own: Sequence[OwnAddress]) -> bool:
    """Whether a packet from there came over one of these addresses' own links."""
    ip = ip_address(host.partition("%")[0])
    if needs_zone(ip):
        return any(it.ip.version == 6 and it.index == zone for it in own)
    return any(ip in it.on_link.network for it in own)


def _responder(own: list[OwnAddress], version: int) -> "Zeroconf":
    import zeroconf

    speaking = carriers(own, version)

    class Responder(zeroconf.Zeroconf):
        def async_send(
            self,
            out: Any,
            addr: str | None = None,
            port: int = 5353,
            v6_flow_scope: tuple[()] | tuple[int, int] = (),
            *rest: Any,
            **named: Any,
        ) -> None:
            """zeroconf listens on every adapter, and would answer anyone (RFC 6762, 5.5)."""
            zone = v6_flow_scope[1] if v6_flow_scope else 0
            if addr is None or is_neighbour(addr, zone, [*own, *speaking]):
                super().async_send(out, addr, port, v6_flow_scope, *rest, **named)

    family = zeroconf.IPVersion.V4Only if version == 4 else zeroconf.IPVersion.V6Only
    return Responder([str(it.ip) for it in speaking], ip_version=family)
