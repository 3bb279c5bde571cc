"""The three best of a tournament, each on a step."""

from collections.abc import Sequence

from bulbous_p2p.session.room import Standing
from bulbous_p2p.tournament import words
from bulbous_p2p.ui.screen.canvas import Canvas, shorten

ROWS = 9
_CUP = ("\\_/", "_|_")
_INKS = {1: "gold", 2: "faint", 3: "accent"}


def draw_podium(canvas: Canvas, standings: Sequence[Standing]) -> None:
    best = sorted(
        words.podium(standings), key=lambda step: step[0] != 2
    )  # the winner in the middle
    width = min(26, canvas.width // 3)
    left = (canvas.width - width * len(best)) // 2
    for place, (rank, names, points) in enumerate(best):
        column = canvas.part(left + place * width, 0, width, canvas.height)
        top = canvas.height - (6 - rank)
        for y, row in enumerate(_CUP * (rank == 1), top - 4):
            column.centre(y, row, "gold bold")
        column.centre(top - 2, shorten(names, width - 2), "text bold")
        column.centre(top - 1, points, "faint")
        step = column.part(1, top, width - 2, canvas.height - top)
        step.box(_INKS[rank])
        step.centre(1, str(rank), f"{_INKS[rank]} bold")
