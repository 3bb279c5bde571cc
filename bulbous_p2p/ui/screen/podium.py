"""The three best of a tournament, each on a step."""

from collections.abc import Sequence

from bulbous_p2p.session.room import Standing
from bulbous_p2p.tournament import words
from bulbous_p2p.ui.screen.canvas import Canvas, shorten

ROWS = 9
_CUP = ("\\_/", "_|_")
_INKS = {1: "gold", 2: "faint", 3: "accent"}


def draw_podium(canvas: Canvas, standings: Sequence[Standing]) -> None:
    """The winner is in the middle. Those who share a rank stand equally high."""
    best = [standings[place] for place in (1, 0, 2) if place < len(standings)]
    width = min(26, canvas.width // 3)
    left = (canvas.width - width * len(best)) // 2
    for place, it in enumerate(best):
        column = canvas.part(left + place * width, 0, width, canvas.height)
        top = canvas.height - (6 - it.rank)
        for y, row in enumerate(_CUP * (it.rank == 1), top - 4):
            column.centre(y, row, "gold bold")
        column.centre(top - 2, shorten(it.name, width - 2), "text bold")
        column.centre(top - 1, words.points_text(it.points), "faint")
        step = column.part(1, top, width - 2, canvas.height - top)
        step.box(_INKS[it.rank])
        step.centre(1, str(it.rank), f"{_INKS[it.rank]} bold")
