"""`master`: where its network is unsure of a bet, it plays a few moves out in sampled deals."""

from random import Random

import numpy as np

from bulbous_p2p.bots.evaluation import Estimate, Question, mean_of
from bulbous_p2p.games.bulbous.bots import network
from bulbous_p2p.games.bulbous.bots.evaluator import BulbousEvaluator
from bulbous_p2p.games.bulbous.bots.features import features
from bulbous_p2p.games.bulbous.bots.options import Option, move_from, put_first
from bulbous_p2p.games.bulbous.bots.position import Decision
from bulbous_p2p.games.bulbous.bots.strong import Learnt

_CANDIDATES, _DEALS = 4, 16
_CLOSE = 7.0
"""An option whose score is further than this below the best is not played out."""

# These are all in chances of winning.
_POINT = 0.015
"""The worth of a point of lead, which still ranks the moves when the game is decided."""
_SCORE, _SCORE_ERROR = 0.005, 0.025
"""The worth of a unit of the network's score, and how far that is apt to be wrong."""
_NEAR = 0.002
"""Options whose worth differs by about this much are mixed."""


class Master(Learnt):
    """Its effort is fixed, not timed, so that a seed gives the same game on any computer."""

    def __init__(self, rng: Random) -> None:
        super().__init__()
        self._weights, self._evaluator = network.trained("master"), BulbousEvaluator()
        self._luck = np.random.default_rng(rng.getrandbits(128))

    def _ranked(self, decision: Decision) -> list[Option]:
        scores = network.forward(self._weights, features([decision])).scores
        order = np.argsort(-scores, kind="stable")
        ranked = [decision.options[index] for index in order]
        behind = scores.max() - scores[order[:_CANDIDATES]]
        worths = -_SCORE * behind[behind < _CLOSE]
        # Between creatures, or cards to give up, the deals show little but the value's own error.
        if len(worths) > 1 and any(it.verb in ("bet", "tiebreak") for it in ranked[: len(worths)]):
            view = decision.view
            moves = [move_from(view, put_first(it, ranked)) for it in ranked[: len(worths)]]
            [[first, *others]] = self._evaluator.estimate(
                [Question(view, moves)], deals=_DEALS, seed=int(self._luck.integers(2**63))
            )
            worths[1:] = [_revised(w, it, first) for w, it in zip(worths[1:], others, strict=True)]
        best = np.argmax(worths + _NEAR * self._luck.gumbel(size=len(worths)))
        return put_first(ranked[best], ranked)


def _revised(expected: float, estimate: Estimate, first: Estimate) -> float:
    """A move's gain over the network's favourite. The noisier the deals, the less they count."""
    own, firsts = (
        np.add(it.win_chances, np.multiply(_POINT, it.leads)) for it in (estimate, first)
    )
    gain, error = mean_of((own - firsts).tolist())
    # The value has errors of its own, which no number of deals removes.
    trust = _SCORE_ERROR**2 / (_SCORE_ERROR**2 + error**2 + (_SCORE_ERROR / 2) ** 2)
    return expected + trust * (gain - expected)
