"""The decisions that no person is asked for: bots', forced ones, and a kit brought ready."""

from collections.abc import Mapping
from random import SystemRandom

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.games.contract import Decide, Move
from bulbous_p2p.table.peer import Peer
from bulbous_p2p.table.seat import Seat


class Deciders:
    """A bot's pause starts before it thinks, so that its speed says nothing about its hand."""

    def __init__(
        self, peer: Peer, levels: Mapping[int, str], pause: float, kit: Move | None
    ) -> None:
        game = peer.referee.charter.setup.game
        self._peer, self._pause, self._kit = peer, pause, kit
        self._bots = {seat: make_bot(level, game, SystemRandom()) for seat, level in levels.items()}
        self._chosen: dict[int, tuple[float, Move]] = {}

    def is_automatic(self, seat: Seat) -> bool:
        return seat.number in self._bots or self._ready_move(seat) is not None

    def proceed(self, now: float) -> float | None:
        """Make at most one move, so that the caller can listen between. Returns when to go on."""
        seats = [seat for seat in self._peer.deciders() if self.is_automatic(seat)]
        self._chosen = {
            seat.number: self._chosen.get(seat.number) or self._choose(seat, now) for seat in seats
        }
        for seat in seats:
            due, move = self._chosen[seat.number]
            if due <= now:
                del self._chosen[seat.number]
                self._peer.play(seat, move)
                return now
        return min((due for due, _move in self._chosen.values()), default=None)

    def _choose(self, seat: Seat, now: float) -> tuple[float, Move]:
        if move := self._ready_move(seat):
            return now, move
        view = seat.view(self._peer.referee.position.state.copy())  # a user's bot may alter it
        return now + self._pause, self._bots[seat.number].choose(view)

    def _ready_move(self, seat: Seat) -> Move | None:
        state = self._peer.referee.position.state
        assert isinstance(state.need, Decide)
        if self._kit and seat is self._peer.seats[0] and state.need.topic == self._kit.verb:
            return self._kit
        return state.forced(seat.number)
