"""The pictures of the rules page."""

from collections.abc import Sequence

from bulbous_p2p.games.bulbous.board.cards import draw_face
from bulbous_p2p.games.bulbous.pieces import COLOURS, SIZES, worth
from bulbous_p2p.games.bulbous.text.names import size_name
from bulbous_p2p.i18n import _
from bulbous_p2p.ui.screen.board import Picture
from bulbous_p2p.ui.screen.canvas import Canvas, width_of
from bulbous_p2p.ui.screen.creatures import draw_creature


def figures() -> dict[str, Picture]:
    return {
        _("The idea"): Picture(7, _creatures),
        _("The pieces"): Picture(5, _cards),
        _("A trick"): Picture(5, _bets),
    }


def _creatures(canvas: Canvas) -> None:
    column = canvas.width // 4
    for place, (colour, slots) in enumerate(zip(COLOURS, SIZES, strict=True)):
        cell = canvas.part(place * column, 0, column, canvas.height)
        draw_creature(cell.part(0, 0, column, 5), colour, slots, "awake")
        cell.centre(5, "( )" * slots, "faint")
        cell.centre(6, size_name(slots), f"{colour} bold")


def _cards(canvas: Canvas) -> None:
    _row(canvas, ["R3", "B5", "G7", "Y9", " ", "Rx2", " ", "JC", "JT"])


def _bets(canvas: Canvas) -> None:
    bet = ["R7", "R6", "Rx2"]
    _row(canvas, [*bet, f" = {worth(bet)}   {_('loses to')}  ", "JT"])


def _row(canvas: Canvas, things: Sequence[str]) -> None:
    """Cards, and between them texts, which start with a space."""
    widths = [width_of(thing) if thing.startswith(" ") else 8 for thing in things]
    x = (canvas.width - sum(widths)) // 2
    for thing, width in zip(things, widths, strict=True):
        if thing.startswith(" "):
            canvas.write(x, 2, thing, "gold bold")
        else:
            draw_face(canvas.part(x, 0, 7, 5), thing)
        x += width
