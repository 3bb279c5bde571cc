"""Announces a table, and hears of others, by mDNS/DNS-SD. Optional, and never trusted."""

import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from bulbous_p2p.net.addresses import Address, own_hosts

if TYPE_CHECKING:
    from zeroconf import ServiceStateChange, Zeroconf

SERVICE = "_bulbous._tcp.local."
MOST_SERVICES = 128
_LOOK_FOR_CHANGES = 5.0


class Mdns:
    """A thread that keeps one responder running, and starts a new one when our addresses change.

    `advert` is the port of our card and the table id, if we have one to announce. `found` gets
    each service's name and addresses, or none when it goes. `failed` hears if mDNS cannot start.
    """

    def __init__(
        self,
        interface: str | None,
        advert: tuple[int, bytes | None] | None = None,
        found: Callable[[str, list[Address]], None] | None = None,
        failed: Callable[[str], None] = lambda cause: None,
    ) -> None:
        self._interface, self._advert, self._found, self._failed = interface, advert, found, failed
        # Random ASCII: a table's own name may be too long, taken, or hold dots.
        self.name = f"bulbous-{secrets.token_hex(6)}"
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="mdns", daemon=True)
        self._thread.start()

    def close(self, wait: float = 0.0) -> None:
        """Withdraws the advert. Should that not be sent in time, the card's silence will do."""
        self._stop.set()
        self._thread.join(wait)

    def _run(self) -> None:
        told = False
        while not self._stop.is_set():
            try:
                self._serve(own_hosts(self._interface))
            except Exception as error:  # whatever goes wrong, the game does without discovery
                if not told:
                    self._failed(str(error) or type(error).__name__)
                told = True
                self._stop.wait(_LOOK_FOR_CHANGES)

    def _serve(self, hosts: list[str]) -> None:
        import zeroconf  # slow to import, so it is done on this thread

        with zeroconf.Zeroconf(hosts, ip_version=zeroconf.IPVersion.V4Only) as responder:
            if self._found:
                # Answers by unicast would reach only one of the programs that share the port.
                by_multicast = zeroconf.DNSQuestionType.QM
                browser = zeroconf.ServiceBrowser(
                    responder, SERVICE, [self._on_change], question_type=by_multicast
                )
            if self._advert:
                port, table_id = self._advert
                info = zeroconf.ServiceInfo(
                    SERVICE,
                    f"{self.name}.{SERVICE}",
                    port,
                    properties={"table": table_id.hex() if table_id else ""},
                    server=f"{self.name}.local.",
                    parsed_addresses=hosts,
                )
                responder.register_service(info, cooperating_responders=True)
            while not self._stop.wait(_LOOK_FOR_CHANGES) and hosts == own_hosts(self._interface):
                pass
            if self._found:
                browser.cancel()

    def _on_change(
        self, zeroconf: "Zeroconf", service_type: str, name: str, state_change: "ServiceStateChange"
    ) -> None:
        from zeroconf import DNSQuestionType

        assert self._found
        if state_change.name == "Removed":
            self._found(name, [])
            return
        with suppress(Exception):  # a stranger's records can be wrong in many ways
            info = zeroconf.get_service_info(service_type, name, 1500, DNSQuestionType.QM)
            if info and info.port:
                self._found(name, [Address(host, info.port) for host in info.parsed_addresses()])
