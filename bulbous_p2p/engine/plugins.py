"""Loads the games that installed packages offer in the entry-point group `bulbous.games`."""

import re
import sys
from contextlib import redirect_stdout, suppress
from functools import cache
from pathlib import Path
from pkgutil import resolve_name

from bulbous_p2p.engine.contract import Illegal
from bulbous_p2p.engine.game import Game
from bulbous_p2p.i18n import _


@cache
def warn(message: str) -> None:
    """Says once what was left out. Standard output may be a program's."""
    print(message, file=sys.stderr)


@cache
def entry_points() -> dict[str, str]:
    """Where each game is, by name. Ours come first, so another package cannot take their names.

    `importlib.metadata` reads the same files, but importing it would slow every command's start.
    """
    found: list[tuple[str, str]] = []
    for folder in sys.path:
        with suppress(OSError):
            for file in sorted(Path(folder).glob("*.*-info/entry_points.txt")):
                group = file.read_text("utf-8", "replace").partition("[bulbous.games]")[2]
                found += re.findall(r"(\S+?) *= *(\S+)", group.partition("\n[")[0])
    games: dict[str, str] = {}
    for name, where in sorted(found, key=lambda it: not it[1].startswith("bulbous_p2p.games.")):
        if games.setdefault(name, where) != where:
            text = _("{where} is left out, because another game is called {name}.")
            warn(text.format(where=where, name=name))
    return games


def load(where: str) -> object:
    """The object at `module:name`."""
    with redirect_stdout(sys.stderr):
        return resolve_name(where)


def load_game(name: str) -> Game:
    """Raises `Illegal`, whatever the package does wrong."""
    where = entry_points()[name]
    try:
        game = load(where)
        if not isinstance(game, Game) or game.name != name:
            raise TypeError(f"it is not an instance of Game with the name {name!r}")
        game.check_declarations()
    except (Exception, SystemExit) as error:
        raise Illegal(
            "broken-game",
            "The game {name} cannot be loaded from {where}. {error}\n"
            "Upgrade or uninstall its package.",
            name=name,
            where=where,
            error=f"{type(error).__name__}: {error}",
        ) from None
    return game
