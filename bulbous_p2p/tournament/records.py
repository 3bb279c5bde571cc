"""What is signed in a tournament, and its limits. See protocol/tournament.md."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Self

from bulbous_p2p.crypto.group import Point
from bulbous_p2p.crypto.hashing import Domain
from bulbous_p2p.crypto.signing import Signer, is_signed
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Illegal, Setup
from bulbous_p2p.table import codec
from bulbous_p2p.table.charter import Timer, TransportKey
from bulbous_p2p.table.codec import Hash, Name, Signature, at_most
from bulbous_p2p.table.limits import ENTRANTS, ROUNDS, SEATS

PROTOCOL = 2
DOMAIN = Domain("bulbous/2/tournament/")
SHEET_BYTES = 32 * 1024

PLAYED, RESIGNED, CHEATED, REPLACED, ABSENT, STAYED = MARKS = (
    "played",
    "resigned",
    "cheated",
    "replaced",
    "absent",
    "stayed",
)

Numbers = Annotated[tuple[int, ...], at_most(ENTRANTS)]
"""Entrants, each by the place of its sign-up among those of all the sheets, from 0."""


def address_of(record: bytes) -> bytes:
    """The hash by which an announcement, a sheet or a transcript is cited and fetched."""
    return hashlib.sha256(record).digest()


@dataclass(frozen=True)
class Announcement:
    """What will be played. Its hash is the tournament's id, which every sign-up and sheet signs."""

    name: Name
    setup: Setup
    """Of the largest table."""
    timer: Timer
    clock: Timer
    rounds: Annotated[int, lambda rounds: 1 <= rounds <= ROUNDS]
    final: bool
    """Whether the best play one more table, after those rounds."""
    organiser: Name
    identity: Point
    transport: TransportKey

    @cached_property
    def raw(self) -> bytes:
        return codec.encode(self, PROTOCOL)

    @cached_property
    def id(self) -> bytes:
        return address_of(self.raw)

    def setup_for(self, players: int) -> Setup:
        return replace(self.setup, players=players)

    def is_playable(self) -> bool:
        """At tables of every size. That rules out teams, which need a full table."""
        try:
            for players in range(2, min(self.setup.players, SEATS) + 1):
                registry.start(self.setup_for(players))
        except Illegal:
            return False
        return 2 <= self.setup.players <= SEATS


@dataclass(frozen=True, slots=True)
class Signup:
    name: Name
    identity: Point
    transport: TransportKey
    """It serves for the whole tournament, in the room and at every table."""
    bot: bool
    signature: Signature

    @classmethod
    def signed(
        cls, signer: Signer, tournament: bytes, name: str, transport: bytes, bot: bool
    ) -> Self:
        signature = signer.sign(DOMAIN.frame("signup", tournament, name, transport, bot))
        return cls(name, signer.public, transport, bot, signature)

    def is_for(self, tournament: bytes) -> bool:
        frame = DOMAIN.frame("signup", tournament, self.name, self.transport, self.bot)
        return is_signed(self.identity, self.signature, frame)


@dataclass(frozen=True, slots=True)
class Result:
    """How one table of a round ended. `marks` and `points` follow the order of its seating."""

    records: Annotated[tuple[Hash, ...], at_most(2)]
    """The game's transcript, and then that of a second first table, if some played at both."""
    closed: bool
    """The organiser gave up on it."""
    game_id: Hash | None
    marks: Annotated[tuple[Annotated[str, MARKS.__contains__], ...], at_most(SEATS)]
    points: Annotated[tuple[int, ...], at_most(SEATS)]


@dataclass(frozen=True)
class Sheet:
    """Sheet N gives the results of round N - 1, and seats round N. The last one seats nobody."""

    tournament: Hash
    number: Annotated[int, lambda number: 1 <= number <= ROUNDS + 2]
    previous: Hash
    """The hash of the sheet before, or for the first the tournament's id."""
    results: Annotated[tuple[Result, ...], at_most(ENTRANTS // 2)]
    entered: Annotated[tuple[Signup, ...], at_most(ENTRANTS)]
    removed: Numbers
    """From now on."""
    absent: Numbers
    """Left out of this round."""
    tables: Annotated[tuple[Numbers, ...], at_most(ENTRANTS // 2)]
    bye: int | None
    signature: Signature = bytes(64)

    @cached_property
    def raw(self) -> bytes:
        return codec.encode(self, PROTOCOL)

    @cached_property
    def address(self) -> bytes:
        return address_of(self.raw)

    @property
    def records(self) -> list[bytes]:
        return [record for result in self.results for record in result.records]

    def signed_by(self, signer: Signer) -> Self:
        return replace(self, signature=signer.sign(self._frame()))

    def is_of(self, announcement: Announcement) -> bool:
        is_ours = self.tournament == announcement.id
        return is_ours and is_signed(announcement.identity, self.signature, self._frame())

    def _frame(self) -> bytes:
        return DOMAIN.frame("sheet", replace(self, signature=bytes(64)).raw)


def read_announcement(raw: bytes) -> Announcement:
    """Raises `Malformed`."""
    return codec.decode(Announcement, raw, PROTOCOL)


def read_sheet(raw: bytes) -> Sheet:
    """Raises `Malformed`."""
    if len(raw) > SHEET_BYTES:
        raise codec.Malformed("longer than any sheet")
    return codec.decode(Sheet, raw, PROTOCOL)
