"""How this terminal shows things: its colours, or none, and its glyphs."""

import os
import sys
from dataclasses import dataclass
from functools import cache
from typing import Literal

from rich.color import Color
from rich.style import Style

from bulbous_p2p.ui.screen.shades import of_16, of_256

Theme = Literal["dark", "light", "mono"]

# Each ink, on a dark terminal and on a light one. "X" is for text, "X.fill" is a solid area that
# carries "paper" text, and "X.tint" is a quiet area that carries "X" text.
INKS = {
    "ground": ("#14161f", "#faf7ef"),
    "panel": ("#232738", "#e9e4d4"),
    "back": ("#3b4266", "#c9c6dc"),
    "line": ("#4a506c", "#aaa48f"),
    "text": ("#e8e6df", "#22242c"),
    "faint": ("#9299b2", "#5f6070"),
    "accent": ("#d3a6ff", "#6c32ae"),
    "good": ("#7fdc9a", "#17692f"),
    "bad": ("#ff8f87", "#ad2019"),
    "gold": ("#ffd75f", "#7d5a00"),
    "paper": ("#fffaf0", "#fffaf0"),
    "coal": ("#1c1a22", "#1c1a22"),
    "skin": ("#f3e2c2", "#e6cb9b"),
    "skin.shade": ("#c9ab80", "#b08d5a"),
    "red": ("#ff7b72", "#ad2019"),
    "red.fill": ("#cf3b3b", "#cf3b3b"),
    "red.tint": ("#43222a", "#f6d9d2"),
    "blue": ("#74b6ff", "#1753ad"),
    "blue.fill": ("#2f6fd0", "#2f6fd0"),
    "blue.tint": ("#1d2e4f", "#d6e2f3"),
    "green": ("#6fd88b", "#17692f"),
    "green.fill": ("#208244", "#208244"),
    "green.tint": ("#1b3a2b", "#d5ead3"),
    "yellow": ("#f7d154", "#7d5a00"),
    "yellow.fill": ("#e8b424", "#e8b424"),
    "yellow.tint": ("#41391d", "#f6ebbb"),
    "red.rim": ("#8e2430", "#8e2430"),
    "blue.rim": ("#1f4896", "#1f4896"),
    "green.rim": ("#185c34", "#185c34"),
    "yellow.rim": ("#b07d12", "#b07d12"),
    "accent.fill": ("#7d4cc2", "#7d4cc2"),
    "accent.tint": ("#322650", "#e7dbf3"),
}

# With 256 colours, where the nearest one would be too pale or look like its neighbour.
_OF_256 = {
    "panel": (235, 254),
    "back": (60, 146),
    "faint": (249, 240),
    "yellow.tint": (235, 230),
    "red.fill": (160, 160),
    "red.rim": (88, 88),
    "green.fill": (28, 28),
    "green.rim": (22, 22),
    "accent.tint": (238, 189),
    "blue.tint": (235, 153),
}

_GLYPHS = {
    "╭╮╰╯┌┐└┘├┤┬┴┼": "+",
    "─—–": "-",
    "│": "|",
    "╔╗╚╝║█▀▄▌▐": "#",
    "═": "=",
    "░▒": "/",
    "●": "O",
    "○•": "o",
    "▲↑": "^",
    "▼↓": "v",
    "►→": ">",
    "◄←": "<",
    "·": "-",
    "×": "x",
    "…": "~",
    "√": "*",
    "“”": '"',
    "«": "<",
    "»": ">",
    "’": "'",
}
TO_ASCII = {ord(glyph): plain for glyphs, plain in _GLYPHS.items() for glyph in glyphs}
"""Every glyph that a page may use besides letters. Each has a stand-in of the same width."""


@dataclass(frozen=True, slots=True)
class Look:
    theme: Theme = "dark"
    ascii: bool = False
    colours: str | None = "truecolor"
    """How many the terminal has, in Rich's words: `truecolor`, `256` or `standard`."""

    @property
    def pixels(self) -> bool:
        """Whether pictures can be made of coloured half-blocks."""
        return self.theme != "mono" and not self.ascii


def terminal_look(ascii: bool, chosen: str = "", colours: str | None = "truecolor") -> Look:
    """The look that the player has `chosen`, or else the one that the environment asks for."""
    theme: Theme = "dark"
    light_behind = os.environ.get("COLORFGBG", "").split(";")[-1] in ("7", "15")
    if os.environ.get("NO_COLOR") or chosen == "mono":
        theme = "mono"
    elif chosen == "light" or (light_behind and chosen != "dark"):
        theme = "light"
    encoding = getattr(sys.__stdout__, "encoding", None) or "utf-8"
    return Look(theme, ascii or not encoding.lower().startswith("utf"), colours)


@cache
def cell_style(look: Look, pen: str, ground: str) -> Style:
    """A pen is an ink and effects, such as `red bold`. An ink is one of `INKS`, or `#rrggbb`."""
    words = pen.split()
    ink = next((word for word in words if word in INKS or word.startswith("#")), "text")
    effects = Style(bold="bold" in words, underline="underline" in words)
    if look.theme == "mono":
        # A solid area of a text ink is a highlight, which must outlive its colour.
        highlight = ground in ("accent", "gold", "good", "bad", "text")
        return effects + Style(dim=ink in ("faint", "line"), reverse=highlight)
    return effects + Style(color=_colour(look, ink), bgcolor=_colour(look, ground))


@cache
def _colour(look: Look, ink: str) -> Color:
    shade = look.theme == "light"
    exact = INKS[ink][shade] if ink in INKS else ink
    if look.colours == "256":
        return Color.from_ansi(_OF_256[ink][shade]) if ink in _OF_256 else of_256(exact)
    return Color.parse(exact) if look.colours == "truecolor" else of_16(exact)
