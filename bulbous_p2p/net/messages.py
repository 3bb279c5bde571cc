"""Everything that travels on a link: the lobby's messages, and the table's."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from bulbous_p2p.crypto.group import Point
from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.net.access import LOBBY
from bulbous_p2p.net.addresses import MOST_ADDRESSES
from bulbous_p2p.net.room_messages import RoomMessage
from bulbous_p2p.table.catch_up import Entries, Report, Status
from bulbous_p2p.table.charter import Player, Timer
from bulbous_p2p.table.codec import Family, Hash, Line, Name, Signature, Word, at_most
from bulbous_p2p.table.limits import SEATS
from bulbous_p2p.table.notes import Note
from bulbous_p2p.table.versions import VERSIONS

Proof = Annotated[bytes, at_most(32)]
AddressList = Annotated[tuple[Word, ...], at_most(MOST_ADDRESSES)]


@dataclass(frozen=True, slots=True)
class Knock:
    """A visitor's first word. It tells nothing more until the table has proved the code too."""

    kind: ClassVar = "knock"
    proof: Proof


@dataclass(frozen=True, slots=True)
class Welcome:
    kind: ClassVar = "welcome"
    proof: Proof


@dataclass(frozen=True, slots=True)
class Versions:
    """Comes before each `Join` and `Watch`. Release 1.0 neither sends nor reads it."""

    kind: ClassVar = "versions"
    protocols: Annotated[tuple[int, ...], at_most(32)]
    revisions: Annotated[tuple[int, ...], at_most(32)]
    name: Name | None
    """The guest's, with any joiners, which `Join` cannot carry."""


@dataclass(frozen=True, slots=True)
class Join:
    """Asks for a seat, keeps it, and confirms the last roster seen, by its `edition`."""

    kind: ClassVar = "join"
    proof: Proof
    name: Name
    identity: Point
    nonce: Hash
    bot: bool
    signature: Signature
    addresses: AddressList
    edition: int


def join_frame(guest_key: bytes, host_key: bytes, nonce: bytes) -> bytes:
    """What the guest's identity key signs."""
    return LOBBY.frame("join", guest_key, host_key, nonce)


@dataclass(frozen=True, slots=True)
class Watch:
    kind: ClassVar = "watch"
    proof: Proof


@dataclass(frozen=True, slots=True)
class Roster:
    """The charter as it would stand, with None for an empty seat."""

    kind: ClassVar = "roster"
    edition: int
    name: Name
    setup: Setup
    timer: Timer
    players: Annotated[tuple[Player | None, ...], at_most(SEATS)]


@dataclass(frozen=True, slots=True)
class Offer(Roster):
    """In place of a roster, for a visitor who has sent its versions."""

    kind: ClassVar = "offer"
    protocol: int
    clock: Timer
    behind: Annotated[tuple[int, ...], at_most(SEATS)]
    """The seats whose software holds the table back."""


@dataclass(frozen=True, slots=True)
class Start:
    """The charter, and where each seat listens."""

    kind: ClassVar = "start"
    charter: bytes
    addresses: Annotated[tuple[AddressList, ...], at_most(SEATS)]


@dataclass(frozen=True, slots=True)
class Refuse:
    """One of: code, full, name, identity, removed, closed, spectators."""

    kind: ClassVar = "refuse"
    reason: Word


@dataclass(frozen=True, slots=True)
class Leave:
    kind: ClassVar = "leave"


@dataclass(frozen=True, slots=True)
class Talk:
    """Chat before there is a table id to sign. The host passes it on, and fills in the name."""

    kind: ClassVar = "talk"
    name: Name
    text: Line


Message = (
    Knock
    | Welcome
    | Versions
    | Join
    | Watch
    | Roster
    | Offer
    | Start
    | Refuse
    | Leave
    | Talk
    | Status
    | Report
    | Entries
    | Note
    | RoomMessage
)
MESSAGES: Family[Message] = Family(Message, max(VERSIONS))
