"""What a game's evaluator offers: who is likely to win, and what each move is worth.

It is optional. A game has one if its part `bots` has a function `make_evaluator()`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, inf, sqrt
from typing import Any, NamedTuple, Protocol, runtime_checkable

from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Move, View


@dataclass(frozen=True, slots=True)
class Outlook:
    """How a game is expected to end, by seat, among players of equal skill."""

    win_chance: tuple[float, ...]
    """A shared win is split. Partners each have their team's chance."""
    points: tuple[float, ...]
    """The final totals."""


class Mean(NamedTuple):
    value: float
    error: float
    """The standard error. It covers the luck of the sample, and not the evaluator's own bias."""


def mean_of(samples: Sequence[float]) -> Mean:
    count = len(samples)
    mean = fsum(samples) / count
    squares = fsum((sample - mean) ** 2 for sample in samples)
    return Mean(mean, sqrt(squares / (count - 1) / count) if count > 1 else inf)


class Gain(NamedTuple):
    """How much better one move is than another."""

    win_chance: Mean
    lead: Mean


@dataclass(frozen=True, slots=True)
class Estimate:
    """What one move led to for its player, in each sampled deal of the hidden cards."""

    move: Move
    win_chances: tuple[float, ...]
    leads: tuple[float, ...]
    """The side's expected final points, less the mean of the other sides'."""
    takers: tuple[int | None, ...]
    """The seat that won the trick which was played out, if there was one and anybody did."""

    @property
    def win_chance(self) -> Mean:
        return mean_of(self.win_chances)

    @property
    def lead(self) -> Mean:
        return mean_of(self.leads)

    def gain_over(self, other: "Estimate") -> Gain:
        """Deal by deal, so that most of the luck cancels. Both must answer one `Question`."""
        return Gain(
            mean_of([a - b for a, b in zip(self.win_chances, other.win_chances, strict=True)]),
            mean_of([a - b for a, b in zip(self.leads, other.leads, strict=True)]),
        )


class Question(NamedTuple):
    """Some legal moves of a seat that must decide. The view's state must not change meanwhile."""

    view: View[Any]
    moves: Sequence[Move]


class Evaluator(Protocol):
    def outlooks(self, states: Sequence[Any], /) -> list[Outlook]:
        """One for each public state, at any moment from before the first toss to the end."""


@runtime_checkable
class MoveEvaluator(Evaluator, Protocol):
    """An evaluator that can also weigh moves. It uses nothing that the view does not know."""

    def candidates(self, view: View[Any], count: int, /) -> list[Move]:
        """Up to `count` different moves that are worth weighing, the likeliest best first."""

    def estimate(
        self, questions: Sequence[Question], /, *, deals: int, seed: int
    ) -> list[list[Estimate]]:
        """An estimate for each move of each question. Ask many at once, which is faster.

        A question's deals depend on its view and the seed alone. The best of several estimates
        is too high, so confirm it under another seed.
        """


def evaluator_for(game: str) -> Evaluator | None:
    make = getattr(registry.part(game, "bots"), "make_evaluator", None)
    return make() if make else None
