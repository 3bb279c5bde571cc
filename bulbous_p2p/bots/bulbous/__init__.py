"""The bots of Bulbous, by level."""

from collections.abc import Callable
from random import Random

from bulbous_p2p.bots.bulbous.baselines import Casual, Steady
from bulbous_p2p.bots.registry import Bot

BOTS: dict[str, Callable[[Random], Bot]] = {"casual": Casual, "steady": Steady, "strong": Steady}
