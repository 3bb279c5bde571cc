"""The bots that count the cards, and let a network trained by play pick among their options."""

from random import Random

import numpy as np

from bulbous_p2p.engine.contract import Move, View
from bulbous_p2p.games.bulbous.bots import network
from bulbous_p2p.games.bulbous.bots.counting import Counter
from bulbous_p2p.games.bulbous.bots.options import Option, move_from, options
from bulbous_p2p.games.bulbous.bots.position import Decision
from bulbous_p2p.games.bulbous.state import Bulbous


class Strong:
    """Uses no luck: one view always gets one move, so a hint can be asked for twice."""

    def __init__(self, weights: network.Weights | None = None) -> None:
        self._weights = weights or network.trained()
        self._counter = Counter()

    def choose(self, view: View[Bulbous]) -> Move:
        state = view.state
        if state.settled and (forced := state.forced(view.seat)):
            return forced
        ranked = options(view)
        if len(ranked) > 1:
            ranked = self._ranked(Decision(view, self._counter.at(state), ranked))
        return move_from(view, ranked)

    def _ranked(self, decision: Decision) -> list[Option]:
        return network.ranked(self._weights, [decision])[0]


class Noisy(Strong):
    """A rung of the ladder: the higher its temperature, the more often it picks a worse option."""

    def __init__(self, temperature: float, rng: Random) -> None:
        super().__init__()
        self._temperature = temperature
        self._noise = np.random.default_rng(rng.getrandbits(128))

    def _ranked(self, decision: Decision) -> list[Option]:
        noise = self._temperature * self._noise.gumbel(size=len(decision.options))
        return network.ranked(self._weights, [decision], noise)[0]
