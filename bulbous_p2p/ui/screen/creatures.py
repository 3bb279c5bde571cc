"""The Baelfungious, drawn: the program's mascots, and the creatures of Bulbous."""

from collections.abc import Sequence
from itertools import cycle
from typing import Literal

from bulbous_p2p.ui.screen.canvas import Canvas

Mood = Literal["awake", "eager", "asleep", "happy"]

_CAPS = {"red": "triangle", "blue": "circle", "green": "circle", "yellow": "triangle"}

SMALL, LARGE, BIG, HUGE = (13, 5), (19, 8), (29, 12), (38, 16)
"""Columns and rows."""

# Each sheet has the four sizes side by side. c cap, d its rim, s spot, b body, e its shade,
# p cheek, g leaf, y gold, w wood.
_SMALL = {
    "circle": """
        ............. ............. ...ccccc...yy ....y.y.y....
        .......gg.... ....ccccc.... .ccsccccsc.yy ..ccyyyyycc..
        ......g...... ..ccscccccc.. ccccccsccccw. .cscccccccsc.
        ....ccccc.... .cccccccsscc. csscccccccsw. ccccsscccccsc
        ...csccccc... .cscccccsscc. dddddddddddw. csccsscccsccc
        ...ddddddd... .ddddddddddd. ...eeeeeee.w. ddddddddddddd
        ....bbbbb.... ...bbbbbbb... ..bbbbbbbbbw. ..dbbbbbbbd..
        ....bbbbb.... ...bbbbbbb... .b.pbbbbbp.w. .ddpbbbbbpdd.
        .....bbb..... ...pbbbbbp... ...wwwywww.w. .ddbbbbbbbdd.
        ....e...e.... ...ee...ee... ...ee...ee.w. dddee...eeddd
    """,
    "triangle": """
        ............. ......c...... ......c....yy ....y.y.y....
        .......gg.... .....ccc..... ....ccscc..yy ....yyyyy....
        ......g...... ....csccc.... ...ccccccc.w. ...ccccscc...
        .....ccc..... ...cccccsc... ..cscccssccw. ..csccccccc..
        ....csccc.... ..cssccccsc.. .ddddddddddw. .ccccsscccsc.
        ...ddddddd... .ddddddddddd. ...eeeeeee.w. ddddddddddddd
        ....bbbbb.... ...bbbbbbb... ..bbbbbbbbbw. ..dbbbbbbbd..
        ....bbbbb.... ...bbbbbbb... .b.pbbbbbp.w. .ddpbbbbbpdd.
        .....bbb..... ...pbbbbbp... ...wwwywww.w. .ddbbbbbbbdd.
        ....e...e.... ...ee...ee... ...ee...ee.w. dddee...eeddd
    """,
}
_LARGE_CAPS = {
    "circle": """
        ................... ................... .................y. ......y..y..y......
        ................... ................... ......ccccccc...yyy ......yy.y.yy......
        ..........gg....... .......ccccc....... ....ccssccccccc..y. .....cyyyyyyyc.....
        .......g.ggg....... .....ccccssccc..... ...cccsscccsccc..w. ...ccccccccccccc...
        ........gg......... ....cscccsscccc.... ..ccccccccccccsc.w. ..cssccccssccccsc..
        .......ccccc....... ...ccccccccccscc... ..csccccsscccccc.w. .ccssccccssccccccc.
        ......csscccc...... ..ccsscccccccccsc.. .cccccccsscccssccw. ccccccsccccccsscccc
        .....cccccccsc..... ..ccssccccscccccc.. .ccssccccccccccccw. csccccccccsccssccsc
        .....ddddddddd..... ..ddddddddddddddd.. .ddddddddddddddddw. ddddddddddddddddddd
    """,
    "triangle": """
        ................... ................... .........c.......y. ......y..y..y......
        ................... .........c......... ........ccc.....yyy ......yy.y.yy......
        ..........gg....... ........ccc........ .......csccc.....y. ......yyyyyyy......
        .......g.ggg....... .......ccscc....... ......cccccsc....w. .....ccccccccc.....
        ........gg......... ......ccccccc...... .....csscccccc...w. ....cssccccsccc....
        ........ccc........ .....csscccscc..... ....ccssccssccc..w. ...ccssccccccccc...
        .......csccc....... ....ccssccccccc.... ...cccccccssccsc.w. ..cccccccsscccssc..
        ......cccccsc...... ...cscccccsscccc... ..cscccscccccccccw. .csccscccsscccsscc.
        .....ddddddddd..... ..ddddddddddddddd.. .ddddddddddddddddw. ddddddddddddddddddd
    """,
}
_LARGE_BODIES = """
        .......eeeee....... .....eeeeeeeee..... .....eeeeeeeee...w. ...ddeeeeeeeeedd...
        ......bbbbbbb...... .....bbbbbbbbb..... .....bbbbbbbbb...w. ...ddbbbbbbbbbdd...
        ......bbbbbbb...... .....bbbbbbbbb..... ....bbbbbbbbbbb.bb. ..ddbbbbbbbbbbbdd..
        ......pbbbbbp...... ....bppbbbbbppb.... ...bbppbbbbbppbbbw. ..dbbppbbbbbppbbd..
        ......bbbbbbb...... ...b.bbbbbbbbb.b... ...b.bbbbbbbbb...w. .ddbdbbbbbbbbbdbdd.
        .......bbbbb....... .....ebbbbbbbe..... .....wwwwywwww...w. .ddddbbbbbbbbbdddd.
        ......ee...ee...... .....eee...eee..... .....eee...eee...w. dddddeee...eeeddddd
"""
_LINE_ART = {
    "circle": r"""
        |             |             |   .-----.  +|    \^^^/    |
        |      ,      |   .-----.   |  / : . : \ || .-': . :'-. |
        |    .-'-.    |  /_:___:_\  | (_________)||(___________)|
        |    (   )    |   (     )   |   (     )--||  /(     )\  |
        |     " "     |    "   "    |   d=====b  || /_d-----b_\ |
    """,
    "triangle": r"""
        |             |     /^\     |     /^\    +|    \^^^/    |
        |      ,      |    / : \    |   / : : \  ||   / : : \   |
        |    /_^_\    |  /_:___:_\  | /_________\||/___________\|
        |    (   )    |   (     )   |   (     )--||  /(     )\  |
        |     " "     |    "   "    |   d=====b  || /_d-----b_\ |
    """,
}

