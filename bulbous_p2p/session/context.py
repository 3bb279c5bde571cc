"""What lasts through a session, from phase to phase, and all that it takes from the computer."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from bulbous_p2p.net.access import AccessKey
from bulbous_p2p.net.messages import Offer, Roster
from bulbous_p2p.net.network import Network
from bulbous_p2p.net.running_score import RunningScore
from bulbous_p2p.session.audience import Audience
from bulbous_p2p.session.options import SeatOptions
from bulbous_p2p.session.updates import USUAL_LEVEL, InLobby, Notice, SeatInfo, Update
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.store.home import Identity, KnownPlayers
from bulbous_p2p.table.charter import Credentials, Player

Worker = Callable[[Callable[[], Any]], Future[Any]]
"""Starts slow work elsewhere, and sees to it that the session advances when that is done."""


@dataclass
class SessionContext:
    me: SeatOptions
    identity: Identity
    network: Network
    disk: Disk
    rng: Random
    """Keys and seeds are drawn from it, so outside a simulation it is the system's."""
    wall_clock: Callable[[], float]
    """Seconds since 1970. Timeouts use the `now` that each call is given."""
    worker: Worker
    publish: Callable[[Update], None]
    access_key: AccessKey | None = None
    code: str | None = field(default=None, repr=False)
    level: str = USUAL_LEVEL
    protocol: int | None = None
    """The one that our lobbies insist on."""
    wants_seat: bool = False
    """We watch a running game, and ask for a seat in it."""
    false_starts: int = 0
    score: RunningScore = field(default_factory=RunningScore)

    def __post_init__(self) -> None:
        self.known = KnownPlayers(self.disk)
        self.audience = Audience(self.network, self.publish)

    @property
    def salt(self) -> bytes | None:
        return self.access_key.salt if self.access_key else None

    def tell(self, text: str) -> None:
        self.publish(Notice(text))

    def credentials(self, identity: bytes, is_bot: bool = False) -> Credentials:
        """Fresh for one table. A rematch keeps its links, and so its transport key."""
        transport = self.rng.randbytes(32) if is_bot else self.network.secret
        return Credentials(identity, transport, self.rng.randbytes(32), self.rng.randbytes(32))

    def seat_info(self, player: Player, is_me: bool) -> SeatInfo:
        is_stranger = not is_me and player.runner is None
        new_key = is_stranger and self.known.has_new_key(player.name, player.identity.raw)
        return SeatInfo(player.name, player.runner, new_key)

    def in_lobby(self, roster: Roster, me: int | None, hosting: bool) -> InLobby:
        players = enumerate(roster.players)
        seats = tuple(self.seat_info(it, seat == me) if it else None for seat, it in players)
        lobby = InLobby(roster.name, roster.setup, roster.timer, seats, me, hosting)
        lobby = replace(lobby, score=self.score, audience=self.audience.info())
        if not isinstance(roster, Offer):
            return replace(lobby, behind=(0,))
        empty = [seat for seat, it in enumerate(seats) if it is None]
        return replace(
            lobby,
            protocol=roster.protocol,
            clock=roster.clock,
            behind=tuple(seat for seat in roster.behind if seat < len(seats)),
            kept={it.seat: it.name for it in roster.kept if it.seat in empty},
            held=roster.held,
            starts_in=roster.starts_in,
        )
