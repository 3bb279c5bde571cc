"""The signed envelope of everything in the log.

Its header has a fixed layout, so that a signature can be checked, and its signer held to account,
before any of the body is parsed.
"""

import struct
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from bulbous_p2p.crypto.group import Point
from bulbous_p2p.crypto.hashing import Domain
from bulbous_p2p.crypto.signing import Signer, is_signed
from bulbous_p2p.table.charter import Charter
from bulbous_p2p.table.limits import ENTRY_BYTES

_HEADER = struct.Struct(">32sI32sB")  # table id, step, parent head, seat
_SIGNATURE_BYTES = 64

RESIGNATION, CONCESSION = 2**32 - 2, 2**32 - 1
"""In protocol 2, the steps of a resignation, and of the closing that its winner owes."""


class Unsigned(Exception):
    """Bytes that nobody at this table signed. They prove nothing about anyone."""


@dataclass(frozen=True, slots=True)
class Entry:
    table_id: bytes
    step: int
    parent: bytes
    seat: int
    raw: bytes = field(repr=False)
    digest: bytes
    """Of the signed content and not the signature, of which a signer can make many."""
    _signer: list[Point] = field(default_factory=list, repr=False, compare=False)

    @classmethod
    def parse(cls, domain: Domain, raw: bytes) -> Self:
        if not _HEADER.size + _SIGNATURE_BYTES <= len(raw) <= ENTRY_BYTES:
            raise Unsigned
        table_id, step, parent, seat = _HEADER.unpack_from(raw)
        digest = domain.digest("entry", raw[:-_SIGNATURE_BYTES])
        return cls(table_id, step, parent, seat, raw, digest)

    @classmethod
    def signed(
        cls, signer: Signer, charter: Charter, step: int, parent: bytes, seat: int, body: bytes
    ) -> Self:
        content = _HEADER.pack(charter.table_id, step, parent, seat) + body
        signature = signer.sign(charter.domain.frame("entry-signature", content))
        return cls.parse(charter.domain, content + signature)

    @property
    def body(self) -> bytes:
        return self.raw[_HEADER.size : -_SIGNATURE_BYTES]

    def authenticate(self, charter: Charter) -> None:
        if self.table_id != charter.table_id or self.seat >= len(charter.players):
            raise Unsigned
        if (key := charter.players[self.seat].identity) not in self._signer:  # checked only once
            frame = charter.domain.frame("entry-signature", self.raw[:-_SIGNATURE_BYTES])
            if not is_signed(key, self.raw[-_SIGNATURE_BYTES:], frame):
                raise Unsigned
            self._signer.append(key)


def step_of(raw: bytes) -> int:
    """The step that some bytes claim, before they are checked."""
    return int.from_bytes(raw[32:36], "big")


def next_head(domain: Domain, head: bytes, entries: Iterable[Entry]) -> bytes:
    """The head after a step. Order of arrival does not matter."""
    return domain.digest("head", head, *(e.digest for e in sorted(entries, key=lambda e: e.seat)))
