"""All that passes between a client and a running table.

Every update is a snapshot that no other thread touches. Names and chat are already cleaned of
control characters, but they are other people's text: show them as text, never as markup.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal

from bulbous_p2p.engine.contract import Decide, Setup, State, View
from bulbous_p2p.net.running_score import RunningScore
from bulbous_p2p.session.room import InRoom
from bulbous_p2p.table.offences import CheckCounts, Offence

USUAL_LEVEL = "steady"

Presence = Literal["here", "left", "no signal"]
Choice = Literal["wait", "bot", "person"]


@dataclass(frozen=True, slots=True)
class SeatInfo:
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
class AudienceInfo:
    """What concerns the spectators of a table."""

    may_chat: bool = True
    queue: tuple[str, ...] = ()
    """Who waits for a seat in the next game, the first first."""
    queued: bool = False
    """We do."""
    is_ours: bool = False
    """We are the host, or the lowest seat that is here, and so can turn their chat off."""


@dataclass(frozen=True, slots=True)
class InLobby:
    """The table is filling. `seats` has None for an empty seat; the host is first."""

    table_name: str
    setup: Setup
    timer: int
    """Seconds for a timed decision, or 0 for no limit."""
    seats: tuple[SeatInfo | None, ...]
    me: int | None
    hosting: bool
    addresses: tuple[str, ...] = ()
    """What friends type after `bulbous join`."""
    code: str | None = None
    level: str = USUAL_LEVEL
    """Of the bots that the host asked for, and so of one that is added."""
    protocol: int = 1
    clock: int = 0
    """Seconds for each decision, or 0 for no limit."""
    behind: tuple[int, ...] = ()
    """The seats whose older software keeps the table from the newest protocol or rules."""
    kept: Mapping[int, str] = field(default_factory=dict)
    """For whom each of these empty seats is kept."""
    score: RunningScore = field(default_factory=RunningScore)
    held: bool = False
    """The host keeps the game from starting."""
    starts_in: int = 0
    """The seconds that the countdown has left, or 0 if there is none."""
    audience: AudienceInfo | None = None


@dataclass(frozen=True, slots=True)
class Prompt:
    """Our seat must decide. If there are `seconds`, the client then plays the need's `lapse`."""

    step: int
    seconds: int | None = None


@dataclass(frozen=True, slots=True)
class Poll:
    """Those who stay say what to do with vacant seats. It takes all of them to replace one."""

    vacant: Mapping[int, str]
    """By seat: resigned, convicted, away, clock, or stand-in if a person asks for a bot's."""
    choices: Mapping[int, Choice | None]
    """Of each computer that stays, by its seat. A person's is `wait` until they choose."""
    may_vote: bool
    replacements: int
    """How many the game has had. Each tells the others a little more about our hand."""
    asking: tuple[str, ...] = ()
    """The people who want a seat."""

    @property
    def is_request(self) -> bool:
        """Nobody is missing: a person asks for the seat of a bot that stands in."""
        return set(self.vacant.values()) == {"stand-in"}

    @property
    def is_open(self) -> bool:
        """Whether the lowest vacant seat goes to the first person who asks."""
        return set(self.choices.values()) == {"person"}


@dataclass(frozen=True, slots=True)
class Newcomer:
    """Took the seat of `before`. `event` is the index of its `SeatReplaced` in the log."""

    seat: int
    name: str
    before: str
    reason: str
    event: int


@dataclass(frozen=True, slots=True)
class AtTable:
    """The game as it stands. One follows each change; what is new is at the end of `state.log`."""

    table_name: str
    state: State
    view: View[State] | None
    """Of the same `state`. A spectator has none."""
    seats: tuple[SeatInfo, ...]
    waiting_for: tuple[int, ...]
    prompt: Prompt | None = None
    words: tuple[str, ...] = ()
    """The table words, to compare aloud. Empty until the opening toss is made."""
    checked: CheckCounts = CheckCounts()  # noqa: RUF009 (it is frozen)
    offence: Offence | None = None
    transcript: Path | None = None
    finished: bool = False
    """The game ended or an offence stopped it, and the wait for closing entries is over.

    With no `offence` the transcript is then valid. Hands can be opened unless we are still
    `waiting_for` a seat's seed.
    """
    plays_on: bool = False
    """Protocol 2: a seat can resign, be nudged and be replaced."""
    date: datetime | None = None
    clock: int = 0
    """Seconds for each decision, or 0. When ours run out, the session makes a harmless move."""
    clock_ends: float | None = None
    """Of the open decision, by `time.monotonic`."""
    resigned: tuple[int, ...] = ()
    poll: Poll | None = None
    newcomers: tuple[Newcomer, ...] = ()
    rated: bool = True
    was_replaced: bool = False
    """The others have gone on without us. We watch, and can ask for a seat."""
    gave_up_seat: bool = False
    """We were replaced because we had resigned."""
    is_redealing: bool = False
    """A seat is changing hands, so the game's decision is not yet anyone's to make."""
    can_take_seat: bool = False
    """`TakeSeat` has a chance: a seat is open, or a bot stands in for someone."""
    asking_for_seat: bool = False
    bot_plays: bool = False
    """A bot plays our seat."""
    in_tournament: bool = False
    """There is then no rematch, and a room to go back to."""
    offline: bool = False
    """No other computer can sit here or watch, so nobody sees how long a move takes."""
    score: RunningScore = field(default_factory=RunningScore)
    """Of the games played here in a row. It has this one once it is `finished`."""
    audience: AudienceInfo | None = None
    """None where spectators can neither chat nor queue, as in a tournament."""

    @property
    def names(self) -> list[str]:
        return [occupant.name for occupant in self.seats]

    @property
    def deciders(self) -> tuple[int, ...]:
        """The seats that the open step asks for a choice. Other steps need only computers."""
        need = self.state.need
        return need.seats if isinstance(need, Decide) and not self.is_redealing else ()

    @property
    def against_bots(self) -> bool:
        """Whether every other seat is a bot that we run, so that a hint wrongs nobody."""
        me = self.view.seat if self.view else None
        others = [occupant for seat, occupant in enumerate(self.seats) if seat != me]
        return me is not None and all(occupant.runner == me for occupant in others)


@dataclass(frozen=True, slots=True)
class Said:
    name: str
    text: str
    by_spectator: bool = False
    """A spectator may give any name, so its lines must be marked."""


@dataclass(frozen=True, slots=True)
class Nudged:
    """Someone is waiting for our move."""

    name: str


@dataclass(frozen=True, slots=True)
class Notice:
    """Something to tell the player in passing, such as that discovery is not working."""

    text: str
    urges_move: bool = False
    """The turn clock is running out. It is stale once the player has moved."""


@dataclass(frozen=True, slots=True)
class Closed:
    """The last update. A `problem` says why we could not go on, and what to do."""

    problem: str | None = None


Update = InRoom | InLobby | AtTable | Said | Nudged | Notice | Closed
