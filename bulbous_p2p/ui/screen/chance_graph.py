"""Draws each side's chance to win as bands that are stacked, and together fill the height."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from bulbous_p2p.ui.screen.canvas import Canvas, Span

_INKS = ("accent.fill", "back", "blue.fill", "yellow.rim")
_GLYPHS = "#.+:"
_MARGIN = 5


def swatch(canvas: Canvas, band: int) -> Span:
    return ("██", _INKS[band % 4]) if canvas.look.pixels else (_GLYPHS[band % 4] * 2, "text")


def draw_graph(canvas: Canvas, rows: Sequence[Sequence[float]], marks: Mapping[int, Span]) -> None:
    """`rows` has the bands of each point, lowest first. `marks` go under points, by their index.

    A click on the graph presses `point N`.
    """
    plot = canvas.part(_MARGIN, 0, canvas.width - _MARGIN, canvas.height - 1)
    last, high = len(rows) - 1, plot.height * (2 if canvas.look.pixels else 1)
    if not high or plot.width < 2:
        return
    columns = []
    for x in range(plot.width):
        point = round(x * last / (plot.width - 1))
        tops = list(accumulate(rows[point]))[:-1]
        columns.append([sum(top * high < y + 0.5 for top in tops) % 4 for y in range(high)])
        canvas.part(_MARGIN + x, 0, 1, canvas.height).on_click(f"point {point}")
    picture = ["".join(_GLYPHS[column[y]] for column in columns) for y in reversed(range(high))]
    if canvas.look.pixels:
        plot.pixels(0, 0, picture, dict(zip(_GLYPHS, _INKS, strict=True)))
    else:
        for y, line in enumerate(picture):
            plot.write(0, y, line, "text")
    for y, label in {0: "100%", (plot.height - 1) // 2: " 50%", plot.height - 1: "  0%"}.items():
        canvas.write(0, y, label, "faint")
    places = {round(point * (plot.width - 1) / max(1, last)): it for point, it in marks.items()}
    for x, mark in places.items():
        canvas.write(_MARGIN + x, plot.height, *mark)
