"""All that passes between a client and a running table.

Every update is a snapshot that no other thread touches. Names and chat are already cleaned of
control characters, but they are other people's text: show them as text, never as markup.
"""

from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import Literal, Protocol

from bulbous_p2p.games.contract import Move, Setup, State, View
from bulbous_p2p.table.findings import Checked, Offence

USUAL_LEVEL = "steady"

Presence = Literal["here", "left", "no signal"]


@dataclass(frozen=True, slots=True)
class Sitter:
    """Whoever is in a seat."""

    name: str
    runner: int | None = None
    """For a bot, the seat whose computer runs it, and so can see its hand. It may be its own."""
    new_key: bool = False
    """We have played with this name before, and it had another identity key."""
    presence: Presence = "here"
    away_since: float | None = None
    """By `time.monotonic`."""
    wants_rematch: bool = False


@dataclass(frozen=True, slots=True)
class InLobby:
    """The table is filling. `sitters` has None for an empty seat; the host is first."""

    table: str
    setup: Setup
    timer: int
    """Seconds for a timed decision, or 0 for no limit."""
    sitters: tuple[Sitter | None, ...]
    me: int | None
    hosting: bool
    addresses: tuple[str, ...] = ()
    """What friends type after `bulbous join`."""
    code: str | None = None
    level: str = USUAL_LEVEL
    """Of the bots that the host asked for, and so of one that is added."""


@dataclass(frozen=True, slots=True)
class Prompt:
    """Our seat must decide. If there are `seconds`, the client then plays the need's `lapse`."""

    step: int
    seconds: int | None = None


@dataclass(frozen=True, slots=True)
class AtTable:
    """The game as it stands. One follows each change; what is new is at the end of `state.log`."""

    table: str
    state: State
    view: View[State] | None
    """Of the same `state`. A spectator has none."""
    sitters: tuple[Sitter, ...]
    waiting_for: tuple[int, ...]
    prompt: Prompt | None = None
    words: tuple[str, ...] = ()
    """The table words, to compare aloud. Empty until the opening toss is made."""
    checked: Checked = Checked()  # noqa: RUF009 (it is frozen)
    offence: Offence | None = None
    transcript: Path | None = None
    finished: bool = False
    """The game ended or an offence stopped it, and the wait for closing entries is over.

    With no `offence` the transcript is then valid. Hands can be opened unless we are still
    `waiting_for` a seat's seed.
    """

    @property
    def names(self) -> list[str]:
        return [sitter.name for sitter in self.sitters]

    @property
    def against_bots(self) -> bool:
        """Whether every other seat is a bot that we run, so that a hint wrongs nobody."""
        me = self.view.seat if self.view else None
        others = [sitter for seat, sitter in enumerate(self.sitters) if seat != me]
        return me is not None and all(sitter.runner == me for sitter in others)


@dataclass(frozen=True, slots=True)
class Said:
    name: str
    text: str


@dataclass(frozen=True, slots=True)
class Notice:
    """Something to tell the player in passing, such as that discovery is not working."""

    text: str


@dataclass(frozen=True, slots=True)
class Closed:
    """The last update. A `problem` says why we could not go on, and what to do."""

    problem: str | None = None


Update = InLobby | AtTable | Said | Notice | Closed


class Session(Protocol):
    """A client's handle on a table. Any thread may call it, and only `leave` blocks."""

    @property
    def updates(self) -> SimpleQueue[Update]: ...

    def play(self, prompt: Prompt, move: Move) -> None:
        """Answer a prompt with a move that passed `View.check`. A stale answer is dropped."""

    def say(self, text: str) -> None:
        """Chat. The line comes back as `Said`. Spectators only listen."""

    def add_bot(self, level: str) -> None:
        """This and the next three are for the host, in the lobby."""

    def remove(self, seat: int) -> None: ...

    def swap_seats(self, one: int, other: int) -> None:
        """Either may be empty. The host keeps seat 0."""

    def set_timer(self, seconds: int) -> None: ...

    def rematch(self) -> None:
        """Once `finished`: play the same people again. Updates go on, from `InLobby`."""

    def leave(self) -> None:
        """Say goodbye and stop, within a few seconds. `Closed` follows."""
