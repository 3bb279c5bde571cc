"""Finds the moves that cost a seat something, judged only on what that seat knew.

The best of several noisy estimates overstates a cost about threefold. So two passes only pick
suspects, and the cost comes from a third, on deals that had no part in the picking.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import fsum

from bulbous_p2p.bots.evaluation import Estimate, Gain, MoveEvaluator, Question
from bulbous_p2p.coach.advisers import adviser_for, move_evaluator_for
from bulbous_p2p.coach.past_game import Decision, PastGame
from bulbous_p2p.engine.contract import Move

LEAST_CHANCE, LEAST_POINTS = 0.015, 0.75
"""Smaller differences are within the evaluator's own error."""
STANDARD_ERRORS = 2.5
CHANCE_PER_POINT = 0.005
"""Enough to rank the moves of a decided game, where every chance to win is the same."""
_BATCH = 8


@dataclass(frozen=True, slots=True)
class Pass:
    decisions: int | None
    """How many of the most suspect it looks at. None is all."""
    rivals: int
    """The moves that it weighs against the one that was played."""
    deals: int


PASSES = (Pass(None, 3, 10), Pass(12, 2, 40), Pass(5, 1, 160))

Progress = Callable[[float], None]
"""Hears what share of the work is done. It may raise, to stop the work."""


@dataclass(frozen=True, slots=True)
class Mistake:
    decision: Decision
    played: Estimate
    better: Estimate

    @property
    def gain(self) -> Gain:
        return self.better.gain_over(self.played)

    @property
    def cost(self) -> float:
        """In chance to win, to the whole percent: the estimate is no finer than that."""
        return max(0.0, round(self.gain.win_chance.value, 2))

    @property
    def points(self) -> float:
        return self.gain.lead.value


@dataclass(frozen=True, slots=True)
class SeatReview:
    mistakes: list[Mistake]
    """The costliest first."""
    points_lost: float
    """Over all its moves, the small slips included."""
    judged: int
    hidden: int
    """The moves that were made with cards which nobody ever saw."""


def merit(estimate: Estimate) -> float:
    return estimate.win_chance.value + CHANCE_PER_POINT * estimate.lead.value


def is_clear(gain: Gain) -> bool:
    """Whether a move is better beyond the luck of the sample, in chance or else in points."""
    chance, lead = gain
    if chance.value >= max(LEAST_CHANCE, STANDARD_ERRORS * chance.error):
        return True
    return chance.value >= 0 and lead.value >= max(LEAST_POINTS, STANDARD_ERRORS * lead.error)


def review_seat(
    game: PastGame, seat: int, progress: Progress = lambda share: None, seed: int = 0
) -> SeatReview | None:
    """None if the game has no evaluator of moves. One seed always gives one answer."""
    evaluator = move_evaluator_for(game.setup.game)
    if evaluator is None:
        return None
    seated = game.seated_at(seat)
    own = [it for it in game.decisions if it.view.seat == seat and it.count >= seated]
    decisions = [it for it in own if it.can_be_judged]
    suspects = [(it, rivals) for it in decisions if (rivals := _rivals(evaluator, it))]
    weighed: list[tuple[Decision, list[Estimate]]] = []
    lost = 0.0
    for number, step in enumerate(PASSES):
        weighed, suspects = [], suspects[: step.decisions]
        for start in range(0, len(suspects), _BATCH):
            progress((number + start / len(suspects)) / len(PASSES))
            batch = suspects[start : start + _BATCH]
            questions = [Question(it.view, [it.move, *rest[: step.rivals]]) for it, rest in batch]
            found = evaluator.estimate(
                questions, deals=step.deals, seed=len(PASSES) * seed + number
            )
            for (decision, _rest), (played, *others) in zip(batch, found, strict=True):
                lost += _points_lost([played, *others]) if number == 0 else 0
                weighed.append((decision, [played, *sorted(others, key=merit, reverse=True)]))
        weighed.sort(key=lambda it: merit(it[1][0]) - merit(it[1][1]))
        suspects = [(it, [other.move for other in found[1:]]) for it, found in weighed]
    mistakes = [Mistake(decision, *found[:2]) for decision, found in weighed]
    mistakes = [it for it in mistakes if is_clear(it.gain)]
    mistakes.sort(key=lambda it: (-it.cost, -it.points))
    hidden = sum(it.is_hidden for it in own)
    return SeatReview(mistakes, lost, len(decisions), hidden)


def _rivals(evaluator: MoveEvaluator, decision: Decision) -> list[Move]:
    view, adviser = decision.view, adviser_for(decision.view.state.setup.game)
    candidates = evaluator.candidates(view, PASSES[0].rivals + 1)
    return [it for it in candidates if not adviser.are_equal(view, it, decision.move)]


def _points_lost(estimates: Sequence[Estimate]) -> float:
    """Against the first. Each deal is scored with the move that the other deals would pick."""
    totals = [fsum(it.leads) for it in estimates]
    losses = []
    for leads in zip(*(it.leads for it in estimates), strict=True):
        picked = max(range(len(leads)), key=lambda move: totals[move] - leads[move])
        losses.append(leads[picked] - leads[0])
    return fsum(losses) / len(losses)
