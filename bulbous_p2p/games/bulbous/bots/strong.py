"""The bots that count the cards, and let a network trained by play pick among their options."""

from abc import ABC, abstractmethod
from random import Random

import numpy as np

from bulbous_p2p.engine.contract import Move, Setup, View
from bulbous_p2p.games.bulbous.bots import network
from bulbous_p2p.games.bulbous.bots.counting import Counter
from bulbous_p2p.games.bulbous.bots.options import Option, move_from
from bulbous_p2p.games.bulbous.bots.position import Decision
from bulbous_p2p.games.bulbous.bots.racing import racing_options
from bulbous_p2p.games.bulbous.state import Bulbous


class Learnt(ABC):
    def __init__(self) -> None:
        self._counter = Counter()

    def choose(self, view: View[Bulbous]) -> Move:
        state = view.state
        if state.settled and (forced := state.forced(view.seat)):
            return forced
        ranked = racing_options(view)
        if len(ranked) > 1:
            ranked = self._ranked(Decision(view, self._counter.at(state), ranked))
        return move_from(view, ranked)

    @abstractmethod
    def _ranked(self, decision: Decision) -> list[Option]: ...


class Strong(Learnt):
    """Uses no luck: one view always gets one move. Under the classic rules it is a yardstick."""

    def __init__(self) -> None:
        super().__init__()
        self._weights = {name: network.trained(name) for name in ("strong", "master")}

    def _ranked(self, decision: Decision) -> list[Option]:
        weights = self._weights[strongs_weights(decision.view.state.setup)]
        return network.ranked(weights, [decision])[0]


def strongs_weights(setup: Setup) -> str:
    """Its own never met an opponent who waits until their bulbs have run out."""
    return "master" if setup.players == 2 and setup.option("rules") == "revised" else "strong"


class Noisy(Learnt):
    """A rung of the ladder: the higher its temperature, the more often it picks a worse option."""

    def __init__(self, temperature: float, rng: Random) -> None:
        super().__init__()
        self._weights, self._temperature = network.trained("master"), temperature
        self._noise = np.random.default_rng(rng.getrandbits(128))

    def _ranked(self, decision: Decision) -> list[Option]:
        noise = self._temperature * self._noise.gumbel(size=len(decision.options))
        return network.ranked(self._weights, [decision], noise)[0]
