"""A grid of cells to draw on. It knows no markup, so any text is safe to write."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import lru_cache
from itertools import groupby
from typing import Literal, Self

from rich.cells import cell_len, chop_cells, split_graphemes
from rich.segment import Segment

from bulbous_p2p.ui.screen.look import TO_ASCII, Look, cell_style

Align = Literal["left", "centre", "right"]
Span = tuple[str, str]
"""A text and its style."""

ROUND, DOUBLE = "╭╮╰╯─│", "╔╗╚╝═║"
_LOOSE_JOINERS = re.compile("(?<![^\x00-\u05ff])\u200d+|\u200d+(?![^\x00-\u05ff\u200d])")
"""Those beside a letter that never joins. Rich would give the next letter no column."""


@lru_cache(maxsize=4096)
def _cells(text: str) -> tuple[str, ...]:
    """One entry for each column. The second column of a wide character is empty."""
    cells: list[str] = []
    text = "".join(filter(_is_harmless, unicodedata.normalize("NFC", text)))
    text = _LOOSE_JOINERS.sub("", text)
    for start, end, width in split_graphemes(text)[0]:  # as Textual will measure them
        cells += (text[start:end], "")[:width]
    return tuple(cells)


def _is_harmless(letter: str) -> bool:
    """Control codes and direction marks must not pass. Joiners are part of spelling."""
    unsafe = unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Zl", "Zp")
    return not unsafe or letter in "\u200c\u200d"


def printable(text: str) -> str:
    return "".join(_cells(text))


def width_of(text: str) -> int:
    return len(_cells(text))


def shorten(text: str, width: int) -> str:
    """For other people's text, which may be of any length."""
    cells = _cells(text)
    if len(cells) <= max(0, width):
        return text
    end = max(0, width - 1)
    return "".join(cells[: end - (cells[end] == "")]) + "…"


def fitting(width: int, *texts: str) -> str:
    """The first of several ways to say a thing that there is room for, or else the last."""
    return next((text for text in texts if width_of(text) <= width), texts[-1])


@lru_cache(maxsize=2048)
def wrap(text: str, width: int) -> tuple[str, ...]:
    """Later rows of a line of chat are marked, so that none can pass for another speaker's."""
    if text.startswith("» ") and width_of(text) > width:
        first, *later = wrap(text[2:], width - 2)
        return f"» {first}", *(f"… {row}" for row in later)
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split():
            if line and width_of(line) + 1 + width_of(word) <= width:
                line += " " + word
                continue
            *full, rest = chop_cells(word, max(2, width)) or [""]
            lines += [line, *full] if line else full
            line = rest
        lines.append(line)
    return tuple(lines)


def abridge(text: str, width: int, rows: int) -> tuple[str, ...]:
    """Wrapped, with the last of these rows shortened if there would be more."""
    lines = wrap(text, width)
    if len(lines) <= rows:
        return lines
    return (*lines[: rows - 1], shorten(" ".join(lines[rows - 1 :]), width))[:rows]


