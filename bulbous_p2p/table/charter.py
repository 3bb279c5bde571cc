"""The charter: who plays what. Its hash is the table id, which every entry signs."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from bulbous_p2p.crypto.group import Point
from bulbous_p2p.crypto.hashing import Domain
from bulbous_p2p.crypto.signing import Signer, is_transport_key, transport_key
from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.table import codec
from bulbous_p2p.table.codec import Hash, Malformed, Name
from bulbous_p2p.table.limits import SEATS, TIMER_SECONDS
from bulbous_p2p.table.versions import Version, version_of

TransportKey = Annotated[bytes, is_transport_key]
Timer = Annotated[int, lambda seconds: seconds <= TIMER_SECONDS]
RESIGNED, CONVICTED, AWAY, CLOCK, STAND_IN = REASONS = (
    "resigned",
    "convicted",
    "away",
    "clock",
    "stand-in",
)
Reason = Annotated[str, REASONS.__contains__]


@dataclass(frozen=True, slots=True)
class Player:
    name: Name
    identity: Point
    transport: TransportKey
    nonce: Hash
    runner: int | None = None
    """For a bot, the seat whose computer runs it, which may be its own."""


@dataclass(frozen=True, slots=True)
class Continuation:
    """Where a table goes on from, and with whom."""

    game_id: Hash
    parent: Hash
    step: int
    anchor: Hash
    """The parent head of that step of the parent table."""
    previous: tuple[Hash | None, ...]
    """By seat, the table that a stayer last consented to. A newcomer has none."""
    reasons: tuple[Reason | None, ...]
    """By seat, why a newcomer's predecessor is replaced."""


@dataclass(frozen=True)
class Charter:
    protocol: int
    name: Name
    setup: Setup
    timer: Timer
    players: tuple[Player, ...]
    clock: Timer = codec.since(2, 0)
    """Seconds for each decision, or 0 for no limit."""
    sheet: Hash | None = codec.since(2, None)
    """In a tournament, the hash of the sheet that seats this table."""
    continues: Continuation | None = codec.since(2, None)

    def __post_init__(self) -> None:
        count = len(self.players)
        if not 2 <= count <= SEATS or count != self.setup.players:
            raise Malformed("the charter has the wrong number of seats")
        for part in ("name", "identity", "transport", "nonce"):
            if len({getattr(player, part) for player in self.players}) != count:
                raise Malformed(f"two seats have the same {part}")
        for peer in map(self.peer_of, range(count)):
            if peer >= count or self.peer_of(peer) != peer:
                raise Malformed("a bot is run by no player")
        if later := self.continues:
            stays = [table_id is not None for table_id in later.previous]
            if len(stays) != count or stays != [reason is None for reason in later.reasons]:
                raise Malformed("each seat must have a last consent, or else a reason")

    @cached_property
    def version(self) -> Version:
        return version_of(self.protocol)

    @property
    def domain(self) -> Domain:
        return self.version.domain

    @cached_property
    def raw(self) -> bytes:
        return codec.encode(self, self.protocol)

    @cached_property
    def table_id(self) -> bytes:
        return self.domain.digest("charter", self.raw)

    @property
    def game_id(self) -> bytes:
        """The id of the game's first table."""
        return self.continues.game_id if self.continues else self.table_id

    @cached_property
    def newcomers(self) -> tuple[int, ...]:
        """The seats whose keys are new at this table: at a game's first, all."""
        previous = self.continues.previous if self.continues else [None] * len(self.players)
        return tuple(seat for seat, table_id in enumerate(previous) if table_id is None)

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def peer_of(self, seat: int) -> int:
        """The seat whose process, and so whose transport key, speaks for this one."""
        runner = self.players[seat].runner
        return seat if runner is None else runner

    @cached_property
    def peers(self) -> dict[bytes, int]:
        """The seat of each process at the table, by transport key."""
        seats = {self.peer_of(seat) for seat in range(len(self.players))}
        return {self.players[seat].transport: seat for seat in sorted(seats)}


def version_in(raw: bytes) -> Version:
    """Of a charter, whose layout depends on it. Raises `Malformed` or `UnknownVersion`."""
    if len(raw) < 2 or raw[0] >> 4 != 9 or raw[1] >= 128:  # a short array, and a small number
        raise Malformed("not a charter")
    return version_of(raw[1])


def read_charter(raw: bytes) -> Charter:
    """Raises `Malformed` or `UnknownVersion`."""
    return codec.decode(Charter, raw, version_in(raw).number)


@dataclass(frozen=True)
class Credentials:
    """A seat's secrets for one table. All but the identity are drawn afresh for it."""

    identity: Hash = field(repr=False)
    transport: Hash = field(repr=False)
    seed: Hash = field(repr=False)
    nonce: Hash

    @cached_property
    def signer(self) -> Signer:
        return Signer(self.identity)

    def player(self, name: str, runner: int | None = None) -> Player:
        """How this seat must appear in a charter."""
        return Player(name, self.signer.public, transport_key(self.transport), self.nonce, runner)

    def for_stand_in(self, domain: Domain, name: str, nonce: bytes) -> "Credentials":
        """Of a bot that we run in a replaced seat. The charter has its name and nonce."""
        identity = domain.digest("stand-in/identity", self.identity, name)
        seed, transport = (
            domain.digest(f"stand-in/{part}", self.transport, nonce)
            for part in ("seed", "transport")
        )
        return Credentials(identity, transport, seed, nonce)

    def seat_in(self, charter: Charter) -> int | None:
        """The seat that has exactly these keys and this nonce."""
        for seat, player in enumerate(charter.players):
            if player == self.player(player.name, player.runner):
                return seat
        return None
