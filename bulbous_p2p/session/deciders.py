"""The decisions that no person is asked for: bots', forced ones, and a move that was prepared."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from math import ceil

from bulbous_p2p.bots.registry import ALL_LEVELS, Bot, make_bot, thinking_time
from bulbous_p2p.engine.contract import Decide, Move
from bulbous_p2p.i18n import _
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.updates import USUAL_LEVEL
from bulbous_p2p.table.peer import Peer
from bulbous_p2p.table.seat import Seat


@dataclass(slots=True)
class _Choice:
    move: Move | Future[Move]
    asked: float
    period: float
    due: float | None = None
    """Set by the first reading of the clock after the thinking."""


class Deciders:
    """Bots think on a worker. Each move waits for a deadline, so that its speed tells nothing.

    The deadline is one period after the bot was asked, or as many whole periods as it needed.
    The period is the player's pause, and on a network at least the bot's thinking time.
    """

    def __init__(
        self, context: SessionContext, peer: Peer, levels: Mapping[int, str], prepared: Move | None
    ) -> None:
        self._context, self._peer, self._prepared = context, peer, prepared
        self._game = peer.referee.charter.setup.game
        self._levels: dict[int, str] = {}
        self._bots: dict[int, Bot] = {}
        for seat, level in levels.items():
            self.hand_over(seat, level)
        self._warned = not context.network.is_online
        self._chosen: dict[tuple[bytes, int], _Choice] = {}  # by head and seat

    def hand_over(self, seat: int, level: str | None) -> None:
        """Have a bot play a seat of ours or, with no level, stop it. Raises `Problem`."""
        if level:
            self._bots[seat], self._levels[seat] = (
                make_bot(level, self._game, self._context.rng),
                level,
            )
        else:
            self._bots.pop(seat, None)

    def has_bot(self, seat: Seat) -> bool:
        return seat.number in self._bots

    def is_automatic(self, seat: Seat) -> bool:
        if not self.has_bot(seat) and seat.number in self._peer.stand_ins():
            self.hand_over(seat.number, USUAL_LEVEL)
        return seat.number in self._bots or self._ready_move(seat) is not None

    def proceed(self, now: float) -> float | None:
        """Make at most one move, so that the caller can listen between. Returns when to go on."""
        head = self._peer.referee.state.head
        seats = {(head, it.number): it for it in self._peer.deciders() if self.is_automatic(it)}
        self._chosen = {turn: it for turn, it in self._chosen.items() if turn in seats}
        if new := [seat for turn, seat in seats.items() if turn not in self._chosen]:
            self._choose(head, new, now)
            return now
        deadlines = []
        for turn, choice in self._chosen.items():
            if isinstance(choice.move, Future):
                if not choice.move.done():
                    continue
                choice.move = choice.move.result()
            deadlines.append(due := self._deadline(choice, turn[1], now))
            if due <= now:
                self._peer.play(seats[turn], choice.move)
                return now
        return min(deadlines, default=None)

    def _choose(self, head: bytes, seats: Sequence[Seat], now: float) -> None:
        """Bots that are asked together think in turn, so each waits for the time of them all."""
        context, ready = self._context, [self._ready_move(seat) for seat in seats]
        levels = [self._levels[it.number] for it in seats if it.number in self._levels]
        thinking = sum(thinking_time(it, self._game) for it in levels) * context.network.is_online
        period = 0.0 if all(ready) else max(context.me.bot_pause, thinking)
        for seat, move in zip(seats, ready, strict=True):
            self._chosen[head, seat.number] = _Choice(move or self._think(seat), now, period)

    def _think(self, seat: Seat) -> Future[Move]:
        view = seat.view(self._peer.referee.state.game.copy())
        return self._context.worker(partial(self._bots[seat.number].choose, view))

    def _deadline(self, choice: _Choice, seat: int, now: float) -> float:
        if choice.due is None:
            periods = max(1, ceil((now - choice.asked) / choice.period)) if choice.period else 0
            choice.due = choice.asked + periods * choice.period
            if (
                periods > 1
                and self._levels.get(seat) not in (*ALL_LEVELS, None)
                and not self._warned
            ):
                self._warned = True
                text = _(
                    "Your bot thought for longer than its pause, which the others can notice. "
                    "To hide how long it thinks, give --pace {seconds} or more."
                )
                self._context.tell(text.format(seconds=ceil(2 * (now - choice.asked))))
        return choice.due

    def _ready_move(self, seat: Seat) -> Move | None:
        game, move = self._peer.referee.state.game, self._prepared
        assert isinstance(game.need, Decide)
        if move and seat is self._peer.seats[0] and game.need.topic == move.verb:
            return move
        return game.forced(seat.number)