class Canvas:
    """A style is a pen and perhaps a ground: `gold bold`, `paper on red.fill`. See `look.INKS`.

    A cell that is given a `key` presses that key when it is clicked, so the mouse needs no code
    of its own. Text that did not fit is noted in `cut`, where the tests look for it.
    """

    def __init__(self, width: int, height: int, look: Look) -> None:
        self.width, self.height, self.look = width, height, look
        self.cut: list[str] = []
        self._left = self._top = 0
        self._letters = [[" "] * width for _ in range(height)]
        self._pens = [["text"] * width for _ in range(height)]
        self._grounds = [["ground"] * width for _ in range(height)]
        self._keys = [[""] * width for _ in range(height)]

    def part(self, x: int, y: int, width: int, height: int) -> Self:
        """A window on the same cells, with its own origin. Nothing drawn there leaves it."""
        x, y = min(max(0, x), self.width), min(max(0, y), self.height)
        window = copy(self)
        window._left, window._top = self._left + x, self._top + y
        window.width = max(0, min(width, self.width - x))
        window.height = max(0, min(height, self.height - y))
        return window

    def middle(self, width: int, height: int) -> Self:
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    def write(self, x: int, y: int, text: str, style: str = "", key: str = "") -> int:
        """Write on one row, and return the column that follows."""
        cells = _cells(text.translate(TO_ASCII) if self.look.ascii else text)
        end = x + len(cells)
        if x < 0 or end > self.width or not 0 <= y < self.height:
            if text.strip():
                self.cut.append(text)
            if not 0 <= y < self.height:
                return end
            cells, x = cells[max(0, -x) : max(0, self.width - x)], max(0, x)
        row, count = self._top + y, len(cells)
        place = slice(self._left + x, self._left + x + count)
        pen, _, ground = f" {style}".partition(" on ")
        self._letters[row][place] = cells
        self._pens[row][place] = [pen] * count
        if ground:
            self._grounds[row][place] = [ground] * count
        if key:
            self._keys[row][place] = [key] * count
        return end

    def line(self, y: int, spans: Iterable[Span], align: Align = "left", key: str = "") -> int:
        """Write spans side by side, and return the column that follows."""
        spans = list(spans)
        spare = self.width - sum(width_of(text) for text, _ in spans)
        x = {"left": 0, "centre": spare // 2, "right": spare}[align]
        for text, style in spans:
            x = self.write(x, y, text, style, key)
        return x

    def centre(self, y: int, text: str, style: str = "") -> None:
        self.line(y, [(text, style)], "centre")

    def paragraph(self, y: int, text: str, style: str = "", align: Align = "left") -> int:
        """Write wrapped text, and return the row that follows."""
        for line in wrap(text, self.width):
            self.line(y, [(line, style)], align)
            y += 1
        return y

    def passage(self, y: int, spans: Iterable[Span]) -> int:
        """Write centred paragraphs, and return the row that follows."""
        for text, style in spans:
            y = self.paragraph(y, text, style, "centre")
        return y

    def fill(self, ground: str) -> None:
        for y in range(self.height):
            self.write(0, y, " " * self.width, f"on {ground}")

    def box(self, style: str = "line", title: str = "", edges: str = ROUND) -> Self:
        """Draw a border, and return what is inside it."""
        top_left, top_right, low_left, low_right, across, down = list(edges)
        span = across * (self.width - 2)
        self.write(0, 0, top_left + span + top_right, style)
        self.write(0, self.height - 1, low_left + span + low_right, style)
        for y in range(1, self.height - 1):
            self.write(0, y, down, style)
            self.write(self.width - 1, y, down, style)
        if title:
            self.write(2, 0, f" {title} ", "faint bold" if style == "line" else f"{style} bold")
        return self.part(1, 1, self.width - 2, self.height - 2)

    def pixels(self, x: int, y: int, rows: Sequence[str], inks: Mapping[str, str]) -> None:
        """Draw a picture, two rows of it to a cell. A letter that has no ink is left clear."""
        for down in range(0, len(rows), 2):
            below = rows[down + 1] if down + 1 < len(rows) else " " * len(rows[down])
            across = x
            for (high, low), run in groupby(zip(rows[down], below, strict=True)):
                upper, lower, count = inks.get(high), inks.get(low), len(list(run))
                if upper == lower and upper and self.look.pixels:
                    self.write(across, y + down // 2, " " * count, f"on {upper}")
                elif upper and lower:
                    glyph, style = ("█", upper) if upper == lower else ("▄", f"{lower} on {upper}")
                    self.write(across, y + down // 2, glyph * count, style)
                elif ink := upper or lower:
                    self.write(across, y + down // 2, ("▀" if upper else "▄") * count, ink)
                across += count

    def on_click(self, key: str) -> None:
        """Make the whole of this canvas press a key."""
        for row in self._keys[self._top : self._top + self.height]:
            row[self._left : self._left + self.width] = [key] * self.width

    # Reading a whole canvas back

    def key_at(self, x: int, y: int) -> str:
        return self._keys[y][x] if 0 <= x < self.width and 0 <= y < self.height else ""

    def same_row(self, other: Self, y: int) -> bool:
        return (
            y < other.height
            and self.look == other.look
            and self._letters[y] == other._letters[y]
            and self._pens[y] == other._pens[y]
            and self._grounds[y] == other._grounds[y]
        )

    def segments(self, y: int) -> list[Segment]:
        letters, segments, x = self._row(y), [], 0
        for style, run in groupby(zip(self._pens[y], self._grounds[y], strict=True)):
            start, x = x, x + len(list(run))
            segments.append(Segment("".join(letters[start:x]), cell_style(self.look, *style)))
        return segments

    def text(self) -> str:
        return "".join("".join(self._row(y)).rstrip() + "\n" for y in range(self.height))

    def _row(self, y: int) -> list[str]:
        """The row's letters, with a space for any wide character that was half drawn over."""
        letters = self._letters[y]
        if "" not in letters and cell_len("".join(letters)) == self.width:
            return letters
        whole: list[str] = []
        for x, letter in enumerate(letters):
            if len(whole) == x:
                if cell_len(letter) == 2 and letters[x + 1 : x + 2] == [""]:
                    whole += (letter, "")
                else:
                    whole.append(letter if cell_len(letter) == 1 else " ")
        return whole
