"""Finds a bot by its name: one of our levels, or a class of the user's own."""

from importlib import import_module
from random import Random
from typing import Any, Protocol

from bulbous_p2p.bots.custom import CustomBot
from bulbous_p2p.engine.contract import Move, View
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _

LEVELS = ("random", "casual", "steady", "strong")
"""In rising strength. `bulbous_p2p.games.<game>.bots.BOTS` makes each but the first."""


class Bot(Protocol):
    """A player that needs nothing but the view, so it can take a seat at any moment."""

    def choose(self, view: View[Any], /) -> Move: ...


class RandomBot:
    """Picks evenly among the legal moves, in any game."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, view: View[Any]) -> Move:
        return self._rng.choice(view.moves())


def thinking_time(name: str, game: str) -> float:
    """Seconds that every decision of this bot should fit well inside. See docs/bots.md."""
    if name not in LEVELS:
        return 0.25
    seconds: float = import_module(f"bulbous_p2p.games.{game}.bots").THINKING_TIMES[name]
    return seconds


def make_bot(name: str, game: str, rng: Random) -> Bot:
    """The bot of a level, or that of `module:Class` or `file.py:Class`. Raises `Problem`."""
    if name == "random":
        return RandomBot(rng)
    if name in LEVELS:
        bot: Bot = import_module(f"bulbous_p2p.games.{game}.bots").BOTS[name](rng)
        return bot
    if ":" in name:
        return CustomBot(name)
    raise Problem(
        _(
            "There is no bot called {name}.\n"
            "Choose one of {levels}, or name your own as module:Class or file.py:Class."
        ).format(name=repr(name), levels=", ".join(LEVELS))
    )
