"""Turns a page of the full-screen client into an SVG picture that needs no particular font."""

from html import escape

from rich.cells import cell_len
from rich.style import Style

from bulbous_p2p.ui.screen.look import cell_style
from tests.ui.screen.shot import Shot

WIDE, HIGH, MARGIN = 10, 20, 12
FONTS = "'DejaVu Sans Mono',Menlo,Consolas,monospace"

# As left, top, width and height, in halves of a cell.
_BLOCKS = {
    "█": (0, 0, 2, 2),
    "▀": (0, 0, 2, 1),
    "▄": (0, 1, 2, 1),
    "▌": (0, 0, 1, 2),
    "▐": (1, 0, 1, 2),
}
# From the cell's top left. A terminal joins these glyphs up, and most fonts in a browser do not.
_LINES = {
    "─": "m0 10h10",
    "│": "m5 0v20",
    "├": "m5 0v20m0-10h5",
    "╭": "m10 10q-5 0-5 5v5",
    "╮": "m0 10q5 0 5 5v5",
    "╰": "m5 0v5q0 5 5 5",
    "╯": "m5 0v5q0 5-5 5",
    "═": "m0 8h10m-10 4h10",
    "║": "m3 0v20m4-20v20",
    "╔": "m10 8h-7v12m4 0v-8h3",
    "╗": "m0 8h7v12m-4 0v-8h-3",
    "╚": "m3 0v12h7m0-4h-3v-8",
    "╝": "m7 0v12h-7m0-4h3v-8",
}


def _colours(style: Style) -> tuple[str, str]:
    ink = style.color.name if style.color else "#888888" if style.dim else "#dddddd"
    ground = style.bgcolor.name if style.bgcolor else "#000000"
    return (ground, ink) if style.reverse else (ink, ground)


def picture(canvas: Shot) -> str:
    areas: dict[str, str] = {}
    blocks: dict[str, str] = {}
    lines: dict[str, str] = {}
    texts = []
    for row in range(canvas.height):
        x, y = 0, row * HIGH
        for text, style, _ in canvas.segments(row):
            assert style is not None
            ink, ground = _colours(style)
            width = cell_len(text) * WIDE
            areas[ground] = areas.get(ground, "") + f"M{x} {y}h{width}v{HIGH}h-{width}z"
            letters = []
            for letter in text:
                if letter in _BLOCKS:
                    left, top, across, down = _BLOCKS[letter]
                    block = (
                        f"M{x + left * 5} {y + top * 10}h{across * 5}v{down * 10}h-{across * 5}z"
                    )
                    blocks[ink] = blocks.get(ink, "") + block
                elif letter in _LINES:
                    lines[ink] = lines.get(ink, "") + f"M{x} {y}{_LINES[letter]}"
                elif letter != " ":
                    letters.append(f'<tspan x="{x}">{escape(letter)}</tspan>')
                x += cell_len(letter) * WIDE
            if letters:
                effects = ' font-weight="bold"' * bool(style.bold)
                effects += ' text-decoration="underline"' * bool(style.underline)
                texts.append(f'<text y="{y + 16}" fill="{ink}"{effects}>{"".join(letters)}</text>')
    width, height = canvas.width * WIDE + 2 * MARGIN, canvas.height * HIGH + 2 * MARGIN
    shapes = [
        f'<path fill="{ink}" shape-rendering="crispEdges" d="{path}"/>'
        for layer in (areas, blocks)
        for ink, path in layer.items()
    ]
    shapes += [
        f'<path fill="none" stroke="{ink}" stroke-width="1.4" d="{d}"/>' for ink, d in lines.items()
    ]
    size = f'width="{width}" height="{height}"'
    surround = _colours(cell_style(canvas.look, "text", "ground"))[1]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" {size}>',
            f'<rect {size} rx="10" fill="{surround}"/>',
            f'<g transform="translate({MARGIN} {MARGIN})" font-family="{FONTS}" font-size="16.5">',
            *shapes,
            *texts,
            "</g></svg>\n",
        ]
    )
