"""Reads an address as people type, paste or dictate it."""

import re
import socket
import unicodedata
from contextlib import suppress

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.net import adapters
from bulbous_p2p.net.addresses import DEFAULT_PORT, Address, dialable, host_in

_SCHEME = re.compile(r"[a-z][a-z0-9+]*://", re.IGNORECASE)
_AROUND = " \"'`<>()«»“”‘’"
_BEFORE_PORT = r"(?: ?: ?| port | )"
_FORMS = (
    rf"(?P<host>[0-9]+(?:[.,] ?[0-9]+){{3}})\.?(?:{_BEFORE_PORT}(?P<port>\S*))?",
    rf"\[(?P<host>[0-9a-f:.]+)(?:%[^\]]*)?\](?:{_BEFORE_PORT}(?P<port>\S*))?",
    r"(?P<host>[0-9a-f.]*(?:::[0-9a-f:.]*|(?::[0-9a-f.]*){7,8}))(?:%\S*)?(?: (?P<port>\S+))?",
    rf"(?P<host>localhost|[^\s:]+\.local)\.?(?:{_BEFORE_PORT}(?P<port>\S*))?",
    r"(?P<host>[^\s:]*[^\s:0-9.][^\s:]*):(?P<port>[0-9]+)",
)
"""IPv4, IPv6 with and without brackets, a local name, and any host name with a port.

A zone such as `%eth0` is dropped: it names an adapter of the computer that it was copied from.
"""


def _tidy(text: str) -> str:
    """Without the command, the quotes and the full stop that a chat message puts around it."""
    text = unicodedata.normalize("NFKC", text).replace("。", ".")
    text = " ".join("".join(it for it in text if unicodedata.category(it) != "Cf").split())
    text = re.sub(r"^bulbous \w+ ", "", text.lstrip(_AROUND))
    return text.lstrip(_AROUND).rstrip(_AROUND + "/.,;!")


def _split(text: str) -> tuple[str, str | None] | None:
    """The host and the port, if the text has the form of an address."""
    bare = _SCHEME.sub("", text := _tidy(text), count=1)
    for form in _FORMS:
        if match := re.fullmatch(form, bare, re.IGNORECASE):
            return match["host"], match["port"]
    return (bare, None) if bare != text else None


def looks_like_address(text: str) -> bool:
    return _split(text) is not None


def typed(text: str, interface: str | None) -> list[Address]:
    """What `ADDRESS[:PORT]` stands for. It may be a host name."""
    host, port = _split(text) or (_tidy(text), None)
    if port is None and not host_in(host) and host_in(host.rpartition(":")[0]):
        host, _colon, port = host.rpartition(":")  # IPv6 and a port, with the brackets left out
    if port is not None and not (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 2**16):
        raise _not_an_address(text)
    if not (hosts := _hosts(host, interface)):
        raise _not_an_address(text)
    if found := dialable((Address(it, int(port or DEFAULT_PORT)) for it in hosts), interface):
        return found
    if interface:
        complaint = _(
            "{address} cannot be reached from {interface}.\n"
            "Leave out --interface and BULBOUS_INTERFACE, or name another address."
        )
    else:
        complaint = _(
            "{address} needs IPv6, which is off on this computer's network adapters.\n"
            "Turn it on, or ask the host for an IPv4 address."
        )
    raise Problem(complaint.format(address=_tidy(text), interface=interface))


def _hosts(host: str, interface: str | None) -> list[str]:
    if re.fullmatch(r"[0-9., ]+", host):
        host = re.sub(r"\b0+(?=[0-9])", "", re.sub("[.,] ?", ".", host))  # never octal
    if host.lower() == "localhost":
        return ["127.0.0.1", "::1"] if interface and ":" in interface else ["127.0.0.1"]
    if ip := host_in(host):
        return [str(ip)]
    is_confined = interface and adapters.chosen(interface).ip.is_loopback  # a look-up would leave
    if not (is_confined or ":" in host or re.fullmatch(r"[0-9.]*", host)):
        with suppress(OSError, UnicodeError):
            answers = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
            return [str(answer[4][0]).partition("%")[0] for answer in answers]
    return []


def _not_an_address(text: str) -> Problem:
    return Problem(
        _(
            "{text} is not an address that this computer can find.\n"
            "Type it as the host's screen shows it, such as 192.168.1.20:28520."
        ).format(text=ascii(text))
    )
