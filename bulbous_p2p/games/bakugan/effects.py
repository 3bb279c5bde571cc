"""The whole vocabulary of what a card can do, and of what it can ask before it is played."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True, slots=True)
class Aim:
    """The player's next throw has this many more chances, in 20, of standing where it is aimed."""

    chances: int


@dataclass(frozen=True, slots=True)
class Hinder:
    """Each opponent's next throw has this many fewer."""

    chances: int


@dataclass(frozen=True, slots=True)
class Charge:
    """The player's figure gains G in their next battle."""

    g: int


class Knack(StrEnum):
    """What a card can do for its player between battles."""

    RETRY = "retry"
    RECALL = "recall"
    EXTRA_TURN = "extra-turn"


@dataclass(frozen=True, slots=True)
class Boost:
    g: int


@dataclass(frozen=True, slots=True)
class Drain:
    """The opposing figure loses G."""

    g: int


@dataclass(frozen=True, slots=True)
class Become:
    attribute: str


@dataclass(frozen=True, slots=True)
class Shift:
    """A two-attribute figure changes to its other attribute."""


@dataclass(frozen=True, slots=True)
class Favour:
    """A gold gate's gift to the figure that it names, whoever threw it."""

    figure: str
    g: int


class Rule(StrEnum):
    """A change in the rules of one battle, for both sides."""

    LOWEST_WINS = "lowest-wins"
    HIGHEST_WINS = "highest-wins"
    DOUBLE_BONUS = "double-bonus"
    SWAP_POWER = "swap-power"
    NO_BONUS = "no-bonus"
    NO_ABILITIES = "no-abilities"
    NO_SUPPORTS = "no-supports"


Lasting = Aim | Hinder | Charge | Knack
"""The effects of cards played before a throw or after a battle."""

Effect = Lasting | Boost | Drain | Become | Shift | Favour | Rule


class Situation(StrEnum):
    BEHIND = "behind"
    THROWER = "thrower"
    DEFENDER = "defender"
    OWN_GATE = "own-gate"
    TWO_ATTRIBUTES = "two-attributes"
    LOST = "lost"


@dataclass(frozen=True, slots=True)
class Either:
    """The player's figure has one of these attributes at present."""

    one: str
    other: str


Condition = Situation | Either