# An eye, and a mouth.
_FACES = {"awake": "•u", "eager": "•O", "asleep": "-.", "happy": "^v"}
# A large creature that is stretched has room for a face of pixels. One for each mood.
_HUGE_FACES = """
    ............ ............ ............ ............
    .sk......sk. .sk......sk. ............ .kk......kk.
    .kk......kk. .kk......kk. k..k....k..k k..k....k..k
    .kk......kk. .kk......kk. .kk......kk. ............
    ............ .....kk..... ............ ...kkkkkk...
    ....k..k.... ....kppk.... ............ ...kppppk...
    .....kk..... ....kppk.... .....kk..... ....kkkk....
    ............ .....kk..... ............ ............
"""


def _from_sheet(sheet: str, column: int) -> list[str]:
    return [row.split()[column - 1] for row in sheet.strip().splitlines()]


def _stretched(dots: Sequence[str], count: int) -> list[str]:
    return [dots[(2 * place + 1) * len(dots) // (2 * count)] for place in range(count)]


def size_within(canvas: Canvas) -> tuple[int, int]:
    fit = (it for it in (HUGE, BIG, LARGE) if it[0] <= canvas.width and it[1] <= canvas.height)
    return next(fit, SMALL) if canvas.look.pixels else SMALL


def draw_creature(canvas: Canvas, colour: str, slots: int, mood: Mood) -> None:
    """In the middle of the canvas, as large as will fit."""
    size = size_within(canvas)
    area = canvas.middle(*size)
    symbol, (eye, mouth) = _CAPS[colour], tuple(_FACES[mood])
    if not canvas.look.pixels:
        start = 1 + (slots - 1) * 14
        for y, row in enumerate(_LINE_ART[symbol].strip().splitlines()):
            area.write(0, y, row.strip()[start : start + 13], colour)
        area.centre(3, eye + mouth + eye, "text bold")
        return
    inks = {
        "c": f"{colour}.fill",
        "d": f"{colour}.rim",
        "s": "paper",
        "b": "skin",
        "e": "skin.shade",
        "p": "#f0a898",
        "g": "#6cc070",
        "y": "#f2c230",
        "w": "#96673c",
        "k": "coal",
    }
    large = _from_sheet(_LARGE_CAPS[symbol].rstrip() + _LARGE_BODIES, slots)
    if size in (BIG, HUGE):
        rows = ["".join(_stretched(row, size[0])) for row in _stretched(large, 2 * size[1])]
        face = _from_sheet(_HUGE_FACES, list(_FACES).index(mood) + 1)
        if size == BIG:
            face = [row[:6] + row[7:] for row in face[1:7]]
        left, top = (size[0] - len(face[0])) // 2, 20 if size == HUGE else 15
        for y, features in enumerate(face, start=top):
            dots = zip(rows[y][left:], features, strict=False)
            drawn = "".join(skin if dot == "." else dot for skin, dot in dots)
            rows[y] = rows[y][:left] + drawn + rows[y][left + len(drawn) :]
        area.pixels(0, 0, rows, inks)
    elif size == LARGE:
        area.pixels(0, 0, large, inks)
        area.centre(5, f"{eye}   {eye}".replace("•", "●"), "coal bold")
        area.centre(6, mouth, "coal bold")
    else:
        area.pixels(0, 0, _from_sheet(_SMALL[symbol], slots), inks)
        area.centre(3, eye + mouth + eye, "coal bold")


def draw_parade(canvas: Canvas, colours: Sequence[str], mood: Mood) -> None:
    """One creature of each size, in these colours by turns."""
    column = size_within(canvas.middle(canvas.width // 4, canvas.height))[0]
    column = min(max(column, LARGE[0]) + 2, canvas.width // 4)
    row = canvas.middle(4 * column, canvas.height)
    for place, (slots, colour) in enumerate(zip(range(1, 5), cycle(colours))):
        draw_creature(row.part(place * column, 0, column, row.height), colour, slots, mood)
