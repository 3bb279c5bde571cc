"""The bots of Bulbous, by level."""

from collections.abc import Callable
from random import Random

from bulbous_p2p.bots.registry import Bot
from bulbous_p2p.games.bulbous.bots.baselines import Casual, Steady


def _strong(rng: Random) -> Bot:
    # It brings in numpy, which is slow to import and which the other levels do without.
    from bulbous_p2p.games.bulbous.bots.strong import Strong

    return Strong()


BOTS: dict[str, Callable[[Random], Bot]] = {"casual": Casual, "steady": Steady, "strong": _strong}

THINKING_TIMES = {"random": 0.01, "casual": 0.01, "steady": 0.01, "strong": 0.025}
