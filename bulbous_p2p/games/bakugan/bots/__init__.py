"""The bots of Bakugan. Each brings one of the ready kits, picked at random."""

from collections.abc import Callable
from functools import partial
from random import Random

from bulbous_p2p.bots.registry import Bot
from bulbous_p2p.games.bakugan.bots.baselines import Casual, Steady
from bulbous_p2p.games.bakugan.bots.evaluator import BakuganEvaluator
from bulbous_p2p.games.bakugan.bots.rungs import BLENDS, Blend
from bulbous_p2p.games.bakugan.bots.strong import Strong

BOTS: dict[str, Callable[[Random], Bot]] = {"casual": Casual, "steady": Steady, "strong": Strong}
BOTS |= {level: partial(Blend, *blend) for level, blend in BLENDS.items()}

THINKING_TIMES = {"random": 0.01, "casual": 0.01, "steady": 0.01, "strong": 0.5}
THINKING_TIMES |= {level: 0.5 if Strong in blend else 0.01 for level, blend in BLENDS.items()}

make_evaluator = BakuganEvaluator
