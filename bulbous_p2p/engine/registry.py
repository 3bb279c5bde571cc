"""Finds a game by its name."""

from importlib import import_module

from bulbous_p2p.engine.contract import Game, Illegal, Setup, State

NAMES = ("bulbous", "bakugan")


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


def start(setup: Setup) -> State:
    """The opening state. Raises `Illegal` unless this version plays exactly this setup."""
    game = find(setup.game)
    options = dict(setup.options)
    if {"self", "players"} & options.keys() or game.setup(setup.players, **options) != setup:
        raise Illegal(
            "unknown-revision",
            "This version does not play revision {revision} of {game} with these options.",
            revision=setup.revision,
            game=game.name,
        )
    return game.start(setup)
