"""`strong`: counts the cards, and lets a network trained by play pick among its options."""

import numpy as np

from bulbous_p2p.engine.contract import Event, Move, View
from bulbous_p2p.games.bulbous.bots import network
from bulbous_p2p.games.bulbous.bots.counting import Count
from bulbous_p2p.games.bulbous.bots.features import features
from bulbous_p2p.games.bulbous.bots.options import move_from, options
from bulbous_p2p.games.bulbous.bots.position import Decision
from bulbous_p2p.games.bulbous.state import Bulbous


class Strong:
    """Uses no luck: one view always gets one move, so a hint can be asked for twice."""

    def __init__(self, weights: network.Weights | None = None) -> None:
        self._weights = weights or network.trained()
        self._count = Count()
        self._counted: list[Event] = []

    def choose(self, view: View[Bulbous]) -> Move:
        state = view.state
        if state.settled and (forced := state.forced(view.seat)):
            return forced
        ranked = options(view)
        if len(ranked) > 1:
            seen = features([Decision(view, self._count_for(state), ranked)])
            scores = network.forward(self._weights, seen).scores
            ranked = [ranked[index] for index in np.argsort(-scores, kind="stable")]
        return move_from(view, ranked)

    def _count_for(self, state: Bulbous) -> Count:
        """The notes so far, unless this is another game, or an earlier moment of it."""
        if state.log[: len(self._counted)] != self._counted:
            self._count = Count()
        self._count.catch_up(state)
        self._counted = list(state.log)
        return self._count
