"""A stage in a session's life, such as the lobby or the game, and the ways in which one ends."""

from collections.abc import Sequence
from dataclasses import dataclass

from bulbous_p2p.net.messages import Message, Start
from bulbous_p2p.session.audience import Company
from bulbous_p2p.session.commands import Command
from bulbous_p2p.table.charter import Charter, Credentials


@dataclass(frozen=True, slots=True)
class Agreed:
    """A lobby has its charter. `own` holds our seat and then our bots, and a spectator has none."""

    charter: Charter
    start: Start
    own: Sequence[Credentials] = ()
    levels: Sequence[str] = ()
    source: bytes | None = None
    """The transport key that gave a spectator the charter. It may be a newcomer's."""


@dataclass(frozen=True, slots=True)
class RematchAsked:
    """`host` is the seat that opens the next lobby."""

    host: int


@dataclass(frozen=True, slots=True)
class FalseStart:
    """A guest left while the charter was on its way, so this table can never be played."""

    leaver: int | None = None


@dataclass(frozen=True, slots=True)
class Refused:
    """A lobby will not have us. `reason` is that of a `TurnedAway`."""

    reason: str


@dataclass(frozen=True, slots=True)
class Seated:
    """Every stayer has consented to a continuation with us as a newcomer."""

    charter: Charter
    own: Credentials


Outcome = Seated | Agreed | RematchAsked | FalseStart | Refused


class Phase:
    """A method that returns an outcome ends the phase. What a phase has no use for, it ignores."""

    due: float | None = None
    """When it wants to `proceed` again, if that is before anything else happens."""

    def begin(self, now: float) -> None:
        pass

    def receive(self, key: bytes, message: Message, now: float) -> Outcome | None:
        return None

    def obey(self, command: Command, now: float) -> Outcome | None:
        return None

    def each_second(self, now: float) -> Outcome | None:
        return None

    def proceed(self, now: float) -> Outcome | None:
        """Called after anything has happened."""
        return None

    def company(self) -> Company | None:
        """Who is here, if spectators can chat and queue."""
        return None

    def why_no_chat(self) -> str | None:
        return None

    def say(self, line: str) -> None:
        """Send a line of chat, unless `why_no_chat`."""

    def leave(self, now: float) -> None:
        """Say goodbye. The session ends once `is_done`."""

    def is_done(self, now: float) -> bool:
        return True

    def close(self) -> None:
        pass
