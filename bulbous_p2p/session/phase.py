"""A stage in a session's life, such as the lobby or the game, and what the stages share."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from queue import SimpleQueue

from bulbous_p2p.engine.contract import Move
from bulbous_p2p.net.access import AccessKey
from bulbous_p2p.net.messages import Message, Roster
from bulbous_p2p.session.network import Network
from bulbous_p2p.session.options import SeatOptions
from bulbous_p2p.session.updates import USUAL_LEVEL, InLobby, Notice, Prompt, SeatInfo, Update
from bulbous_p2p.store.home import KnownPlayers
from bulbous_p2p.table.charter import Player


class Phase:
    """Runs on the session's thread. What a phase has no use for, it ignores."""

    def begin(self, now: float) -> None:
        pass

    def receive(self, key: bytes, message: Message, now: float) -> None:
        pass

    def each_second(self, now: float) -> None:
        pass

    def proceed(self, now: float) -> float | None:
        """Called after anything has happened. Returns when to be called again, if at all."""
        return None

    def play(self, prompt: Prompt, move: Move) -> None:
        pass

    def say(self, text: str) -> None:
        pass

    def rematch(self) -> None:
        pass

    def leave(self, now: float) -> None:
        """Say goodbye. The session ends once `is_done`."""

    def is_done(self, now: float) -> bool:
        return True

    def close(self) -> None:
        pass


@dataclass
class SessionContext:
    """What lasts through a session, from phase to phase. Games against bots have no network."""

    me: SeatOptions
    network: Network | None
    access_key: AccessKey | None = None
    code: str | None = field(default=None, repr=False)
    level: str = USUAL_LEVEL
    updates: SimpleQueue[Update] = field(default_factory=SimpleQueue)
    known: KnownPlayers = field(default_factory=KnownPlayers)
    false_starts: int = 0
    next_phase: Callable[[], Phase] | None = None
    """Set by a phase that has ended."""

    def send(self, key: bytes, message: Message) -> None:
        if self.network:
            self.network.send(key, message)

    def tell(self, text: str) -> None:
        self.updates.put(Notice(text))

    def occupant(self, player: Player, is_me: bool) -> SeatInfo:
        is_stranger = not is_me and player.runner is None
        new_key = is_stranger and self.known.has_new_key(player.name, player.identity.raw)
        return SeatInfo(player.name, player.runner, new_key)

    def in_lobby(self, roster: Roster, me: int | None) -> InLobby:
        players = enumerate(roster.players)
        seats = tuple(self.occupant(it, seat == me) if it else None for seat, it in players)
        return InLobby(roster.name, roster.setup, roster.timer, seats, me, hosting=me == 0)
