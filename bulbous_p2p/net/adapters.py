"""This computer's own addresses, with those that friends are likeliest to reach first."""

import re
import socket
import struct
import sys
from array import array
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Interface, IPv6Address, IPv6Interface, ip_interface
from pathlib import Path

import ifaddr

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _

Ip = IPv4Address | IPv6Address

_VIRTUAL = re.compile(
    r"(docker|br-|virbr|veth|vmnet|vmenet|vboxnet|lx[cd]br|cni|podman|bridge\d|awdl|llw|anpi"
    r"|u?tun|tap|wg|zt)|.*(virtual|vpn|tailscale|wireguard|wintun|zerotier|bluetooth)",
    re.IGNORECASE,
)
"""How Linux, macOS and Windows name the adapters of containers, virtual machines and tunnels."""


@dataclass(frozen=True, slots=True)
class OwnAddress:
    on_link: IPv4Interface | IPv6Interface
    """The address, with the length of its network's prefix."""
    adapter: str
    index: int
    is_virtual: bool = False
    """Whether the adapter seems to lead to no friend. It is a guess, so it only decides order."""

    @property
    def ip(self) -> Ip:
        return self.on_link.ip

    @property
    def family(self) -> socket.AddressFamily:
        return socket.AF_INET if self.ip.version == 4 else socket.AF_INET6

    def at(self, port: int) -> tuple[str, int] | tuple[str, int, int, int]:
        """What to bind a socket to."""
        if self.ip.version == 4:
            return str(self.ip), port
        return str(self.ip), port, 0, self.index if self.ip.is_link_local else 0


def loopback(host: str = "127.0.0.1") -> OwnAddress:
    return OwnAddress(ip_interface(f"{host}/{128 if ':' in host else 8}"), "loopback", 0)


def needs_zone(ip: Ip) -> bool:
    """An IPv6 link-local address means nothing until we say on which of our adapters."""
    return ip.version == 6 and ip.is_link_local


def listed() -> list[OwnAddress]:
    """Every address that is ready for use, loopback included."""
    routed = _with_default_route()
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name
        is_virtual = bool(_VIRTUAL.match(name)) or _leads_nowhere(name, name in routed)
        for ip in adapter.ips:
            host = ip.ip if isinstance(ip.ip, str) else ip.ip[0]
            index = (ip.ip[2] if isinstance(ip.ip, tuple) else 0) or adapter.index or 0
            with suppress(ValueError):  # Windows gives 255 for a prefix that it does not know
                on_link = ip_interface(host)
                on_link = ip_interface(f"{host}/{ip.network_prefix}")
            found.append(OwnAddress(on_link, name, index, is_virtual))

    def rank(own: OwnAddress) -> tuple[bool, ...]:
        is_gateway = int(own.ip) == int(own.on_link.network.network_address) + 1
        kind = own.ip.is_loopback, own.is_virtual, own.ip.is_link_local, own.ip.version == 6
        return *kind, own.adapter not in routed, is_gateway

    return sorted(filter(_can_bind, found), key=rank)


def in_use(interface: str | None) -> list[OwnAddress]:
    """The addresses that we listen on for friends. Raises `Problem` if `interface` is not ours."""
    if interface:
        return [chosen(interface)]
    own = [it for it in listed() if not it.ip.is_loopback]
    if any(it.ip.version == 4 or not it.is_virtual for it in own):
        return own
    return [loopback(), *own]


def chosen(interface: str) -> OwnAddress:
    """The address that `--interface` names."""
    host, _percent, zone = interface.strip("[] ").partition("%")
    with suppress(ValueError):
        ip = ip_interface(host).ip
        candidates = [loopback(str(ip))] if ip.is_loopback else listed()
        for own in candidates:
            if own.ip == ip and zone in ("", own.adapter, str(own.index)) and _can_bind(own):
                return own
    raise Problem(
        _(
            "{interface} is not an address of this computer.\n"
            "Give --interface, or BULBOUS_INTERFACE, one of: {addresses}"
        ).format(interface=interface, addresses=", ".join(str(it.ip) for it in listed()))
    )


def _can_bind(own: OwnAddress) -> bool:
    """Not while an IPv6 address is being checked for duplicates, nor on an unplugged adapter."""
    with suppress(OSError), socket.socket(own.family) as probe:
        probe.bind(own.at(0))
        return True
    return False


def _with_default_route() -> set[str]:
    """Only Linux says it in a file. Elsewhere the adapters' names tell enough."""

    def rows(name: str) -> Iterator[list[str]]:
        with suppress(OSError):
            yield from map(str.split, Path("/proc/net", name).read_text("utf-8").splitlines())

    four = {row[0] for row in rows("route") if row[1] == row[7] == "00000000"}
    return four | {row[9] for row in rows("ipv6_route") if row[1] == "00"}


def _leads_nowhere(adapter: str, is_routed: bool) -> bool:
    """On Linux an adapter may have any name, so we ask for its state and driver: netdevice(7)."""
    if sys.platform == "linux":
        from fcntl import ioctl

        get_flags, running, ethtool, get_driver = 0x8913, 0x40, 0x8946, 3
        name, driver_info = adapter.encode(), array("I", [get_driver, *[0] * 63])
        with suppress(OSError), socket.socket() as probe:
            answer = ioctl(probe, get_flags, struct.pack("16s24x", name))
            if not struct.unpack_from("16xH", answer)[0] & running:
                return True
            ioctl(probe, ethtool, struct.pack("16sP20x", name, driver_info.buffer_info()[0]))
            driver = driver_info.tobytes()[4:36].rstrip(b"\0")
            # A bridge that holds the network card has the default route.
            return driver in (b"tun", b"dummy") or (driver == b"bridge" and not is_routed)
    return False
