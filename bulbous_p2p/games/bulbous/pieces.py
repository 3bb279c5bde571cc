"""The colours, the creatures and the Charm cards, and what a bet is worth."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from bulbous_p2p.engine.contract import Card

COLOURS = ("red", "blue", "green", "yellow")
SYMBOL = {"red": "triangle", "yellow": "triangle", "blue": "circle", "green": "circle"}
SIZES = (1, 2, 3, 4)

JOKER = {"circle": "JC", "triangle": "JT"}
JOKERS = frozenset(JOKER.values())
_FACES = ("3", "4", "5", "6", "7", "8", "9", "x2")
COLOUR = {colour[0].upper() + face: colour for colour in COLOURS for face in _FACES}
"""The colour of each card but the Jokers."""

DECK: tuple[Card, ...] = (*COLOUR, "JC", "JT")
DOUBLES = frozenset(card for card in DECK if card.endswith("x2"))
NUMBER = {card: int(card[1]) if card[1].isdigit() else 0 for card in DECK}
"""A card's face value. Doubles and Jokers have 0."""

PLAYABLE = {
    colour: frozenset(card for card in COLOUR if COLOUR[card] == colour) | {JOKER[SYMBOL[colour]]}
    for colour in COLOURS
}
"""The cards that may be bet on a creature of each colour."""

_PLACE = {card: place for place, card in enumerate(DECK)}


@dataclass(frozen=True, slots=True, eq=False)
class Creature:
    """A Baelfungious. There is one object for each, in `CREATURES`."""

    name: str
    colour: str
    slots: int

    def __reduce__(self) -> tuple[object, ...]:
        return creature_named, (self.name,)

    def __str__(self) -> str:
        return self.name


CREATURES = {
    f"{colour}-{slots}": Creature(f"{colour}-{slots}", colour, slots)
    for colour in COLOURS
    for slots in SIZES
}


def creature_named(name: str) -> Creature:
    return CREATURES[name]


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The cards by colour, then number, with the Jokers and any unknown card last."""
    return tuple(sorted(cards, key=lambda card: _PLACE.get(card, len(DECK))))


def worth(bet: Collection[Card]) -> int:
    """The numbers added up. A Double multiplies them by two."""
    total = sum(NUMBER[card] for card in bet)
    return total if DOUBLES.isdisjoint(bet) else 2 * total


def has_joker(bet: Collection[Card]) -> bool:
    return not JOKERS.isdisjoint(bet)


def strength(bet: Collection[Card]) -> tuple[bool, int]:
    """What bets are compared by: the Joker wins outright."""
    return has_joker(bet), worth(bet)
