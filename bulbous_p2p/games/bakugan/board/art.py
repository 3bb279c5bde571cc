"""The figures, drawn. An attribute gives the crest and the colours, and an accuracy the body."""

from collections.abc import Sequence

from bulbous_p2p.ui.screen.canvas import Canvas

SIZE = 11, 5
"""Columns and rows. Where there is room, a picture is drawn twice as large."""

# Each picture is its left half and middle column. b body, s its shade, a accent, w white, k black.
_CRESTS = {
    "fire": ".....a ..a.aa ..aaaa ..abab",
    "water": ".....a ....aa .a.aab .aabbb",
    "earth": ".a.... .aa..s ..assb ..sbbb",
    "light": "...aaa ..a... ...aaa ...sbb",
    "darkness": ".s.... .ss... .sas.. ..sbbb",
    "wind": "aa.... .aaa.. ...a.a ..bbbb",
    "clear": ".....w ....wa ...wab ..wabb",
}
_BODIES = {
    "sure": ".bbbbb .bwkbb .bbbbb .sbbkk ..sbbb .ss...",
    "fair": "..bbbb ..bwkb s.bbbb sbbbbk a.sbbb ..ss..",
    "wild": "s.bbbb ssbwkb sssbbb ss.bkk s.sbab ..ss..",
}
_BALL = "...... ...... ...bbb ..bwbb .bbbbb .aaaak .bbbbb ..sbbb ...sss ......"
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
_PLAIN_CRESTS = {
    "fire": "(\\^/)",
    "water": "~~^~~",
    "earth": "/\\_/\\",
    "light": "-(_)-",
    "darkness": "|\\_/|",
    "wind": "\\\\ //",
    "clear": "./^\\.",
}
_PLAIN_BODIES = {
    "sure": ("( o o )", "(__-__)"),
    "fair": ("/( o o )\\", "_/ \\_"),
    "wild": ("<<( >.< )>>", "_/vvv\\_"),
}


def draw_figure(canvas: Canvas, attribute: str, accuracy: str, second: str | None = None) -> None:
    """A second attribute colours the crest."""
    if canvas.look.pixels:
        body, shade, accent = _PALETTES[attribute]
        accent = _PALETTES[second][0] if second else accent
        _draw(canvas, f"{_CRESTS[attribute]} {_BODIES[accuracy]}", (body, shade, accent))
    else:
        _draw_plain(canvas, (_PLAIN_CRESTS[attribute], *_PLAIN_BODIES[accuracy]))


def draw_ball(canvas: Canvas, attribute: str) -> None:
    """A figure as it is thrown, still rolled up."""
    if canvas.look.pixels:
        _draw(canvas, _BALL, _PALETTES[attribute])
    else:
        _draw_plain(canvas, (".-.", "(-o-)", "'-'"))


def draw_emblem(canvas: Canvas) -> None:
    """The back of a gate."""
    if canvas.look.pixels:
        _draw(canvas, _GATE, ("line",) * 3)
    else:
        _draw_plain(canvas, ("?",))


def _draw(canvas: Canvas, halves: str, palette: Sequence[str]) -> None:
    scale = 2 if canvas.width >= 2 * SIZE[0] and canvas.height >= 2 * SIZE[1] else 1
    whole = (half + half[-2::-1] for half in halves.split())
    rows = ["".join(dot * scale for dot in row) for row in whole for _ in range(scale)]
    inks = {**dict(zip("bsa", palette, strict=True)), "w": "paper", "k": "coal"}
    canvas.middle(SIZE[0] * scale, SIZE[1] * scale).pixels(0, 0, rows, inks)


def _draw_plain(canvas: Canvas, rows: Sequence[str]) -> None:
    for y, row in enumerate(rows, start=(canvas.height - len(rows)) // 2):
        canvas.centre(y, row)
