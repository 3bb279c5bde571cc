"""The evaluator of Bulbous: it plays moves out in sampled deals, and scores where they lead."""

from collections.abc import Sequence

import numpy as np

from bulbous_p2p.bots.evaluation import Estimate, Outlook, Question
from bulbous_p2p.engine.contract import Move, View
from bulbous_p2p.games.bulbous.bots import network, value
from bulbous_p2p.games.bulbous.bots.counting import Counter
from bulbous_p2p.games.bulbous.bots.options import move_from, options, put_first
from bulbous_p2p.games.bulbous.bots.position import Decision
from bulbous_p2p.games.bulbous.bots.rollout import Rollout, play_out
from bulbous_p2p.games.bulbous.bots.sampling import Guess, guesses
from bulbous_p2p.games.bulbous.state import Bulbous

_BATCH = 400
"""Rollouts that are played in step. More would be no faster, and take more memory."""


class BulbousEvaluator:
    """It is fastest when asked about a game's moments in their order."""

    def __init__(self) -> None:
        self._weights = network.trained("master")
        self._counter = Counter()

    def outlooks(self, states: Sequence[Bulbous]) -> list[Outlook]:
        return value.outlooks([value.Moment(state) for state in states])

    def candidates(self, view: View[Bulbous], count: int) -> list[Move]:
        decision = Decision(view, self._counter.at(view.state), options(view))
        [ranked] = network.ranked(self._weights, [decision])
        moves = (move_from(view, put_first(first, ranked)) for first in ranked)
        return list(dict.fromkeys(moves))[:count]

    def guesses(self, view: View[Bulbous], *, deals: int, seed: int) -> list[Guess]:
        """The deals in which `estimate` plays this view's moves, in the same order."""
        rng = np.random.default_rng([seed % 2**64, len(view.state.log), view.seat])
        return guesses(view, self._counter.at(view.state), deals, rng)

    def estimate(
        self, questions: Sequence[Question], *, deals: int, seed: int
    ) -> list[list[Estimate]]:
        estimates: list[Estimate] = []
        batch: list[tuple[int, Move, list[Rollout]]] = []
        for view, moves in questions:
            dealt = self.guesses(view, deals=deals, seed=seed)
            count = self._counter.at(view.state)
            for move in moves:
                batch.append((view.seat, move, [Rollout(view, count, it, move) for it in dealt]))
                if len(batch) * deals >= _BATCH:
                    estimates += self._played(batch)
                    batch = []
        each = iter(estimates + self._played(batch))
        return [[next(each) for _ in question.moves] for question in questions]

    def _played(self, batch: Sequence[tuple[int, Move, list[Rollout]]]) -> list[Estimate]:
        everything = [rollout for _, _, rollouts in batch for rollout in rollouts]
        play_out(everything, self._weights)
        outlooks = iter(value.outlooks([value.Moment(it.state, it.hands) for it in everything]))
        estimates = []
        for seat, move, rollouts in batch:
            ends = [next(outlooks) for _ in rollouts]
            sides = rollouts[0].state.rules.sides
            estimates.append(
                Estimate(
                    move,
                    tuple(end.win_chance[seat] for end in ends),
                    tuple(_lead(end.points, sides, seat) for end in ends),
                    tuple(rollout.taker for rollout in rollouts),
                )
            )
        return estimates


def _lead(points: Sequence[float], sides: Sequence[Sequence[int]], seat: int) -> float:
    ours = sum(points[partner] for partner in sides[seat % len(sides)])
    return ours - (sum(points) - ours) / (len(sides) - 1)
