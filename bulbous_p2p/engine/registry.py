"""Finds a game by its name, and starts it by its setup."""

import logging
from functools import cache
from importlib import import_module
from pkgutil import resolve_name
from typing import Any

from bulbous_p2p.engine.contract import Illegal, Setup, State
from bulbous_p2p.engine.game import Game
from bulbous_p2p.i18n import _

NAMES = ("bulbous", "bakugan")
DEFAULT = "bulbous"


def games() -> list[Game]:
    """Every installed game that works, the default first. This imports the rules of each."""
    return [find(name) for name in NAMES]


def find(name: str) -> Game:
    if name not in NAMES:
        raise Illegal(
            "unknown-game",
            "This version has no game called {name}. It has: {games}.",
            name=ascii(name[:24]),
            games=", ".join(NAMES),
        )
    game: Game = import_module(f"bulbous_p2p.games.{name}.game").GAME
    return game


@cache
def part(game: str, kind: str) -> Any:
    """A game's `text`, `bots`, `board` or `lesson`, or None if it has none that can be loaded."""
    where = find(game).parts.get(kind)
    try:
        return resolve_name(where) if where else None
    except (Exception, SystemExit) as error:
        text = _("{part} cannot be loaded, so the game goes without it. {error}")
        logging.getLogger(__name__).warning(text.format(part=where, error=repr(error)))
        return None


def start(setup: Setup) -> State:
    """The opening state. Raises `Illegal` unless the setup is whole and legal in its revision."""
    game = find(setup.game)
    if game.setup_at(setup.revision, setup.players, dict(setup.options)) != setup:
        raise Illegal("bad-setup", "A setup must list each of its options once, in order.")
    return game.start(setup)


def at_revision(setup: Setup, revision: int) -> Setup:
    """The same choices under another revision. Raises `Illegal` if they do not exist there."""
    game = find(setup.game)
    chosen = {
        option.name: value.name
        for option in game.choices(setup.players, setup.revision)
        # A later option's default is how the game was played before it.
        if (value := option.value_in(setup)) != option.values[0] or option.since <= revision
    }
    return game.setup_at(revision, setup.players, chosen)
