"""What a client can ask of a session. A command that makes no sense at the moment is ignored."""

from dataclasses import dataclass
from queue import SimpleQueue
from typing import Protocol

from bulbous_p2p.engine.contract import Move
from bulbous_p2p.session.room import RoomCommand
from bulbous_p2p.session.updates import Choice, Prompt, Update


@dataclass(frozen=True, slots=True)
class Answer:
    """A move that passed `View.check`. If the prompt is stale, it is dropped."""

    prompt: Prompt
    move: Move


@dataclass(frozen=True, slots=True)
class Say:
    """A line of chat. It comes back as `Said` once it is sent."""

    text: str


@dataclass(frozen=True, slots=True)
class AddBot:
    """This and the next six are for the host, in the lobby."""

    level: str


@dataclass(frozen=True, slots=True)
class RemoveSeat:
    seat: int


@dataclass(frozen=True, slots=True)
class SwapSeats:
    """Either may be empty. The host keeps seat 0."""

    one: int
    other: int


@dataclass(frozen=True, slots=True)
class SetTimer:
    seconds: int


@dataclass(frozen=True, slots=True)
class SetClock:
    seconds: int


@dataclass(frozen=True, slots=True)
class HoldStart:
    """The game does not start, even with every seat taken, until `StartGame`."""


@dataclass(frozen=True, slots=True)
class StartGame:
    """Ends a hold. If every seat is taken, it also skips the countdown."""


@dataclass(frozen=True, slots=True)
class AllowSpectatorChat:
    """For the host, in the lobby or at the table."""

    allowed: bool


@dataclass(frozen=True, slots=True)
class JoinQueue:
    """For a spectator: take a seat in the next game that has one, or no longer."""

    wanted: bool = True


@dataclass(frozen=True, slots=True)
class AskRematch:
    """Once `finished`: play the same people again. Updates go on, from `InLobby`."""


@dataclass(frozen=True, slots=True)
class CastVote:
    """On the vacant seats of `AtTable.poll`."""

    choice: Choice


@dataclass(frozen=True, slots=True)
class Resign:
    """For good. We go on watching, until we leave."""


@dataclass(frozen=True, slots=True)
class HandToBot:
    """A bot on this computer plays our seat from now on. With no level, we take it back."""

    level: str | None


@dataclass(frozen=True, slots=True)
class TakeSeat:
    """For a spectator: ask for a vacant seat, until it is given or refused, or no longer."""

    wanted: bool = True


@dataclass(frozen=True, slots=True)
class Nudge:
    """Tell those whom the table waits for."""


Command = (
    RoomCommand
    | Answer
    | Say
    | AddBot
    | RemoveSeat
    | SwapSeats
    | SetTimer
    | SetClock
    | HoldStart
    | StartGame
    | AllowSpectatorChat
    | JoinQueue
    | AskRematch
    | CastVote
    | Resign
    | HandToBot
    | TakeSeat
    | Nudge
)


class Session(Protocol):
    """A client's handle on a table. Any thread may call it, and only `leave` blocks."""

    @property
    def updates(self) -> SimpleQueue[Update]: ...

    def send(self, command: Command) -> None: ...

    def leave(self) -> None:
        """Say goodbye and stop, within a few seconds. `Closed` follows."""
