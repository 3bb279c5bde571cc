"""Checks all that a game needs of this computer and its network, and says how to mend each."""

import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Literal

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _, cause_of
from bulbous_p2p.net import adapters, addresses, discovery
from bulbous_p2p.net.addresses import DEFAULT_PORT
from bulbous_p2p.net.fetching import fetch
from bulbous_p2p.net.mdns import Announcement, Mdns, Service
from bulbous_p2p.net.messages import Knock
from bulbous_p2p.net.one_shot import Question
from bulbous_p2p.net.sockets import LINK_PORT_OFFSET, SocketNetwork
from bulbous_p2p.net.table_info import Listing
from bulbous_p2p.net.typed_address import typed
from bulbous_p2p.store import home
from bulbous_p2p.ui import firewall_advice
from bulbous_p2p.wording.self_test import SelfTestFailed, require_self_test

_PATIENCE = 4.0
_ANY_SERVICE = "_services._dns-sd._udp.local."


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
        yield _firewall(port or DEFAULT_PORT)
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
    used = addresses.offered(adapters.in_use(interface))
    for own in adapters.listed():
        if all(own.ip != it.ip for it in used):
            text = _("{adapter} has {address}, which is not used.")
        elif own.is_virtual:
            text = _("{adapter} has {address}, which is offered last: it seems to lead nowhere.")
        else:
            text = _("{adapter} has {address}, which is offered to friends.")
        yield Finding("ok", text.format(adapter=own.adapter, address=own.ip))
    advice = _("To play with friends, connect to their network, and leave out --interface.")
    if all(it.ip.is_loopback for it in used):
        only_here = _("Only programs on this computer can reach you.")
        yield Finding("note", f"{only_here}\n{advice}")
    elif all(it.is_virtual or it.ip.is_loopback for it in used):
        only_virtual = _("Each address seems to be a bridge's, a VPN's or an unplugged adapter's.")
        yield Finding("note", f"{only_virtual}\n{advice}")
    elif all(it.ip.version == 6 or it.is_virtual for it in used):
        yield Finding("note", _("This network has only IPv6, so release 1.0 cannot reach you."))


def _port(interface: str | None, port: int | None) -> Finding:
    number = port or DEFAULT_PORT
    try:
        addresses.listen(interface, number).close()
    except Problem as problem:
        if port:
            return Finding("fail", str(problem))
        text = _("Port {port} is busy, perhaps with a table.\nA new one takes the next free port.")
        return Finding("note", text.format(port=number))
    return Finding("ok", _("Port {port} is free.").format(port=number))


def _firewall(port: int) -> Finding:
    text = _(
        "Only another computer can test your firewall. It should admit TCP {port} and {link}, and "
        "UDP 5353.\nTo test it, host a table here, and run there: bulbous doctor ADDRESS"
    )
    link = port + LINK_PORT_OFFSET
    advice = firewall_advice.on_this_system(port, link)
    return Finding("note", f"{text.format(port=port, link=link)}\n{advice}")


def _mdns(interface: str | None) -> Finding:
    """Our own announcement loops back inside this computer, so only another's answer is proof."""
    own = adapters.in_use(interface)
    ours = {str(it.ip) for it in (*own, *adapters.listed())}
    with Question(_ANY_SERVICE, own) as question:
        question.ask()
        trouble = _own_announcement(interface)
        senders = {it.sender.host for it in question.answers(_PATIENCE / 4)}
    others = {host for host in senders - ours if not host.startswith("127.")}
    if refusal := question.refusals.get(next(iter(question.carriers))):
        text = _("This computer refuses to send mDNS: {cause}.")
        trouble = text.format(cause=cause_of(refusal))
    if trouble:
        advice = _(
            "Let UDP 5353 through the firewall, both ways.\n"
            "Until then, friends can use: bulbous join ADDRESS"
        )
        return Finding("fail", f"{trouble}\n{advice}")
    if others:
        text = _("mDNS gets through this network: {address} answered our question.")
        return Finding("ok", text.format(address=min(others, key=lambda it: (":" in it, it))))
    text = _(
        "mDNS starts here, but no other device answered, so it may not leave this computer.\n"
        "To find out, have a friend host a table, and run this again."
    )
    return Finding("note", text)


def _own_announcement(interface: str | None) -> str | None:
    """What is wrong, if one responder of ours does not even hear another."""
    heard = threading.Event()
    causes: list[str] = []
    with closing(Mdns(interface, Announcement(DEFAULT_PORT), failed=causes.append)) as announcer:

        def found(service: Service) -> None:
            if service.name.startswith(announcer.name):
                heard.set()

        with closing(Mdns(interface, found=found, failed=causes.append)):
            heard.wait(_PATIENCE)
        announcer.close(wait=1)
    if heard.is_set():
        return None
    if causes:
        return _("mDNS cannot start: {cause}.").format(cause=causes[0])
    return _("Our own mDNS announcement did not come back.")


def _table(interface: str | None, address: str) -> Iterator[Finding]:
    candidates = typed(address, interface)
    listing = fetch(candidates, interface, _PATIENCE)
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
    with closing(discovery.Browser(interface)) as browser:
        browser.wait_for(lambda it: it.info.key == listing.info.key, _PATIENCE)
        is_found = any(it.info.key == listing.info.key for it in browser.peers())
    if is_found:
        yield Finding("ok", _("Discovery finds it too, so you need not type its address."))
    else:
        text = _("Discovery does not find it.\nJoin it by its address: bulbous join {address}")
        yield Finding("note", text.format(address=addresses.for_shell(str(listing.address))))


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
