"""What passes between a client and a tournament's room, besides the updates of its tables."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from bulbous_p2p.engine.contract import Setup


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    name: str
    key: str
    """The identity key, in hexadecimal."""
    bot: bool
    points: int
    opponents_points: int
    games: int
    removed: bool = False


@dataclass(frozen=True, slots=True)
class RoomTable:
    """As the organiser reports it. Only the next sheet proves anything."""

    players: tuple[str, ...]
    state: Literal["gathering", "playing", "finished", "closed"]
    step: int = 0
    points: tuple[int, ...] = ()
    """Once we have audited its finished game."""


@dataclass(frozen=True, slots=True)
class InRoom:
    """The tournament as it stands. One comes before the first `AtTable` of each table."""

    title: str
    setup: Setup
    rounds: int
    final: bool
    organiser: str
    me: str | None = None
    """Our name, unless we only watch or organise."""
    organising: bool = False
    round: int = 0
    """The latest that was seated, from 1."""
    over: bool = False
    present: tuple[str, ...] = ()
    """The entrants who are in the room, also those who wait for the next round."""
    standings: tuple[Standing, ...] = ()
    tables: tuple[RoomTable, ...] = ()
    bye: str | None = None
    remarks: tuple[str, ...] = ()
    """What the latest sheet says besides plain results: who was removed, closed out or absent."""
    at: bytes | None = None
    """Tells apart the games that `AtTable` is about. None while we neither play nor watch."""
    playing: bool = False
    """We have a seat at a table that is not finished."""
    organiser_here: bool = True
    can_move_on: bool = False
    """For the organiser: `MoveOn` would do something now."""
    starts_at: int | None = None
    """The number of entrants with which it starts, and then goes on, by itself."""
    refusal: str | None = None
    """Why we follow the organiser no further. The standings so far hold."""
    sharing: bool = False
    """It is over or refused, and someone is still fetching the proof of that."""
    addresses: tuple[str, ...] = ()
    code: str | None = None
    folder: Path | None = None

    @property
    def is_final(self) -> bool:
        return self.round > self.rounds

    @property
    def is_last_round(self) -> bool:
        return self.round >= self.rounds + self.final


@dataclass(frozen=True, slots=True)
class WatchTable:
    """By its place in `InRoom.tables`. None stops watching."""

    table: int | None


@dataclass(frozen=True, slots=True)
class MoveOn:
    """This and the next two are for the organiser. It seats the next round, or ends the last."""

    ending: bool = False
    """End here, with rounds left to play."""


@dataclass(frozen=True, slots=True)
class CloseTable:
    table: int


@dataclass(frozen=True, slots=True)
class RemoveEntrant:
    name: str


RoomCommand = WatchTable | MoveOn | CloseTable | RemoveEntrant
