"""What everyone at a table of Bulbous sees happen. Creatures are given by name."""

from dataclasses import dataclass

from bulbous_p2p.engine.contract import Card, Event

Shown = tuple[tuple[int, tuple[Card, ...]], ...]
"""Cards turned over together, as (seat, cards)."""


@dataclass(frozen=True, slots=True)
class Seated(Event):
    colours: tuple[tuple[str, ...], ...]
    governor: int


@dataclass(frozen=True, slots=True)
class PileShuffled(Event):
    cards: tuple[Card, ...]
    first: bool


@dataclass(frozen=True, slots=True)
class Drew(Event):
    """One player's draw. If the pile ran out on the way, it follows the `PileShuffled`."""

    seat: int
    count: int


@dataclass(frozen=True, slots=True)
class Activated(Event):
    seat: int
    creatures: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class RoundBegan(Event):
    round: int
    governor: int
    last: bool


@dataclass(frozen=True, slots=True)
class OrderDeclared(Event):
    seat: int
    creatures: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class TrickBegan(Event):
    trick: int
    creature: str


@dataclass(frozen=True, slots=True)
class BetPlaced(Event):
    seat: int
    count: int


@dataclass(frozen=True, slots=True)
class Swapped(Event):
    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Passed(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class Discarded(Event):
    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class BetsRevealed(Event):
    """`best` holds the seats with the highest bet: more than one is a tie."""

    bets: Shown
    best: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class TieBreaksRevealed(Event):
    """A seat that declined has no card."""

    added: Shown


@dataclass(frozen=True, slots=True)
class TrickEnded(Event):
    """`placed` is false when nobody won, or when the winner had no bulb left."""

    creature: str
    winner: int | None
    placed: bool
    completed: bool


@dataclass(frozen=True, slots=True)
class BulbsRanOut(Event):
    """Nobody has a bulb left. The game passes its way to the end, and no more is told."""


@dataclass(frozen=True, slots=True)
class RoundEnded(Event):
    """With nothing `completed` the round was dry, and nobody refills."""

    round: int
    completed: tuple[str, ...]
    last: bool
