"""Checks all that a game needs of this computer and its network, and says how to mend each."""

import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Literal

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.net import addresses, table_info
from bulbous_p2p.net.addresses import DEFAULT_PORT
from bulbous_p2p.net.mdns import Mdns
from bulbous_p2p.net.messages import Knock
from bulbous_p2p.net.sockets import LINK_PORT_OFFSET, SocketNetwork
from bulbous_p2p.net.table_info import Listing
from bulbous_p2p.store import home
from bulbous_p2p.wording.self_test import SelfTestFailed, require_self_test

_PATIENCE = 4.0


@dataclass(frozen=True, slots=True)
class Finding:
    outcome: Literal["ok", "note", "fail"]
    text: str
    """What was found, and on further lines what to do."""

    def lines(self) -> list[str]:
        labels = {"ok": _("ok"), "note": _("note"), "fail": _("FAILED")}
        width = max(map(len, labels.values())) + 2
        first, *advice = self.text.split("\n")
        return [labels[self.outcome].ljust(width) + first, *(" " * width + it for it in advice)]


def examine(interface: str | None, port: int | None, address: str | None) -> Iterator[Finding]:
    yield _self_test()
    yield _data_folder()
    try:
        addresses.check_interface(interface)
        yield from _interfaces(interface)
        yield _port(interface, port)
        yield _mdns(interface)
        if address:
            yield from _table(interface, address)
    except Problem as problem:
        yield Finding("fail", str(problem))


def _self_test() -> Finding:
    try:
        require_self_test()
    except SelfTestFailed as problem:
        return Finding("fail", str(problem))
    return Finding("ok", _("The self-test passed: the libraries give the known answers."))


def _data_folder() -> Finding:
    try:
        home.Identity.load()
        home.require_room(8 * 2**20)
    except Problem as problem:
        return Finding("fail", str(problem))
    return Finding("ok", _("Games can be saved in {folder}.").format(folder=home.folder()))


def _interfaces(interface: str | None) -> Iterator[Finding]:
    used = addresses.own_hosts(interface)
    for host, adapter in addresses.interfaces().items():
        text = _("{adapter} has {address}, which is offered to friends.")
        if host not in used:
            text = _("{adapter} has {address}, which is not used.")
        yield Finding("ok", text.format(adapter=adapter, address=host))
    if all(host.startswith("127.") for host in used):
        only_here = _("Only programs on this computer can reach you.")
        advice = _("To play with friends, connect to their network, and leave out --interface.")
        yield Finding("note", f"{only_here}\n{advice}")
    elif len(used) > 1:
        several = _("Friends try each of these addresses, so a VPN or a bridge does no harm.")
        yield Finding("note", several)


def _port(interface: str | None, port: int | None) -> Finding:
    number = port or DEFAULT_PORT
    try:
        addresses.listen(interface, number).close()
    except Problem as problem:
        if port:
            return Finding("fail", str(problem))
        text = _("Port {port} is busy, perhaps with a table.\nA new one takes the next free port.")
        return Finding("note", text.format(port=number))
    text = _("Port {port} is free. A firewall should admit TCP {port} and {link}, and UDP 5353.")
    return Finding("ok", text.format(port=number, link=number + LINK_PORT_OFFSET))


def _mdns(interface: str | None) -> Finding:
    """Two responders that share nothing, so that the announcement has to cross the network."""
    heard = threading.Event()
    causes: list[str] = []
    with closing(Mdns(interface, (DEFAULT_PORT, None), failed=causes.append)) as announcer:

        def found(name: str, _addresses: object) -> None:
            if name.startswith(announcer.name):
                heard.set()

        with closing(Mdns(interface, found=found, failed=causes.append)):
            heard.wait(_PATIENCE)
        announcer.close(wait=1)
    if heard.is_set():
        return Finding("ok", _("Our own mDNS announcement came back, so discovery works here."))
    if causes:
        cause = _("mDNS cannot start: {cause}.").format(cause=causes[0])
    else:
        cause = _("Our own mDNS announcement did not come back.")
    advice = _(
        "Let UDP 5353 through the firewall. On macOS, allow your terminal under Privacy & "
        "Security, Local Network.\nUntil then, friends can use: bulbous join ADDRESS"
    )
    return Finding("fail", f"{cause}\n{advice}")


def _table(interface: str | None, address: str) -> Iterator[Finding]:
    candidates = addresses.typed(address, interface)
    listing = table_info.fetch(candidates, interface, _PATIENCE)
    if listing is None:
        text = _(
            "No table answers at {address}.\n"
            "Check that it is open, and that this is the address on the host's screen.\n"
            "If so, a firewall there may block TCP {port}, or a guest Wi-Fi may keep devices "
            "apart. Try hosting from this computer, or use a phone's hotspot."
        )
        yield Finding("fail", text.format(address=candidates[0], port=candidates[0].port))
        return
    text = _("The table {name} answers at {address}.")
    yield Finding("ok", text.format(name=listing.info.name, address=listing.address))
    if _link_works(interface, listing):
        yield Finding("ok", _("Its encrypted link works. You can join or watch."))
    else:
        text = _("Its game port does not answer.\nLet TCP {port} through the host's firewall.")
        yield Finding("fail", text.format(port=listing.info.port))


def _link_works(interface: str | None, listing: Listing) -> bool:
    """Any answer to a knock will do, a private table's refusal too."""
    deadline = time.monotonic() + _PATIENCE
    with closing(SocketNetwork(secrets.token_bytes(32), interface)) as network:
        network.dial(listing.info.key, [str(listing.link)])
        network.send(listing.info.key, Knock(b""))
        while (left := deadline - time.monotonic()) > 0:
            if any(network.receive(left)):
                return True
    return False
