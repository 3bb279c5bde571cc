"""A game's options, as data. Flags, forms and the checks of a setup are all made from these.

Labels and notes are in English, marked with `N_`. Whoever shows one passes it to `_`.
"""

from dataclasses import dataclass, field, replace
from typing import Self

from bulbous_p2p.engine.contract import Setup


@dataclass(frozen=True, slots=True)
class Value:
    """One value of an option. `name` is what a setup stores, so it never changes."""

    name: str
    label: str
    note: str = ""
    """A sentence for the forms and the lobby."""
    players: tuple[int, ...] = ()
    """The numbers of players that it suits, if not all."""
    revisions: tuple[int, ...] = ()
    """The revisions that have it, if not all that have the option."""
    typed: str = ""
    """How the command line spells it, if not by its name."""


@dataclass(frozen=True, slots=True)
class Option:
    """A choice that is made before a game. The first value that suits a table is the default."""

    name: str
    label: str
    values: tuple[Value, ...]
    since: int = field(kw_only=True)
    """The revision that brought it. Setups of earlier revisions do not hold it."""
    flag: str = ""
    """Such as `--big-game`. It takes no argument if the values are `no` and `yes`."""
    help: str = ""

    def narrowed(self, players: int, revision: int) -> Self:
        """With only the values that suit this table."""
        values = tuple(
            value
            for value in self.values
            if players in (value.players or [players])
            and revision in (value.revisions or [revision])
        )
        return replace(self, values=values)

    def value_in(self, setup: Setup) -> Value:
        """The value that a setup holds, or the default if it is older than this option."""
        stored = dict(setup.options).get(self.name)
        return next((value for value in self.values if value.name == stored), self.values[0])


@dataclass(frozen=True, slots=True)
class Prepared:
    """A move that a player may make ready before the game, and name with a flag.

    The game's part `prepared` turns the flag's text and a setup into the move, or raises `Problem`.
    """

    topic: str
    """Of the decision that it answers. It is the move's verb too."""
    flag: str
    help: str
