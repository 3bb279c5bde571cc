"""The file of a seat's secrets: its keys, then every entry that it signed, then how it ended.

Records are only ever appended, and each ends in a checksum.
"""

import os
import struct
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Self

from bulbous_p2p.store.framing import OVERHEAD, STORED, end_of_record, framed
from bulbous_p2p.table.charter import Credentials
from bulbous_p2p.table.codec import Family, Malformed
from bulbous_p2p.table.seat import Signed

SUFFIX = ".seat"
MAGIC = b"BULBSEAT"
FORMATS = (1, 2)
"""A file has the oldest that can hold its records, so that release 1.0 reads what it can."""
_HEADER = struct.Struct(">8sH")
_CHECKSUM_BYTES = 8
_TAIL_BYTES = 4096


@dataclass(frozen=True, slots=True)
class Keys:
    """The first record. The player's own seat comes first, and then the bots that they run."""

    kind: ClassVar = "keys"
    charter: bytes
    seats: tuple[Credentials, ...]
    bots: tuple[str, ...]
    """The level of each seat after the first."""
    access_key: tuple[bytes, bytes] | None = field(repr=False)
    """For a private table, the salt and the hash of its code."""


@dataclass(frozen=True, slots=True)
class Own:
    kind: ClassVar = "signed"
    signed: Signed


@dataclass(frozen=True, slots=True)
class OfStandIn:
    """An entry of a bot that we run in a replaced seat, and the table at which it joined."""

    kind: ClassVar = "stand-in"
    since: ClassVar = 2
    joined: bytes
    signed: Signed


@dataclass(frozen=True, slots=True)
class Origin:
    """For a newcomer, the charter of the game's first table."""

    kind: ClassVar = "origin"
    since: ClassVar = 2
    charter: bytes


@dataclass(frozen=True, slots=True)
class Dismissed:
    """The player wants the game off their lists. Resuming it by name brings it back."""

    kind: ClassVar = "dismissed"
    since: ClassVar = 2
    dismissed: bool


@dataclass(frozen=True, slots=True)
class Copy:
    """Where `--out` points. The latest counts."""

    kind: ClassVar = "copy"
    path: bytes

    @classmethod
    def at(cls, path: Path) -> Self:
        return cls(os.fsencode(os.path.realpath(path)))


@dataclass(frozen=True, slots=True)
class Code:
    """Of a private table, to show in the lobby of a rematch."""

    kind: ClassVar = "code"
    since: ClassVar = 2
    code: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Addresses:
    """Where a seat was last found. The latest counts."""

    kind: ClassVar = "addresses"
    seat: int
    addresses: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Ended:
    """Spares a list of past games from auditing them. An offence may leave no totals."""

    kind: ClassVar = "ended"
    totals: tuple[int, ...]
    winners: tuple[int, ...]


Record = Keys | Own | OfStandIn | Origin | Dismissed | Copy | Code | Addresses | Ended
_RECORDS: Family[Record] = Family(Record, FORMATS[-1])


def to_bytes(record: Record) -> bytes:
    raw = _RECORDS.encode(record)
    return framed(raw + _checksum(raw))


def format_for(records: Sequence[Record]) -> int:
    return max((getattr(record, "since", 1) for record in records), default=1)


def whole(keys: Keys, records: Sequence[Record]) -> bytes:
    return _HEADER.pack(MAGIC, format_for(records)) + b"".join(map(to_bytes, (keys, *records)))


def supersedes(new: Record, old: Record) -> bool:
    """Whether two records are hints on the same subject."""
    match new, old:
        case Addresses(seat), Addresses(other):
            return seat == other
        case (Copy(), Copy()) | (Ended(), Ended()) | (Dismissed(), Dismissed()):
            return True
    return False


def parse(data: bytes) -> tuple[Keys, list[Record]]:
    """The records. A torn end is dropped, as it was never sent; other damage is `Malformed`."""
    if not data.startswith(tuple(_HEADER.pack(MAGIC, number) for number in FORMATS)):
        raise Malformed("not a seat file of this format")
    records = []
    at = _HEADER.size
    while raw := _intact(data, at):
        records.append(_RECORDS.decode(raw))
        at += OVERHEAD + len(raw) + _CHECKSUM_BYTES
    if any(_intact(data, later) for later in range(at, len(data))):
        raise Malformed("a record in the middle is damaged")
    if not records or not isinstance(records[0], Keys):
        raise Malformed("the keys are missing")
    return records[0], records[1:]


def tail_shows_end(path: Path) -> bool:
    """A quick look for an `Ended` among the last records. Only `parse` can say there is none."""
    with suppress(OSError), path.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
        tail = file.read()
        at = tail.rfind(Ended.kind.encode()) - OVERHEAD - 2  # the heads of an array and of a text
        return at >= 0 and _intact(tail, at) is not None
    return False


def _intact(data: bytes, at: int) -> bytes | None:
    end = end_of_record(data, at)
    if end is None or end > len(data):
        return None
    raw = data[at + OVERHEAD : end - _CHECKSUM_BYTES]
    return raw if data[end - _CHECKSUM_BYTES : end] == _checksum(raw) else None


def _checksum(raw: bytes) -> bytes:
    return STORED.digest("seat-file", raw)[:_CHECKSUM_BYTES]
