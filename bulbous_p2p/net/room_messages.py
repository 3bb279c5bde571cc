"""What travels between the members of a tournament. Its records travel as plain bytes."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated, ClassVar

from bulbous_p2p.net.addresses import MOST_ADDRESSES
from bulbous_p2p.table.charter import TransportKey
from bulbous_p2p.table.codec import Hash, Line, Name, at_most
from bulbous_p2p.table.limits import ENTRANTS, RECORD_BYTES, ROUNDS, SEATS

PART_BYTES = 64 * 1024

_Addresses = Annotated[tuple[Annotated[str, at_most(64)], ...], at_most(MOST_ADDRESSES)]
_Offset = Annotated[int, lambda offset: offset <= RECORD_BYTES]


@dataclass(frozen=True, slots=True)
class TournamentInfo:
    """On the organiser's public card."""

    announcement: Annotated[bytes, at_most(1024)]
    rounds: int
    """With the final."""
    round: int
    """The latest that was seated, or 0."""

    @property
    def id(self) -> bytes:
        return sha256(self.announcement).digest()


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a table has come."""

    members: Annotated[tuple[int, ...], at_most(SEATS)]
    step: Annotated[int, lambda step: step < 2**32]
    record: Hash | None
    """The hash of a transcript that the sender holds."""
    over: bool
    """From a seat, the game has ended or stopped. From the organiser with no `record`, closed."""


@dataclass(frozen=True, slots=True)
class Attend:
    """To the organiser, each second. With no `signup` it asks only to watch."""

    kind: ClassVar = "attend"
    since: ClassVar = 2
    proof: Annotated[bytes, at_most(32)]
    signup: Annotated[bytes, at_most(512)] | None
    addresses: _Addresses
    round: int
    progress: Progress | None
    leaving: bool = False


@dataclass(frozen=True, slots=True)
class Member:
    name: Name
    transport: TransportKey
    addresses: _Addresses


@dataclass(frozen=True, slots=True)
class Room:
    """From the organiser, each second: the entrants that it hears, and a round's tables."""

    kind: ClassVar = "room"
    since: ClassVar = 2
    members: Annotated[tuple[Member, ...], at_most(ENTRANTS)]
    round: int
    tables: Annotated[tuple[Progress, ...], at_most(ENTRANTS // 2)]
    starts_at: int | None


@dataclass(frozen=True, slots=True)
class Remark:
    """Chat in the room. The organiser passes it on, and fills in the name."""

    kind: ClassVar = "remark"
    since: ClassVar = 2
    name: Name
    text: Line


@dataclass(frozen=True, slots=True)
class Holding:
    """The hashes of the sheets that the sender accepted, in order, and of those that it refused."""

    kind: ClassVar = "holding"
    since: ClassVar = 2
    sheets: Annotated[tuple[Hash, ...], at_most(ROUNDS + 2)]
    refused: Annotated[tuple[Hash, ...], at_most(2)]
    answer: bool


@dataclass(frozen=True, slots=True)
class Want:
    kind: ClassVar = "want"
    since: ClassVar = 2
    address: Hash
    offset: _Offset


@dataclass(frozen=True, slots=True)
class Part:
    """Of a record. One that is shorter than `PART_BYTES` is the last."""

    kind: ClassVar = "part"
    since: ClassVar = 2
    address: Hash
    offset: _Offset
    data: Annotated[bytes, at_most(PART_BYTES)]


RoomMessage = Attend | Room | Remark | Holding | Want | Part
