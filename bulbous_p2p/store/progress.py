"""What the player has done with the coach: `ladder.json` and `puzzles.json`.

Like the preferences, these are conveniences: one that cannot be read counts as empty.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self

from bulbous_p2p.store.home import load_json, save_json

MOST_OWN_PUZZLES, MOST_DONE_PUZZLES = 30, 1000


def _stored(name: str) -> dict[str, Any]:
    try:
        return load_json(name)
    except (OSError, ValueError):
        return {}


@dataclass(frozen=True, slots=True)
class Climb:
    beaten: Mapping[str, int] = field(default_factory=dict)
    """By game, the number of the highest rung that was beaten."""

    @classmethod
    def load(cls) -> Self:
        beaten = _stored("ladder.json").get("beaten")
        pairs = beaten.items() if isinstance(beaten, dict) else ()
        return cls({game: rung for game, rung in pairs if type(rung) is int and rung > 0})

    def height(self, game: str) -> int:
        return self.beaten.get(game, 0)

    def with_win(self, game: str, rung: int) -> Self:
        return replace(self, beaten={**self.beaten, game: max(rung, self.height(game))})

    def save(self) -> None:
        with suppress(OSError):
            save_json("ladder.json", {"beaten": dict(self.beaten)})


@dataclass(frozen=True, slots=True)
class PuzzleBook:
    """Each list has the oldest first, and those are dropped when it is full."""

    own: tuple[Any, ...] = ()
    """Positions of the player's own mistakes. They are checked where they are used."""
    done: tuple[Any, ...] = ()
    """The ids of the puzzles that have been set."""

    @classmethod
    def load(cls) -> Self:
        stored = _stored("puzzles.json")
        own, done = (it if isinstance(it := stored.get(k), list) else [] for k in ("own", "done"))
        return cls(tuple(own[-MOST_OWN_PUZZLES:]), tuple(done[-MOST_DONE_PUZZLES:]))

    def save(self) -> None:
        own, done = self.own[-MOST_OWN_PUZZLES:], self.done[-MOST_DONE_PUZZLES:]
        with suppress(OSError):
            save_json("puzzles.json", {"own": own, "done": done})
