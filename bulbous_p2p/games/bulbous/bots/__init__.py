"""The bots of Bulbous, by level, and its evaluator.

The network needs numpy, which is slow to import, so it is imported only on use.
"""

from collections.abc import Callable
from functools import partial
from random import Random

from bulbous_p2p.bots.evaluation import MoveEvaluator
from bulbous_p2p.bots.registry import Bot
from bulbous_p2p.games.bulbous.bots.baselines import Casual, Steady

TEMPERATURES = {"1": 19.0, "2": 13.5, "3": 10.3, "4": 8.1, "5": 6.3, "6": 4.6, "7": 2.8}
"""Of the rungs below `master`."""


def _strong(rng: Random) -> Bot:
    from bulbous_p2p.games.bulbous.bots.strong import Strong

    return Strong()


def _rung(temperature: float, rng: Random) -> Bot:
    from bulbous_p2p.games.bulbous.bots.strong import Noisy

    return Noisy(temperature, rng)


def _master(rng: Random) -> Bot:
    from bulbous_p2p.games.bulbous.bots.master import Master

    return Master(rng)


def make_evaluator() -> MoveEvaluator:
    from bulbous_p2p.games.bulbous.bots.evaluator import BulbousEvaluator

    return BulbousEvaluator()


BOTS: dict[str, Callable[[Random], Bot]] = {"casual": Casual, "steady": Steady, "strong": _strong}
BOTS |= {level: partial(_rung, temperature) for level, temperature in TEMPERATURES.items()}
BOTS["8"] = _master

THINKING_TIMES = {"random": 0.01, "casual": 0.01, "steady": 0.01, "strong": 0.025}
THINKING_TIMES |= dict.fromkeys(TEMPERATURES, 0.025) | {"8": 0.3}
