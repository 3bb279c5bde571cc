"""Finds a bot by its name: one of our levels, or a class of the user's own."""

from random import Random
from typing import Any, Protocol

from bulbous_p2p.bots.custom import CustomBot
from bulbous_p2p.bots.ladder import RUNGS
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Move, View
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _

LEVELS = ("random", "casual", "steady", "strong")
"""In rising strength. A level plays at random unless `BOTS` in the game's part `bots` has it."""

ALL_LEVELS = (*LEVELS, *RUNGS)
"""With those of the ladder."""


class Bot(Protocol):
    """A player that needs nothing but the view, so it can take a seat at any moment."""

    def choose(self, view: View[Any], /) -> Move: ...


class RandomBot:
    """Picks evenly among the legal moves, in any game."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, view: View[Any]) -> Move:
        return self._rng.choice(view.moves())


def _level_in(game: str, name: str) -> str:
    """The key under which a game keeps this bot."""
    if rung := RUNGS.get(name):
        own = rung.level in getattr(registry.part(game, "bots"), "BOTS", {})
        return rung.level if own else rung.stand_in
    return name


def title(name: str) -> str:
    """What a table calls the seat of this bot."""
    if name in RUNGS:
        return RUNGS[name].name
    return name.capitalize() if name in LEVELS else "Bot"


def thinking_time(name: str, game: str) -> float:
    """Seconds that every decision of this bot should fit well inside. See docs/bots.md."""
    times: dict[str, float] = getattr(registry.part(game, "bots"), "THINKING_TIMES", {})
    return times.get(_level_in(game, name), 0.25)


def make_bot(name: str, game: str, rng: Random) -> Bot:
    """The bot of a level, or that of `module:Class` or `file.py:Class`. Raises `Problem`."""
    if name in ALL_LEVELS:
        bots = getattr(registry.part(game, "bots"), "BOTS", {})
        bot: Bot = bots.get(_level_in(game, name), RandomBot)(rng)
        return bot
    if ":" in name:
        return CustomBot(name)
    raise Problem(
        _(
            "There is no bot called {name}.\n"
            "Choose one of {levels}, or name your own as module:Class or file.py:Class."
        ).format(name=repr(name), levels=", ".join(ALL_LEVELS))
    )
