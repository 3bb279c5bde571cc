"""How long the open step has waited, and what a seat's own client does when its time runs out."""

from typing import Any

from bulbous_p2p.engine.contract import Decide, Move, View

WARNING = 10.0
"""Seconds before the end at which the player is warned, or half of a shorter clock."""


class TurnClock:
    def __init__(self, seconds: int) -> None:
        self.seconds = seconds
        self.started = 0.0
        self._turn: object = None
        self._warned = False

    def follow(self, turn: object, now: float) -> None:
        """It starts again whenever `turn` differs from the last."""
        if turn != self._turn:
            self._turn, self.started, self._warned = turn, now, False

    @property
    def ends(self) -> float | None:
        return self.started + self.seconds if self.seconds else None

    @property
    def due(self) -> float | None:
        """When to warn, or once that is done, when to move."""
        if self.ends is None or self._warned:
            return self.ends
        return self.ends - min(WARNING, self.seconds / 2)

    def warns(self, now: float) -> bool:
        """True once for each turn."""
        is_time = not self._warned and self.due is not None and now >= self.due
        self._warned |= is_time
        return is_time


def harmless_move(view: View[Any]) -> Move:
    """It declines or passes where it can, and otherwise makes the first legal move."""
    need, moves = view.state.need, view.moves()
    assert isinstance(need, Decide)
    return need.lapse or next((move for move in moves if move.verb == "pass"), moves[0])
