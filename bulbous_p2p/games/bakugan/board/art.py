"""Draws the figures, the ball that a figure rolls in, and the back of a gate."""

from collections.abc import Sequence
from functools import cache

from bulbous_p2p.games.bakugan.catalogue import read_data
from bulbous_p2p.games.bakugan.pieces import Figure
from bulbous_p2p.ui.screen.canvas import Canvas

SIZE = 11, 5
"""Columns and rows. Where there is room, a picture is drawn twice as large."""
ROLL_BEATS = 3
"""A ball reaches the middle of a gate in two. In the third it opens, or rolls on."""

# These are written as in pictures.toml. A ball turns by a quarter in each beat.
_BALLS = (
    "...... ...... ...bbb ..bwbb .bbbbb .aaaak .bbbbb ..sbbb ...sss ......",
    "...... ...... ...bba ..bwba .bbbba .bbbbk .bbbba ..sbba ...ssa ......",
)
_PLAIN_BALLS = (".-.", "(-o-)", "'-'"), (".|.", "( o )", "'|'")
_OPENING = "a...bb .abwbb .bbbbb ...... ..wk.. a..... .aaaaa .bbbbb ..sbbb ...sss"
_GATE = "...sss ..s... .s...s s...s. s..s.. s..s.. s...s. .s...s ..s... ...sss"
_PALETTES = {
    "fire": ("#e5483c", "#9c2430", "#ffb43a"),
    "water": ("#3f8be8", "#24509e", "#6fd6e8"),
    "earth": ("#b57a40", "#74482a", "#d9bf8c"),
    "light": ("#f0cf55", "#bf9130", "#e8a0b4"),
    "darkness": ("#8f5ad6", "#5b3596", "#f062b0"),
    "wind": ("#3cb371", "#1f7549", "#a2d96a"),
    "clear": ("#a9bccb", "#6f8497", "#cfe3ee"),
}


@cache
def _pictures() -> dict[str, str]:
    return read_data("board/pictures.toml")


def draw_figure(canvas: Canvas, figure: Figure, attribute: str = "") -> None:
    """In the colours of its present `attribute`. Its other one, if it has two, is the accent."""
    attribute, picture = attribute or figure.attribute, _pictures()[figure.name]
    other = figure.attribute if figure.second == attribute else figure.second
    body, shade, accent = _PALETTES[attribute]
    if canvas.look.pixels:
        _draw(canvas, picture, (body, shade, _PALETTES[other][0] if other else accent))
    else:
        _draw_plain(canvas, _in_letters(picture))


def draw_ball(canvas: Canvas, attribute: str, beats: int) -> None:
    """A figure that is still rolled up, after so many beats of rolling from the left."""
    width = min(canvas.width, SIZE[0] * _scale(canvas))
    quarters = (0, 1, 2, 4)[beats]
    canvas = canvas.part((canvas.width - width) * quarters // 4, 0, width, canvas.height)
    if canvas.look.pixels:
        _draw(canvas, _BALLS[beats % 2], _PALETTES[attribute])
    else:
        _draw_plain(canvas, _PLAIN_BALLS[beats % 2])


def draw_opening(canvas: Canvas, attribute: str) -> None:
    if canvas.look.pixels:
        _draw(canvas, _OPENING, _PALETTES[attribute])
    else:
        _draw_plain(canvas, ("\\ .-. /", "o o", "/ '-' \\"))


def draw_emblem(canvas: Canvas) -> None:
    """The back of a gate."""
    if canvas.look.pixels:
        _draw(canvas, _GATE, ("line",) * 3)
    else:
        _draw_plain(canvas, ("?",))


def _scale(canvas: Canvas) -> int:
    return 2 if canvas.width >= 2 * SIZE[0] and canvas.height >= 2 * SIZE[1] else 1


def _mirrored(halves: str) -> list[str]:
    return [half + half[-2::-1] for half in halves.split()]


def _in_letters(halves: str) -> list[str]:
    """For a terminal with no colours: a letter for every two dots, one above the other."""

    def letter(high: str, low: str) -> str:
        if "w" in (high, low):
            return "O"
        if "k" in (high, low):
            return "-"
        if "." in (high, low):
            return " " if high == low else "." if high == "." else '"'
        return "*" if high == low == "a" else "#"

    rows = _mirrored(halves)
    return ["".join(map(letter, rows[y], rows[y + 1])) for y in range(0, len(rows), 2)]


def _draw(canvas: Canvas, halves: str, palette: Sequence[str]) -> None:
    scale, whole = _scale(canvas), _mirrored(halves)
    rows = ["".join(dot * scale for dot in row) for row in whole for _ in range(scale)]
    inks = {**dict(zip("bsa", palette, strict=True)), "w": "paper", "k": "coal"}
    canvas.middle(SIZE[0] * scale, SIZE[1] * scale).pixels(0, 0, rows, inks)


def _draw_plain(canvas: Canvas, rows: Sequence[str]) -> None:
    for y, row in enumerate(rows, start=(canvas.height - len(rows)) // 2):
        canvas.centre(y, row)
