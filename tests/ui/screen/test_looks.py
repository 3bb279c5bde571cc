"""How every page looks: it fits, in each language and on each kind of terminal.

After a change that is meant, run these with UPDATE_SNAPSHOTS=1 and read the difference.
"""

import asyncio
import os
import re
from functools import cache
from pathlib import Path

import pytest
from rich.cells import cell_len
from rich.color import Color

from bulbous_p2p import i18n
from bulbous_p2p.ui import screen
from bulbous_p2p.ui.screen.look import INKS, TO_ASCII, Look, terminal_look
from tests.ui.screen import gallery
from tests.ui.screen.driving import in_a_loop

SMALLEST = (80, 24)
ASCII = Look("mono", ascii=True)
SNAPSHOTS = Path(__file__).with_name("snapshots")


@cache
def toured(language, size, look):
    i18n.speak(language)
    return asyncio.run(gallery.tour(size, look))


def overflowing(name, canvas):
    """What was cut off at an edge, and rows where the program's own words were shortened."""
    text = canvas.text()
    for sentence in trailing_off():
        text = text.replace(i18n._(sentence).split()[-1], "")
    shortened = [row for row in text.splitlines() if "…" in row.replace(" … ", "")]
    return [(name, text) for text in (*canvas.cut, *shortened)]


@cache
def trailing_off():
    sources = (
        path.read_text(encoding="utf-8") for path in Path(screen.__file__).parent.rglob("*.py")
    )
    return {f"{found}…" for source in sources for found in re.findall(r'"([^"\n]+\w)…', source)}


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_page_fits_80_by_24(language):
    pages = toured(language, SMALLEST, None)
    i18n.speak(language)
    assert {"home", "lobby", "lesson-15", "BetsRevealed", "tiebreak", "end"} <= pages.keys()
    assert [fault for page in pages.items() for fault in overflowing(*page)] == []


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize(
    ("size", "setup"),
    [
        (SMALLEST, {"players": 2, "rules": "revised"}),
        (SMALLEST, {"players": 4, "rules": "revised", "teams": "yes"}),
        ((113, 24), {"players": 3}),
    ],
)
@in_a_loop
async def test_the_other_rule_sets_fit_too(language, size, setup):
    i18n.speak(language)
    assert [f async for page in gallery.game(size, **setup) for f in overflowing(*page)] == []


@in_a_loop
async def test_names_are_only_ever_text_however_wide_or_odd():
    names = ("[/]", "W" * 24, "漢字" * 12, "[bold red]e\u0301\U0001f344\x1b[2J")
    pages = await gallery.tour(SMALLEST, names=names)
    for canvas in pages.values():
        assert not canvas.cut
        for y in range(canvas.height):
            row = "".join(segment.text for segment in canvas.segments(y))
            assert cell_len(row) == 80 and "\x1b" not in row
    assert "[/]" in pages["end"].text() and "[bold red]é" in pages["lobby"].text()


def test_ascii_mode_draws_nothing_else_and_no_color_uses_no_colour():
    for name, canvas in toured("en", SMALLEST, ASCII).items():
        assert canvas.text().isascii() and not canvas.cut, name
        styles = {segment.style for y in range(canvas.height) for segment in canvas.segments(y)}
        assert not any(style.color or style.bgcolor for style in styles), name


def test_only_safe_glyphs_are_drawn():
    drawn = {letter for canvas in toured("en", SMALLEST, None).values() for letter in canvas.text()}
    assert {letter for letter in drawn if not letter.isascii()} <= set(map(chr, TO_ASCII))


@pytest.mark.parametrize(
    ("setting", "theme"),
    [
        ({}, "dark"),
        ({"NO_COLOR": "1"}, "mono"),
        ({"NO_COLOR": ""}, "dark"),
        ({"COLORFGBG": "0;15"}, "light"),
    ],
)
def test_the_environment_chooses_the_theme(monkeypatch, setting, theme):
    for name, value in setting.items():
        monkeypatch.setenv(name, value)
    assert terminal_look(ascii=False).theme == theme


@pytest.mark.parametrize("shade", [0, 1], ids=["dark", "light"])
def test_text_has_the_contrast_that_wcag_asks_for(shade):
    def luminance(ink):
        parts = (part / 255 for part in Color.parse(INKS[ink][shade]).get_truecolor())
        red, green, blue = (((part + 0.055) / 1.055) ** 2.4 for part in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    colours = ("red", "blue", "green", "yellow", "accent")
    inks = ("text", "faint", "gold", "good", "bad", *colours)
    pairs = [(ink, ground) for ink in inks for ground in ("ground", "panel", "accent.tint")]
    pairs += [(colour, f"{colour}.tint") for colour in colours]
    pairs += [("coal" if colour == "yellow" else "paper", f"{colour}.fill") for colour in colours]
    ratios = {pair: max(map(luminance, pair)) / min(map(luminance, pair)) for pair in pairs}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < 4.5} == {}


@pytest.mark.parametrize(
    ("title", "size", "look"),
    [("80x24", SMALLEST, None), ("ascii", SMALLEST, ASCII), ("120x36", (120, 36), None)],
    ids=["80x24", "ascii", "120x36"],
)
def test_the_main_pages_match_their_snapshots(title, size, look):
    names = "home action-bet BetsRevealed end"
    if title == "80x24":
        names += " host rules lobby lesson-5 activate tiebreak tracker cheated"
    pages, path = toured("en", size, look), SNAPSHOTS / f"{title}.txt"
    text = "".join(f"=== {name} ===\n{pages[name].text()}" for name in names.split())
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(text, encoding="utf-8", newline="\n")
    assert text == path.read_text(encoding="utf-8")
    assert not any(canvas.cut for canvas in pages.values())
