"""Finds a game by its name and its parts by their kind, and starts it by its setup."""

from functools import cache
from typing import Any

from bulbous_p2p.engine import plugins
from bulbous_p2p.engine.contract import Illegal, Move, Setup, State
from bulbous_p2p.engine.game import Game
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _

DEFAULT = "bulbous"


def games() -> list[Game]:
    """Every installed game, the default first. A broken one gets a warning, and is left out."""
    found = []
    for name in sorted(plugins.entry_points(), key=lambda name: name != DEFAULT):
        try:
            found.append(find(name))
        except Illegal as broken:
            plugins.warn(broken.translated())
    return found


@cache
def find(name: str) -> Game:
    """Raises `Illegal`, with the code `unknown-game` or `broken-game`."""
    if name not in plugins.entry_points():
        raise Illegal(
            "unknown-game",
            "The game {name} is not installed. Install its package. The games here are: {games}.",
            name=ascii(name[:24]),
            games=", ".join(plugins.entry_points()),
        )
    return plugins.load_game(name)


@cache
def part(game: str, kind: str) -> Any:
    """A game's `text`, `bots`, `board`, `lesson` or `prepared`, or None if it has none to load."""
    where = find(game).parts.get(kind)
    try:
        return plugins.load(where) if where else None
    except (Exception, SystemExit) as error:
        text = _("{part} cannot be loaded, so the game goes without it. {error}")
        plugins.warn(text.format(part=where, error=repr(error)))
        return None


def prepared_move(text: str, setup: Setup) -> Move:
    """The move that a player named before the game. Raises `Problem`."""
    if not (prepare := part(setup.game, "prepared")):
        flags = ", ".join(game.prepared.flag for game in games() if game.prepared)
        line = _("Nothing is prepared before this game.\nLeave out {flags}.")
        raise Problem(line.format(flags=flags))
    move: Move = prepare(text, setup)
    return move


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


def starter(setup: Setup) -> int | None:
    """The seat that starts, if the setup names one."""
    option = find(setup.game).starter
    named = dict(setup.options).get(option.name, "") if option else ""
    return int(named) if named.isdecimal() else None


def with_starter(setup: Setup, seat: int | None) -> Setup:
    """With that seat to start, or with nobody named. A setup that cannot say is left as it is."""
    game = find(setup.game)
    if game.starter is None or game.starter.since > setup.revision:
        return setup
    options = {**dict(setup.options), game.starter.name: seat}
    return game.setup_at(setup.revision, setup.players, options)
