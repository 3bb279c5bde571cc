"""The kinds of piece, and the throw table."""

from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from bulbous_p2p.games.bakugan.effects import Condition, Effect

ATTRIBUTES = ("fire", "water", "earth", "light", "darkness", "wind")
CLEAR = "clear"
METALS = ("gold", "silver", "copper")
COLOURS = ("red", "blue", "green")
TIMES = ("throw", "battle", "after")
"""When an ability is played: before a throw, during a battle, or after one."""

Kind = Literal["figures", "gates", "abilities", "supports"]
KINDS: tuple[Kind, ...] = ("figures", "gates", "abilities", "supports")

CHANCES = 20


class Odds(NamedTuple):
    """A throw's chances, in 20, of standing on the chosen gate and on another. The rest miss."""

    hit: int
    stray: int

    def aimed(self, aim: int) -> "Odds":
        hit = min(max(self.hit + aim, 1), CHANCES)
        return Odds(hit, min(self.stray, CHANCES - hit))


ACCURACY = {"sure": Odds(16, 2), "fair": Odds(13, 3), "wild": Odds(10, 4)}


@dataclass(frozen=True, slots=True)
class Figure:
    """It is thrown, and starts each battle, with its `attribute`; a card may call on `second`."""

    kind: ClassVar[Kind] = "figures"
    name: str
    attribute: str
    accuracy: str
    g: int
    second: str | None = None


@dataclass(frozen=True, slots=True)
class Gate:
    kind: ClassVar[Kind] = "gates"
    name: str
    metal: str
    bonuses: tuple[int, ...]
    effects: tuple[Effect, ...] = ()

    def bonus(self, attribute: str) -> int:
        return self.bonuses[ATTRIBUTES.index(attribute)]


@dataclass(frozen=True, slots=True)
class Ability:
    kind: ClassVar[Kind] = "abilities"
    name: str
    colour: str
    time: str
    effects: tuple[Effect, ...]
    only: Condition | None = None


@dataclass(frozen=True, slots=True)
class Support:
    """A trap has an attribute, and gear has none."""

    kind: ClassVar[Kind] = "supports"
    name: str
    effects: tuple[Effect, ...]
    attribute: str | None = None


Piece = Figure | Gate | Ability | Support
Playable = Ability | Support
