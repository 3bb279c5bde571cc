"""The name of the game in large letters, with some of its creatures."""

from bulbous_p2p.ui.screen.canvas import Canvas
from bulbous_p2p.ui.screen.creatures import LARGE, SMALL, draw_creature, draw_parade

_PIXELS = """
    ............................................
    rr............yy.gg.........................
    rr............yy.gg.........................
    rrrrr..bb..bb.yy.ggggg...pppp..rr..rr..bbbbb
    rr..rr.bb..bb.yy.gg..gg.pp..pp.rr..rr.bb....
    rr..rr.bb..bb.yy.gg..gg.pp..pp.rr..rr..bbbb.
    rr..rr.bb..bb.yy.gg..gg.pp..pp.rr..rr.....bb
    rrrrr...bbbbb.yy.ggggg...pppp...rrrrr.bbbbb.
"""
_INKS = {"r": "red", "b": "blue", "g": "green", "y": "yellow", "p": "accent"}


def draw_logo(canvas: Canvas) -> None:
    """In five rows, with a creature at each side; or with all four sizes, given fourteen."""
    name = canvas.part(0, 0, canvas.width, 5).middle(len(_PIXELS.split()[0]), 5)
    if canvas.look.ascii:
        name.centre(2, "B  U  L  B  O  U  S", "accent bold")
    else:
        name.pixels(0, 1, _PIXELS.split(), _INKS)
    if canvas.height >= 6 + LARGE[1]:
        draw_parade(
            canvas.part(0, 6, canvas.width, canvas.height),
            ("red", "blue", "green", "yellow"),
            "awake",
        )
        return
    row = canvas.middle(76, 5)
    draw_creature(row.part(0, 0, *SMALL), "red", 3, "awake")
    draw_creature(row.part(row.width - SMALL[0], 0, *SMALL), "blue", 4, "happy")
