"""How Bakugan looks: every table fits 80x24 in every language.

The kits and the table for two are checked with all the other pages, in ../test_looks.py.
After a change that is meant, run these with UPDATE_SNAPSHOTS=1 and read the difference.
"""

import asyncio
import os
from functools import cache
from pathlib import Path

import pytest

from bulbous_p2p import i18n
from bulbous_p2p.games.bakugan.board.cards import draw_details, draw_gate
from bulbous_p2p.games.bakugan.catalogue import PIECES
from bulbous_p2p.games.bakugan.text.cards import effects_text
from bulbous_p2p.ui.screen.canvas import Canvas
from bulbous_p2p.ui.screen.look import TO_ASCII, Look
from tests.games.bakugan.board import gallery
from tests.ui.screen.fitting import faults, noting_collisions
from tests.ui.screen.gallery import LANGUAGES, speaking

SMALLEST = (80, 24)
ASCII = Look("mono", ascii=True)
LISTS = ("tracker", "watching")
"""Pages whose lists of pieces may outgrow the window at a full table, and then trail off."""


def collected(pages):
    async def collect():
        return {name.removeprefix("bakugan-"): canvas async for name, canvas in pages}

    with noting_collisions():
        return asyncio.run(collect())


@cache
def toured(size, look):
    return collected(gallery.pages(size, look))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("table", gallery.TABLES.values(), ids=gallery.TABLES)
def test_every_table_fits_80_by_24(language, table):
    with speaking(language):
        pages = collected(gallery.game(SMALLEST, **table))
        if table.get("big"):
            pages |= collected(gallery.kits(SMALLEST, big="yes"))
        found = {
            fault: name
            for name, canvas in pages.items()
            for fault in (canvas.cut if name in LISTS else faults(f"bakugan-{name}", canvas))
        }
    assert {"place-place", "Threw", "BattleEnded", "end"} <= pages.keys()
    assert not found, "\n".join(f"{name}: {fault}" for fault, name in found.items())


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_pieces_text_can_be_read_whole(language):
    pages = {}
    with speaking(language):
        for name, piece in PIECES.items():
            rows = 2 if piece.kind == "supports" else 3
            pages[name] = Canvas(65 if piece.kind == "figures" else 78, rows, Look())
            draw_details(pages[name], piece)
            if piece.kind == "gates":
                pages[f"{name}'s face"] = face = Canvas(26, 9, Look())
                draw_gate(face, piece, (), effects_text(piece))
    assert [name for name, it in pages.items() if it.cut or "…" in it.text()] == []


def test_names_are_only_ever_text_however_wide_or_odd():
    names = ("[/]", "W" * 24, "漢字" * 12, "{name}\x1b[2J")
    pages = collected(gallery.game(SMALLEST, names=names, players=4))
    assert not any(canvas.cut or "\x1b" in canvas.text() for canvas in pages.values())
    assert "[/]" in pages["end"].text() and "{name}" in pages["end"].text()


def test_ascii_mode_draws_nothing_else_and_other_modes_only_safe_glyphs():
    for name, canvas in toured(SMALLEST, ASCII).items():
        assert canvas.text().isascii() and not canvas.cut, name
    drawn = {letter for canvas in toured(SMALLEST, None).values() for letter in canvas.text()}
    assert {letter for letter in drawn if not letter.isascii()} <= set(map(chr, TO_ASCII))


@pytest.mark.parametrize(
    ("title", "size", "look", "names"),
    [
        ("80x24", SMALLEST, None, "shelf-1 builder place-place throw-throw battle-play crowded"),
        ("ascii", SMALLEST, ASCII, "throw-throw battle-play"),
        ("140x40", (140, 40), None, "battle-play"),
    ],
    ids=["80x24", "ascii", "140x40"],
)
def test_the_main_pages_match_their_snapshots(title, size, look, names):
    pages = toured(size, look)
    path = Path(__file__).with_name("snapshots") / f"{title}.txt"
    text = "".join(f"=== {name} ===\n{pages[name].text()}" for name in names.split())
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(text, encoding="utf-8", newline="\n")
    assert text == path.read_text(encoding="utf-8")
    assert not any(canvas.cut for canvas in pages.values())
