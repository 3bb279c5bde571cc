"""A table's public card, and the plain TCP socket that hands it to whoever connects.

That socket never reads, so a stranger has nothing to attack. An answer proves that a listed table
is alive, and serves `join ADDRESS` where multicast is blocked.
"""

import socket
import struct
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated

from bulbous_p2p import __version__
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Illegal, Setup
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.net.addresses import Address
from bulbous_p2p.net.room_messages import TournamentInfo
from bulbous_p2p.table import codec
from bulbous_p2p.table.charter import TransportKey
from bulbous_p2p.table.codec import Hash, Name, Word
from bulbous_p2p.table.versions import VERSIONS

_MAGIC = b"BULBCARD"
_PREFIX = struct.Struct(">8sH")  # the same in every version, so that any two can tell each other
LONGEST = 4096


class OtherVersion(Problem):
    """A table answered, but we cannot play at it."""


@dataclass(frozen=True, slots=True)
class TableInfo:
    """A hint like any other: nothing in it is believed until CURVE and the charter bear it out."""

    release: Word
    name: Name
    setup: Setup
    players: int
    """How many seats are taken."""
    salt: Hash | None
    """Of a private table's code."""
    table_id: Hash | None
    """The table id, once the game has started."""
    key: TransportKey
    port: Annotated[int, lambda port: 0 < port < 2**16]
    protocol: int = codec.since(2, 1)
    """The oldest that a visitor must know."""
    vacant: int = codec.since(2, 0)
    """How many seats of a running game are open to a person."""
    tournament: TournamentInfo | None = codec.since(2, None)
    """If this is a tournament's room, and no table. `players` then counts its entrants."""

    @property
    def private(self) -> bool:
        return self.salt is not None

    @property
    def started(self) -> bool:
        return self.table_id is not None


@dataclass(frozen=True, slots=True)
class Listing:
    """A table that has just answered at this address."""

    address: Address
    info: TableInfo

    @property
    def link(self) -> Address:
        return replace(self.address, port=self.info.port)


def to_bytes(info: TableInfo) -> bytes:
    return _PREFIX.pack(_MAGIC, info.protocol) + codec.encode(info, info.protocol)


def from_bytes(raw: bytes) -> TableInfo:
    """Raises `Malformed` or `OtherVersion`."""
    if len(raw) < _PREFIX.size or not raw.startswith(_MAGIC):
        raise codec.Malformed("not a card")
    protocol = _PREFIX.unpack_from(raw)[1]
    if protocol not in VERSIONS:
        ours = max(VERSIONS)
        text = _("The table speaks protocol {theirs}, and your Bulbous {release} speaks {ours}.")
        raise _other_version(
            text.format(theirs=protocol, release=__version__, ours=ours), protocol > ours
        )
    info = codec.decode(TableInfo, raw[_PREFIX.size :], protocol)
    try:
        registry.start(info.setup)
    except Illegal as refusal:
        if refusal.code in ("unknown-game", "broken-game"):
            raise OtherVersion(refusal.translated()) from None
        text = _("The table's Bulbous {theirs} plays rules that your Bulbous {ours} does not.")
        newer = _numbers(info.release) >= _numbers(__version__)
        raise _other_version(text.format(theirs=info.release, ours=__version__), newer) from None
    return info


def _numbers(release: str) -> list[int]:
    return [int(part) for part in release.split(".") if part.isdigit()]


def _other_version(cause: str, theirs_is_newer: bool) -> OtherVersion:
    ours, theirs = _("Upgrade your Bulbous to join it."), _("The host should upgrade Bulbous.")
    return OtherVersion(f"{cause}\n{ours if theirs_is_newer else theirs}")


def answer(listener: socket.socket, info: TableInfo | None) -> None:
    """Serve one waiting connection, without ever blocking."""
    with suppress(OSError), listener.accept()[0] as connection:
        connection.setblocking(False)
        if info:
            connection.send(to_bytes(info))
