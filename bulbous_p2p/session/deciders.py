"""The decisions that no person is asked for: bots', forced ones, and a move that was prepared."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from random import SystemRandom

from bulbous_p2p.bots.registry import LEVELS, make_bot, thinking_time
from bulbous_p2p.engine.contract import Decide, Move
from bulbous_p2p.i18n import _
from bulbous_p2p.table.peer import Peer
from bulbous_p2p.table.seat import Seat

_TIMER_STEP = 0.001
"""A wait is rounded up to this, so one that ran to the deadline would show when it had begun."""


@dataclass(slots=True)
class _Choice:
    move: Move
    asked: float
    period: float
    due: float | None = None
    """Set by the first reading of the clock after the thinking."""


class Deciders:
    """Holds a bot's move until a deadline, so that its speed says nothing about its hand.

    The deadline is one period after the bot was asked, or as many whole periods as it needed.
    The period is `pause`. If the table can be `observed` from another computer, it is at least
    the bot's thinking time.
    """

    def __init__(
        self,
        peer: Peer,
        levels: Mapping[int, str],
        pause: float,
        prepared: Move | None,
        observed: bool,
        tell: Callable[[str], None],
    ) -> None:
        game = peer.referee.charter.setup.game
        self._peer, self._pause, self._prepared, self._tell = peer, pause, prepared, tell
        self._bots = {seat: make_bot(level, game, SystemRandom()) for seat, level in levels.items()}
        hidden = levels if observed else {}
        self._thinking_times = {seat: thinking_time(level, game) for seat, level in hidden.items()}
        self._to_warn = {seat for seat, level in hidden.items() if level not in LEVELS}
        self._chosen: dict[int, _Choice] = {}

    def is_automatic(self, seat: Seat) -> bool:
        return seat.number in self._bots or self._ready_move(seat) is not None

    def proceed(self, now: float) -> float | None:
        """Make at most one move, so that the caller can listen between. Returns when to go on."""
        seats = [seat for seat in self._peer.deciders() if self.is_automatic(seat)]
        known = [seat.number for seat in seats if seat.number in self._chosen]
        self._chosen = {number: self._chosen[number] for number in known}
        if new := [seat for seat in seats if seat.number not in known]:
            self._choose(new, now)
            return now  # the thinking has left this reading of the clock behind
        deadlines = [self._deadline(seat.number, now) for seat in seats]
        for seat, due in zip(seats, deadlines, strict=True):
            if due <= now:
                self._peer.play(seat, self._chosen.pop(seat.number).move)
                return now
        return min(deadlines) - _TIMER_STEP if deadlines else None

    def _choose(self, seats: Sequence[Seat], now: float) -> None:
        """Bots that are asked together think in turn, so each waits for the time of them all."""
        thinking = sum(self._thinking_times.get(seat.number, 0.0) for seat in seats)
        ready = [self._ready_move(seat) for seat in seats]
        period = 0.0 if all(ready) else max(self._pause, thinking)
        for seat, move in zip(seats, ready, strict=True):
            self._chosen[seat.number] = _Choice(move or self._think(seat), now, period)

    def _think(self, seat: Seat) -> Move:
        view = seat.view(self._peer.referee.state.game.copy())  # a user's bot may alter it
        return self._bots[seat.number].choose(view)

    def _deadline(self, seat: int, now: float) -> float:
        choice = self._chosen[seat]
        if choice.due is None:
            periods = max(1, ceil((now - choice.asked) / choice.period)) if choice.period else 0
            choice.due = choice.asked + periods * choice.period
            if periods > 1 and seat in self._to_warn:
                self._to_warn.clear()
                text = _(
                    "Your bot thought for longer than its pause, which the others can notice. "
                    "To hide how long it thinks, give --pace {seconds} or more."
                )
                self._tell(text.format(seconds=ceil(2 * (now - choice.asked))))
        return choice.due

    def _ready_move(self, seat: Seat) -> Move | None:
        state = self._peer.referee.state.game
        assert isinstance(state.need, Decide)
        if (
            self._prepared
            and seat is self._peer.seats[0]
            and state.need.topic == self._prepared.verb
        ):
            return self._prepared
        return state.forced(seat.number)
