"""What the parts of Bakugan are called. A piece keeps its invented name in every language."""

from collections.abc import Iterable

from bulbous_p2p.games.bakugan.pieces import CHANCES, Figure, Kind, Piece
from bulbous_p2p.i18n import _, pgettext


def attribute_name(attribute: str) -> str:
    return {
        "fire": pgettext("attribute", "fire"),
        "water": pgettext("attribute", "water"),
        "earth": pgettext("attribute", "earth"),
        "light": pgettext("attribute", "light"),
        "darkness": pgettext("attribute", "darkness"),
        "wind": pgettext("attribute", "wind"),
        "clear": pgettext("attribute", "clear"),
    }[attribute]


def attributes_of(figure: Figure) -> str:
    return "/".join(map(attribute_name, filter(None, (figure.attribute, figure.second))))


def accuracy_name(accuracy: str) -> str:
    return {
        "sure": pgettext("accuracy of a figure", "sure"),
        "fair": pgettext("accuracy of a figure", "fair"),
        "wild": pgettext("accuracy of a figure", "wild"),
    }[accuracy]


def metal_name(metal: str) -> str:
    return {
        "gold": pgettext("metal of a gate", "gold"),
        "silver": pgettext("metal of a gate", "silver"),
        "copper": pgettext("metal of a gate", "copper"),
    }[metal]


def colour_name(colour: str) -> str:
    return {
        "red": pgettext("colour of an ability", "red"),
        "blue": pgettext("colour of an ability", "blue"),
        "green": pgettext("colour of an ability", "green"),
    }[colour]


def kind_name(kind: Kind) -> str:
    return {
        "figures": pgettext("kind of piece", "Figures"),
        "gates": pgettext("kind of piece", "Gates"),
        "abilities": pgettext("kind of piece", "Abilities"),
        "supports": pgettext("kind of piece", "Supports"),
    }[kind]


def part_name(part: str) -> str:
    """Of a line in a battle's sum."""
    return {
        "figure": pgettext("line of a sum, in 8 columns", "figure"),
        "gate": pgettext("line of a sum, in 8 columns", "gate"),
        "favour": pgettext("line of a sum, in 8 columns", "favour"),
        "ability": pgettext("line of a sum, in 8 columns", "ability"),
        "support": pgettext("line of a sum, in 8 columns", "support"),
    }[part]


def kit_style(name: str) -> str:
    return {
        "pyra": _("Fire. Hits hard, and shuts abilities out."),
        "thalas": _("Water. Accurate, and can shift attribute."),
        "petra": _("Earth. Stands first, and is hard to move."),
        "helia": _("Light. Lives on its gates, and resists tricks."),
        "nox": _("Darkness. Small figures, for where the lowest G wins."),
        "aeola": _("Wind. Has a clear figure, at home anywhere."),
    }[name]


def piece_list(pieces: Iterable[Piece]) -> str:
    return ", ".join(piece.name.title() for piece in pieces) or pgettext("pieces", "none")


def percent(chances: int, sign: str = "") -> str:
    """With its own % sign, which gettext's tools would take for a placeholder in a message."""
    return f"{100 * chances // CHANCES:{sign}}%"
