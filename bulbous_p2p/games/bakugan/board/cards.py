"""How a piece is shown: its colour, its face and its text."""

from collections.abc import Collection

from bulbous_p2p.games.bakugan.board.art import draw_figure
from bulbous_p2p.games.bakugan.pieces import ATTRIBUTES, Ability, Figure, Gate, Piece, Support
from bulbous_p2p.games.bakugan.text.cards import in_full
from bulbous_p2p.games.bakugan.text.names import attribute_name, attributes_of, metal_name
from bulbous_p2p.games.bakugan.text.sayings import saying
from bulbous_p2p.ui.screen.canvas import (
    DOUBLE,
    ROUND,
    Align,
    Canvas,
    abridge,
    shorten,
    width_of,
    wrap,
)

HINT = "▼"

_INKS = {
    "fire": "red",
    "water": "blue",
    "light": "yellow",
    "darkness": "accent",
    "wind": "green",
    "gold": "gold",
    "red": "red",
    "blue": "blue",
    "green": "green",
}


def ink(canvas: Canvas, word: str | None) -> str:
    """Of an attribute, a metal or a colour."""
    if word in ("earth", "copper"):
        return "#8a4b14" if canvas.look.theme == "light" else "#e0a068"
    return _INKS.get(word or "", "text")


def ink_of(canvas: Canvas, piece: Piece) -> str:
    match piece:
        case Gate(metal=word) | Ability(colour=word):
            return ink(canvas, word)
        case Figure() | Support():
            return ink(canvas, piece.attribute)


def abbreviated(word: str, width: int) -> str:
    """For a word that its first letters tell well enough."""
    return shorten(word, width).replace("…", ".")


def draw_text(canvas: Canvas, text: str, style: str = "", align: Align = "left") -> None:
    """Wrapped, and ended with an ellipsis where the canvas is too low for it all."""
    for y, line in enumerate(abridge(text, canvas.width, canvas.height)):
        canvas.line(y, [(line, style)], align)


def draw_details(canvas: Canvas, piece: Piece) -> None:
    """All that there is to know of a piece, with its name picked out. Its saying may follow."""
    draw_text(canvas, in_full(piece))
    used = len(wrap(in_full(piece), canvas.width))
    if len(wrap(saying(piece), canvas.width)) <= canvas.height - used:
        canvas.paragraph(used, saying(piece), "faint")
    canvas.write(0, 0, piece.name.title(), f"{ink_of(canvas, piece)} bold")


def draw_portrait(canvas: Canvas, figure: Figure) -> None:
    """The picture, over two rows of words."""
    picture = canvas.part(0, 0, canvas.width, canvas.height - 2)
    draw_figure(picture, figure)
    pen = ink_of(canvas, figure)
    name = [(figure.name.title(), f"{pen} bold"), (f" {figure.g} G", "text bold")]
    canvas.line(canvas.height - 2, name, "centre")
    canvas.centre(canvas.height - 1, abbreviated(attributes_of(figure), canvas.width), pen)


def draw_gate(
    canvas: Canvas, gate: Gate, counting: Collection[str], text: str, lit: bool = False
) -> None:
    """A gate face up, over a text. The bonuses of the attributes that are `counting` stand out."""
    pen = ink_of(canvas, gate)
    inside = canvas.box("accent" if lit else pen, edges=DOUBLE if lit else ROUND)
    canvas.centre(0, f" {gate.name.title()} · {metal_name(gate.metal)} ", f"{pen} bold")
    lengths = [width_of(attribute_name(attribute)) for attribute in ATTRIBUTES]
    right = min(max(12 + (max(lengths[3:]) - max(lengths[:3])) // 2, 10), 14)
    for index, attribute in enumerate(ATTRIBUTES):
        x, width = (0, 23 - right) if index < 3 else (24 - right, right)
        cell = inside.part(x, index % 3, width, 1)
        style = f"{ink(canvas, attribute)} bold" if attribute in counting else "faint"
        cell.write(0, 0, abbreviated(attribute_name(attribute), width - 4), style)
        cell.line(0, [(str(gate.bonus(attribute)), style)], "right")
    room = inside.height - 3
    rows = min(room, len(wrap(text, inside.width)))
    below = inside.part(0, 3 + (room - rows + 1) // 2, inside.width, rows)
    draw_text(below, text, "text", "centre")
