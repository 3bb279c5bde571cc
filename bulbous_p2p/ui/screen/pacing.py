"""Updates arrive faster than a person reads. This shows their events one at a time."""

from collections import deque
from typing import Any

from bulbous_p2p.engine.contract import Event, SeatReplaced
from bulbous_p2p.session.updates import AtTable
from bulbous_p2p.ui.screen.board import BEAT, MOMENT, Board

LAGGING, FAR_BEHIND = 30, 80
"""With more events to show than the first, pauses halve. Past the second, as after a lost link,
the present matters more."""


class Pacer:
    """`shown` is the update on the screen, and `log` the events told so far. It keeps no clock."""

    def __init__(self, first: AtTable, board: Board[Any]) -> None:
        self.shown = self.latest = first
        self.log = list(first.state.log)
        self._board = board
        self._queue: deque[AtTable] = deque()
        self._until = 0.0
        self.holding = False
        self.suspense = 0
        self.stretch = 1.0
        """Every pause is this many times its usual length."""

    @property
    def behind(self) -> bool:
        """Whether there is more to show, or a moment is still being held."""
        return self.holding or bool(self._queue)

    def add(self, update: AtTable) -> None:
        self.latest = update
        self._queue.append(update)
        if not 0 <= len(update.state.log) - len(self.log) <= FAR_BEHIND:
            self.shown, self.log = update, list(update.state.log)
            self.holding, self.suspense = False, 0
            self._queue.clear()

    def advance(self, now: float) -> float | None:
        """Show all that is due, and return the seconds until more will be."""
        while self.behind:
            if now < self._until and (self.holding or self._next_event()):
                return self._until - now
            if self.suspense:
                self._hold(now, self.suspense - 1)
                continue
            self.holding = False
            if self._queue:
                self._step(now)
        return None

    def skip(self, now: float) -> None:
        """Hurry on to the next moment that is worth holding, or else to the present."""
        if self.suspense:
            self._hold(now, 0)
            return
        self.holding, self._until = False, now
        while self._queue and not self.holding:
            self._step(now)

    def _next_event(self) -> Event | None:
        log = self._queue[0].state.log
        return log[len(self.log)] if len(log) > len(self.log) else None

    def _step(self, now: float) -> None:
        if event := self._next_event():
            self.log.append(event)
            self._hold(now, self._board.suspense(event))
        if not self._next_event():
            self.shown = self._queue.popleft()

    def _hold(self, now: float, suspense: int) -> None:
        event = self.log[-1]
        pause = 3 * MOMENT if isinstance(event, SeatReplaced) else self._board.pause(event)
        self.suspense, self.holding = suspense, pause >= MOMENT
        lagging = len(self.latest.state.log) - len(self.log) > LAGGING
        self._until = now + self.stretch / (1 + lagging) * (BEAT if suspense else pause)
