"""Turns pages of the full-screen client into an SVG, still or moving, that needs no one font."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from html import escape

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from bulbous_p2p.ui.screen.look import Look, cell_style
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


def _row(segments: Iterable[Segment]) -> str:
    """Its shapes and letters, with its top at 0."""
    areas, blocks, lines = (defaultdict[str, str](str) for _ in range(3))
    texts, x = [], 0
    for text, style, _ in segments:
        style = style or Style()
        ink, ground = _colours(style)
        width = cell_len(text) * WIDE
        areas[ground] += f"M{x} 0h{width}v{HIGH + 0.5}h-{width}z"  # or seams show when scaled
        letters, places = "", []
        for letter in text:
            if letter in _BLOCKS:
                left, top, across, down = _BLOCKS[letter]
                blocks[ink] += f"M{x + left * 5} {top * 10}h{across * 5}v{down * 10}h-{across * 5}z"
            elif letter in _LINES:
                lines[ink] += f"M{x} 0{_LINES[letter]}"
            elif letter != " ":
                letters += letter
                places.append(str(x))
            x += cell_len(letter) * WIDE
        if letters:
            effects = ' font-weight="bold"' * bool(style.bold)
            effects += ' text-decoration="underline"' * bool(style.underline)
            at = f'x="{" ".join(places)}" y="16"'
            texts.append(f'<text {at} fill="{ink}"{effects}>{escape(letters)}</text>')
    shapes = [
        f'<path fill="{ink}" shape-rendering="crispEdges" d="{path}"/>'
        for layer in (areas, blocks)
        for ink, path in layer.items()
    ]
    shapes += [
        f'<path fill="none" stroke="{ink}" stroke-width="1.4" d="{d}"/>' for ink, d in lines.items()
    ]
    return "".join((*shapes, *texts))


def _window(columns: int, rows: int, look: Look, content: Iterable[str]) -> str:
    width, height = columns * WIDE + 2 * MARGIN, rows * HIGH + 2 * MARGIN
    size = f'width="{width}" height="{height}"'
    inside = f'x="{MARGIN}" y="{MARGIN}" width="{columns * WIDE}" height="{rows * HIGH}"'
    surround = _colours(cell_style(look, "text", "ground"))[1]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" {size}>',
            f'<rect {size} rx="10" fill="{surround}"/>',
            f'<svg {inside} font-family="{FONTS}" font-size="16.5">',
            *content,
            "</svg></svg>\n",
        ]
    )


def picture(canvas: Shot) -> str:
    rows = (
        f'<g transform="translate(0 {y * HIGH})">{_row(canvas.segments(y))}</g>'
        for y in range(canvas.height)
    )
    return _window(canvas.width, canvas.height, canvas.look, rows)


def animation(frames: Sequence[tuple[float, Sequence[Iterable[Segment]]]], columns: int) -> str:
    """Each frame is its seconds and its rows. They stand side by side, and the view jumps along."""
    numbers: dict[str, int] = {}  # each distinct row is drawn once
    uses, stops, shown, length = [], [], 0.0, sum(seconds for seconds, _rows in frames)
    for index, (seconds, rows) in enumerate(frames):
        x = index * columns * WIDE
        stops.append(f"{100 * shown / length:.2f}%{{transform:translateX(-{x}px)}}")
        shown += seconds
        for y, row in enumerate(rows):
            number = numbers.setdefault(_row(row), len(numbers))
            uses.append(f'<use href="#r{number}" x="{x}" y="{y * HIGH}"/>')
    content = [
        f"<style>@keyframes play{{{''.join(stops)}}}",
        f"#frames{{animation:play {length:.1f}s step-end infinite}}",
        "@media (prefers-reduced-motion){#frames{animation:none}}</style><defs>",
        *(f'<g id="r{number}">{row}</g>' for row, number in numbers.items()),
        f'</defs><g id="frames">{"".join(uses)}</g>',
    ]
    return _window(columns, len(frames[0][1]), Look(), content)
