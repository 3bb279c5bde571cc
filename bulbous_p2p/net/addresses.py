"""IPv4 addresses: ours, those that people type, and those that peers claim."""

import errno
import re
import socket
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _, cause_of

DEFAULT_PORT = 28520
USUAL_PORTS = range(DEFAULT_PORT, DEFAULT_PORT + 20)
MOST_ADDRESSES = 8


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


def interfaces() -> dict[str, str]:
    """The name of the adapter behind each of this computer's addresses."""
    adapters = ifaddr.get_adapters()
    return {ip.ip: it.nice_name for it in adapters for ip in it.ips if isinstance(ip.ip, str)}


def own_hosts(interface: str | None) -> list[str]:
    """Every address that a friend might reach us at. We cannot tell which, so we offer all."""
    if interface:
        return [interface]
    hosts = [host for host in interfaces() if not IPv4Address(host).is_loopback]
    return hosts[:MOST_ADDRESSES] or ["127.0.0.1"]


def check_interface(interface: str | None) -> None:
    if interface is None:
        return
    if _is_host(interface):
        try:
            with socket.socket() as probe:
                probe.bind((interface, 0))
            return
        except OSError:
            pass
    raise Problem(
        _(
            "{interface} is not an IPv4 address of this computer.\n"
            "Give --interface, or BULBOUS_INTERFACE, one of: {addresses}"
        ).format(interface=interface, addresses=", ".join(interfaces()))
    )


def may_dial(host: str, interface: str | None) -> bool:
    """Confined to loopback, we dial nothing else, whoever suggests it."""
    return _is_host(host) and (not _is_confined(interface) or IPv4Address(host).is_loopback)


def claimed(texts: Iterable[str], interface: str | None) -> list[Address]:
    """The usable ones among the addresses that a peer gave as `host:port`."""
    matches = (re.fullmatch(r"([0-9.]+):([0-9]{1,5})", text) for text in texts)
    found = [Address(match[1], int(match[2])) for match in matches if match]
    usable = [it for it in found if may_dial(it.host, interface) and 0 < it.port < 2**16]
    return usable[:MOST_ADDRESSES]


def looks_like_address(text: str) -> bool:
    return bool(re.fullmatch(r"([0-9]+(\.[0-9]+){3}|localhost|\S+\.local)(:\S*)?|\S+:[0-9]+", text))


def typed(text: str, interface: str | None) -> list[Address]:
    """What `ADDRESS[:PORT]` stands for. It may be a host name."""
    host, colon, port = text.strip().partition(":")
    if colon and not (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 2**16):
        raise _not_an_address(text)
    hosts = ["127.0.0.1" if host == "localhost" else host]
    if not _is_host(hosts[0]):
        if _is_confined(interface) or re.fullmatch(r"[0-9.]*", host):  # a look-up would leave it
            raise _not_an_address(text)
        try:
            hosts = socket.gethostbyname_ex(host)[2]
        except (OSError, UnicodeError):
            raise _not_an_address(text) from None
    if not any(may_dial(it, interface) for it in hosts):
        raise Problem(
            _(
                "{address} cannot be reached from {interface}.\n"
                "Leave out --interface and BULBOUS_INTERFACE, or name another address."
            ).format(address=text, interface=interface)
        )
    return [Address(it, int(port) if colon else DEFAULT_PORT) for it in hosts]


def listen(interface: str | None, *ports: int) -> socket.socket:
    """Listen on the first of these ports that is free. 0 stands for any."""
    for port in ports:
        listener = socket.socket()
        try:
            if sys.platform != "win32":  # there it would let two programs share the port
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind((interface or "0.0.0.0", port))
            listener.listen(128)
        except OSError as error:
            listener.close()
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


def _is_host(text: str) -> bool:
    try:
        address = IPv4Address(text)
    except ValueError:
        return False
    return not (address.is_multicast or address.is_unspecified or address.is_reserved)


def _is_confined(interface: str | None) -> bool:
    return interface is not None and IPv4Address(interface).is_loopback


def _not_an_address(text: str) -> Problem:
    return Problem(
        _(
            "{text} is not an address that this computer can find.\n"
            "Type it as the host's screen shows it, such as 192.168.1.20:28520."
        ).format(text=ascii(text))
    )
