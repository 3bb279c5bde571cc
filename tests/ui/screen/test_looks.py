"""How every page looks: it fits, in each language and on each kind of terminal.

Translators run `pytest tests/ui/screen/test_looks.py -k "fits and uk"`, and see the pages with
`python -m tools.screenshots --all DIR --lang uk`. After a change that is meant, run these with
UPDATE_SNAPSHOTS=1 and read the difference.
"""

import asyncio
import os
from functools import cache
from pathlib import Path

import pytest
from rich.cells import cell_len
from rich.color import Color

from bulbous_p2p.ui.screen.canvas import Canvas, abridge, shorten
from bulbous_p2p.ui.screen.look import INKS, TO_ASCII, Look, cell_style, terminal_look
from tests.ui.screen import gallery
from tests.ui.screen.driving import in_a_loop
from tests.ui.screen.fitting import faults, noting_collisions

SMALLEST = (80, 24)
ASCII = Look("mono", ascii=True)
SNAPSHOTS = Path(__file__).with_name("snapshots")


@cache
def toured(size, look, language):
    with gallery.speaking(language):
        return asyncio.run(gallery.tour(size, look))


@pytest.mark.parametrize("language", gallery.LANGUAGES)
def test_every_page_fits_80_by_24(language):
    pages = toured(SMALLEST, None, language)
    with gallery.speaking(language):
        pages = pages | asyncio.run(gallery.detour(SMALLEST))
        found = {fault: name for name, canvas in pages.items() for fault in faults(name, canvas)}
    assert {"home", "lesson-15", "teams-end", "tiebreak", "replay", "bakugan-end"} <= pages.keys()
    assert not found, "\n".join(f"{name}: {fault}" for fault, name in found.items())


def test_the_check_notices_text_that_is_cut_shortened_or_written_over():
    canvas = Canvas(12, 3, Look())
    with noting_collisions():
        canvas.write(0, 0, "far too long for it")
        canvas.write(0, 1, shorten("a long label", 7))
        canvas.write(0, 2, "left part")
        canvas.line(2, [("right", "")], "right")
    assert faults("page", canvas) == ["far too long for it", "right (over: rt   )", "a long…"]


@pytest.mark.parametrize("width", [-3, 0, 1, 2, 3])
def test_text_can_be_shortened_to_no_room_at_all(width):
    assert [cell_len(shorten(text, width)) <= max(1, width) for text in ("", "漢字")] == [True] * 2
    assert abridge("some words", width, 0) == ()


@pytest.mark.parametrize("text", ["👩\u200d💻", "❤\ufe0f", "👍🏽", "🇵🇹", "प्रियंका", "می\u200cخواهم"])
def test_joined_letters_are_drawn_as_typed_and_keep_the_row_in_place(text):
    canvas = Canvas(20, 1, Look())
    canvas.write(canvas.write(0, 0, f"{text}\u200d"), 0, "|")
    row = "".join(segment.text for segment in canvas.segments(0))
    assert row.rstrip() == f"{text}|" and cell_len(row) == 20


@pytest.mark.parametrize("size", [(81, 27), (113, 24), (100, 31), (180, 50), (250, 70)])
@in_a_loop
async def test_larger_windows_lose_no_text(size):
    with gallery.speaking("long"), noting_collisions():
        teams = gallery.game(size, **gallery.RULE_SETS["teams"])
        assert [fault async for page in teams for fault in faults(*page)] == []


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
    for name, canvas in toured(SMALLEST, ASCII, "en").items():
        assert canvas.text().isascii() and not canvas.cut, name
        styles = {segment.style for y in range(canvas.height) for segment in canvas.segments(y)}
        assert not any(style.color or style.bgcolor for style in styles), name


def test_only_safe_glyphs_are_drawn():
    pages = toured(SMALLEST, None, "en").values()
    drawn = {letter for canvas in pages for letter in canvas.text()}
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
    assert terminal_look(False, "light").theme == ("mono" if theme == "mono" else "light")


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("colours", ["256", "standard"])
def test_with_few_colours_the_suits_still_differ_and_all_text_shows(theme, colours):
    look = Look(theme, colours=colours)
    suits = ("red", "blue", "green", "yellow", "accent")
    assert len({cell_style(look, "text", f"{suit}.fill").bgcolor for suit in suits}) == 5
    for ink in ("text", "faint", "gold", "good", "bad", *suits):
        for ground in ("ground", "panel", "accent.tint", "blue.tint"):
            style = cell_style(look, ink, ground)
            assert style.color != style.bgcolor, (ink, ground)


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
        names += " host rules lobby lobby-duel-guest lesson-5 activate tiebreak tracker cheated"
    pages, path = toured(size, look, "en"), SNAPSHOTS / f"{title}.txt"
    text = "".join(f"=== {name} ===\n{pages[name].text()}" for name in names.split())
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(text, encoding="utf-8", newline="\n")
    assert text == path.read_text(encoding="utf-8")
    assert not any(canvas.cut for canvas in pages.values())
