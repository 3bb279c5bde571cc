"""What the pieces of Bulbous are called. Cards keep their codes, such as R7, in every language."""

from collections.abc import Collection, Iterable

from bulbous_p2p.engine.contract import Card
from bulbous_p2p.games.bulbous.pieces import CREATURES, Creature, has_joker, in_order, worth
from bulbous_p2p.i18n import _, pgettext


def colour_name(colour: str) -> str:
    return {
        "red": pgettext("colour", "red"),
        "blue": pgettext("colour", "blue"),
        "green": pgettext("colour", "green"),
        "yellow": pgettext("colour", "yellow"),
    }[colour]


def colour_list(colours: Iterable[str]) -> str:
    return ", ".join(map(colour_name, colours))


def symbol_name(symbol: str) -> str:
    return {
        "circle": pgettext("symbol", "Circle"),
        "triangle": pgettext("symbol", "Triangle"),
    }[symbol]


def size_name(slots: int) -> str:
    return (
        pgettext("creature size", "Juvenile"),
        pgettext("creature size", "Adult"),
        pgettext("creature size", "Bailiff"),
        pgettext("creature size", "Leader"),
    )[slots - 1]


def creature_name(creature: Creature | str) -> str:
    """Such as: Red Adult. A name that belongs to no creature comes back as it is."""
    known = CREATURES.get(str(creature))
    if known is None:
        return str(creature)
    template = {
        "red": pgettext("creature", "Red {size}"),
        "blue": pgettext("creature", "Blue {size}"),
        "green": pgettext("creature", "Green {size}"),
        "yellow": pgettext("creature", "Yellow {size}"),
    }[known.colour]
    return template.format(size=size_name(known.slots))


def creature_list(creatures: Iterable[Creature | str]) -> str:
    return ", ".join(map(creature_name, creatures))


def card_list(cards: Iterable[Card]) -> str:
    return " ".join(in_order(cards)) or pgettext("cards", "none")


def bet_worth(cards: Collection[Card]) -> str:
    return _("wins outright") if has_joker(cards) else _("worth {worth}").format(worth=worth(cards))
