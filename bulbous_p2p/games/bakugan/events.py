"""What everyone at a table of Bakugan sees happen.

Pieces are given by name. A gate on the field is given as its `place`: the seat that laid it.
"""

from dataclasses import dataclass

from bulbous_p2p.engine.contract import Event
from bulbous_p2p.games.bakugan.battle import Sum


@dataclass(frozen=True, slots=True)
class Started(Event):
    """The kits are sealed, and this seat has the first turn."""

    seat: int
    tossed: bool


@dataclass(frozen=True, slots=True)
class GatesPlaced(Event):
    pass


@dataclass(frozen=True, slots=True)
class TurnBegan(Event):
    turn: int
    seat: int


@dataclass(frozen=True, slots=True)
class TookBack(Event):
    """A seat's used figures and supports are unused again."""

    seat: int


@dataclass(frozen=True, slots=True)
class PickedUp(Event):
    seat: int
    figure: str
    place: int


@dataclass(frozen=True, slots=True)
class Threw(Event):
    """`figure` is None unless it has stood before. `chances` are of the chosen gate, in 20."""

    seat: int
    figure: str | None
    attribute: str
    accuracy: str
    place: int
    chances: int


@dataclass(frozen=True, slots=True)
class Missed(Event):
    """With `again`, a card has the same throw tossed once more."""

    seat: int
    again: bool


@dataclass(frozen=True, slots=True)
class Stood(Event):
    seat: int
    figure: str
    place: int
    strayed: bool


@dataclass(frozen=True, slots=True)
class Moved(Event):
    seat: int
    figure: str
    place: int


@dataclass(frozen=True, slots=True)
class BattleBegan(Event):
    """The thrower comes first in each pair."""

    place: int
    seats: tuple[int, int]
    figures: tuple[str, str]


@dataclass(frozen=True, slots=True)
class TookAttribute(Event):
    """A clear figure has an attribute for this battle."""

    seat: int
    figure: str
    attribute: str


@dataclass(frozen=True, slots=True)
class GateTurned(Event):
    place: int
    gate: str
    sums: tuple[Sum, Sum]


@dataclass(frozen=True, slots=True)
class Played(Event):
    """During a battle, `sums` are as the card leaves them."""

    seat: int
    card: str
    sums: tuple[Sum, Sum] | None


@dataclass(frozen=True, slots=True)
class Passed(Event):
    """During a battle. A pass after one is not told."""

    seat: int


@dataclass(frozen=True, slots=True)
class BattleEnded(Event):
    sums: tuple[Sum, Sum]
    winner: int
    lowest_wins: bool


@dataclass(frozen=True, slots=True)
class GateTaken(Event):
    """Unless it was `fought` for, two of the seat's own figures stood on it."""

    seat: int
    place: int
    held: int
    fought: bool


@dataclass(frozen=True, slots=True)
class TurnsRanOut(Event):
    pass


@dataclass(frozen=True, slots=True)
class KitOpened(Event):
    """A winner has shown a whole, legal kit."""

    seat: int
    pieces: tuple[str, ...]
