"""Finds text that does not fit a page: cut at an edge, shortened, or written over other text."""

import re
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

from bulbous_p2p import i18n
from bulbous_p2p.ui import screen
from bulbous_p2p.ui.screen.canvas import Canvas


@contextmanager
def noting_collisions():
    """While pages are drawn, words that land on words are added to `Canvas.cut`."""
    write = Canvas.write

    def watchful(canvas, x, y, text, *rest, **named):
        if 0 <= y < canvas.height and x >= 0 and any(map(str.isalnum, text)):
            start, end = canvas._left + x, canvas._left + min(canvas.width, x + len(text))
            under = "".join(canvas._letters[canvas._top + y][start:end])
            if any(map(str.isalnum, under)) and under.strip() not in text:
                canvas.cut.append(f"{text} (over: {under})")
        return write(canvas, x, y, text, *rest, **named)

    with patch.object(Canvas, "write", watchful):
        yield


def faults(name, canvas):
    """Call it in the language of the drawing. A name that is shortened counts too."""
    text = canvas.text()
    for sentence in _trailing_off():
        text = text.replace(i18n._(sentence).split()[-1], "")
    shortened = [row.strip() for row in text.splitlines() if "…" in row.replace(" … ", "")]
    return [*canvas.cut, *shortened]


@cache
def _trailing_off():
    """The texts that are meant to end in an ellipsis."""
    sources = (path.read_text("utf-8") for path in Path(screen.__file__).parents[2].rglob("*.py"))
    return {found for source in sources for found in re.findall(r'_\(\s*"([^"\n]+\w…)"', source)}
