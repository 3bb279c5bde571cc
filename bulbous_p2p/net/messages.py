"""Everything that travels on a link: the lobby's messages, and the table's."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from bulbous_p2p.crypto.group import Point
from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.net.access import LOBBY
from bulbous_p2p.net.addresses import MOST_ADDRESSES
from bulbous_p2p.net.room_messages import RoomMessage
from bulbous_p2p.net.running_score import RunningScore
from bulbous_p2p.table.catch_up import Entries, Report, Status
from bulbous_p2p.table.charter import Player, Timer
from bulbous_p2p.table.codec import Family, Hash, Line, Name, Signature, Word, at_most
from bulbous_p2p.table.limits import SEATS, SPECTATORS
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
    on_screen: bool = False
    """A person is at the full screen, and wants a moment to see the table before it starts."""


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

    @property
    def host_nonce(self) -> bytes | None:
        """It is fresh for each lobby, so it tells a late roster from that of a new lobby."""
        return self.players[0].nonce if self.players and self.players[0] else None


@dataclass(frozen=True, slots=True)
class KeptSeat:
    """An empty seat that only the holder of this transport key can take."""

    seat: int
    name: Name
    transport: Hash


@dataclass(frozen=True, slots=True)
class Offer(Roster):
    """In place of a roster, for a visitor who has sent its versions."""

    kind: ClassVar = "offer"
    protocol: int
    clock: Timer
    behind: Annotated[tuple[int, ...], at_most(SEATS)]
    """The seats whose software holds the table back."""
    kept: Annotated[tuple[KeptSeat, ...], at_most(SEATS)] = ()
    """This and the rest are no part of the charter, so they change within an edition."""
    score: RunningScore = RunningScore()  # noqa: RUF009 (it is frozen)
    held: bool = False
    starts_in: Timer = 0
    """The seconds that a countdown has left, or 0."""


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


@dataclass(frozen=True, slots=True)
class Queue:
    """From a spectator to every seat, each second. With a name, it queues for the next game."""

    kind: ClassVar = "queue"
    name: Name | None


@dataclass(frozen=True, slots=True)
class Spectators:
    """The host's word on them. `chat` is None, which allows it, until a host has chosen."""

    kind: ClassVar = "spectators"
    chat: bool | None
    queue: Annotated[tuple[Name, ...], at_most(SPECTATORS)]


@dataclass(frozen=True, slots=True)
class Comment:
    """A spectator's line of chat, on its way to the host, or from there to everyone."""

    kind: ClassVar = "comment"
    name: Name
    text: Line


AudienceMessage = Queue | Spectators | Comment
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
    | AudienceMessage
    | Status
    | Report
    | Entries
    | Note
    | RoomMessage
)
MESSAGES: Family[Message] = Family(Message, max(VERSIONS))
