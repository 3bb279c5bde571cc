"""Charm cards, drawn face up or face down at any size."""

from collections.abc import Iterator, Sequence

from bulbous_p2p.engine.contract import Card
from bulbous_p2p.games.bulbous.pieces import COLOUR, DOUBLES, JOKER
from bulbous_p2p.ui.screen.canvas import DOUBLE, ROUND, Canvas

_FIGURES = """
    2   3   4   5   6   7   8   9   J   x
    ### ### #.# ### ### ### ### ### ..# ...
    ..# ..# #.# #.. #.. ..# #.# #.# ..# ...
    ### .## ### ### ### ..# ### ### ..# #.#
    #.. ..# ..# ..# #.# ..# #.# ..# #.# .#.
    ### ### ..# ### ### ..# ### ### ### #.#
"""
_NAMES, *_ROWS = (row.split() for row in _FIGURES.strip().splitlines())
_BIG = {name: [row[place] for row in _ROWS] for place, name in enumerate(_NAMES)}

SYMBOLS = {"circle": "●", "triangle": "▲"}
_JOKER_SYMBOL = {card: SYMBOLS[symbol] for symbol, card in JOKER.items()}


def card_inks(card: Card, bright: bool = True) -> tuple[str, str]:
    """The ink of the face, and its ground."""
    colour = COLOUR.get(card, "accent")
    if not bright:
        return colour, f"{colour}.tint"
    return "coal" if colour == "yellow" else "paper", f"{colour}.fill"


def draw_face(canvas: Canvas, card: Card, bright: bool = True, marked: bool = False) -> None:
    """The code is at the top left, so it shows in a fan. A `marked` card has a double edge."""
    ink, ground = card_inks(card, bright)
    canvas.fill(ground)
    face = "J" + _JOKER_SYMBOL[card] if card in _JOKER_SYMBOL else card[1:].replace("x", "×")
    if canvas.height < 3:
        edge = "│" if canvas.look.theme == "mono" else " "
        canvas.write(0, 0, edge + face, f"{ink} bold")
        canvas.write(0, 1, edge + (card[0] if card in COLOUR else ""), ink)
        return
    inside = canvas.box(ink, edges=DOUBLE if marked else ROUND)
    canvas.write(1, 0, card, f"{ink} bold")
    if inside.height < 3 or canvas.look.ascii:
        inside.centre(inside.height // 2, face, f"{ink} bold")
        return
    figure = _BIG["J" if card in _JOKER_SYMBOL else card[-1]]
    if card in DOUBLES and inside.width >= 7:
        figure = [f"{times}.{two}" for times, two in zip(_BIG["x"], figure, strict=True)]
    middle = inside.middle(len(figure[0]), 3)
    middle.pixels(0, 0, figure, {"#": ink})
    if card in DOUBLES and inside.width < 7:
        inside.write(0, inside.height // 2, "×", f"{ink} bold")
    elif symbol := _JOKER_SYMBOL.get(card):
        middle.write(0, 0, symbol, "gold bold" if bright else ink)


def draw_back(canvas: Canvas) -> None:
    canvas.fill("back")
    inside = canvas.box("text")
    if inside.height > 2:
        for y in range(inside.height):
            inside.write(0, y, "░" * inside.width, "faint")
    if inside.height:
        inside.centre(inside.height // 2, " ? ", "text bold")


def draw_chip(canvas: Canvas, x: int, y: int, card: Card) -> int:
    """A card as its code alone. Returns the column that follows."""
    ink, ground = card_inks(card)
    return canvas.write(x, y, f" {card} ", f"{ink} bold on {ground}")


def draw_chips(canvas: Canvas, y: int, cards: Sequence[Card]) -> None:
    """A centred row of them."""
    x = (canvas.width - sum(len(card) + 3 for card in cards) + 1) // 2
    for card in cards:
        x = draw_chip(canvas, x, y, card) + 1


def fan(canvas: Canvas, count: int, width: int, gap: int = 1) -> Iterator[Canvas]:
    """Places for cards in a centred row, overlapping if they must."""
    pitch = min(width + gap, max(1, (canvas.width - width) // max(1, count - 1)))
    left = max(0, canvas.width - width - pitch * (count - 1)) // 2
    for place in range(count):
        yield canvas.part(left + place * pitch, 0, width, canvas.height)
