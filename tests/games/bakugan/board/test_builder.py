"""Choosing, building and saving a kit on the full screen."""

import json
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from click.testing import CliRunner

from bulbous_p2p import i18n
from bulbous_p2p.cli import bulbous
from bulbous_p2p.games.bakugan import kits, moves, trial
from bulbous_p2p.games.bakugan.game import GAME
from bulbous_p2p.games.bakugan.kit_files import kit_move, kits_folder, save_kit, saved_kits
from bulbous_p2p.games.bakugan.kits import ready as ready_kits
from bulbous_p2p.games.bakugan.ruleset import rule_set
from bulbous_p2p.ui.plain import PlainClient
from bulbous_p2p.ui.screen.canvas import Canvas
from bulbous_p2p.ui.screen.look import Look
from bulbous_p2p.ui.screen.session_page import SessionPage
from tests.games.bakugan.scenario import kit
from tests.ui.screen.driving import Recorder, at, in_a_loop, practice
from tests.ui.screen.gallery import speaking

SETUP = GAME.setup()
READY = ready_kits(rule_set(SETUP))


@asynccontextmanager
async def at_the_shelf(**options):
    async with at(SessionPage(practice(2, 1, "bakugan", **options))) as player:
        await player.next_turn()
        yield player


def names(move):
    return sorted(piece.name for piece in kits.pieces_of(move))


async def sealed(player):
    await player.until(lambda: player.table.pacer.latest.state.phase != "kit")
    return sorted(piece.name for piece in moves.kit_in(player.table.pacer.latest.view).values())


def pyra_with(new):
    return sorted(new if name == "vulkarn" else name for name in names(READY["pyra"]))


@in_a_loop
async def test_one_key_starts_a_first_game():
    async with at_the_shelf() as player:
        await player.press("enter")
        assert await sealed(player) == names(READY["pyra"])


@in_a_loop
async def test_a_kit_is_changed_saved_and_played():
    async with at_the_shelf() as player:
        await player.press("b", "enter", "home", "enter", "s", *"My kit", "enter")
        assert "Saved as" in player.text
        assert names(kit_move("my kit", SETUP)) == pyra_with("sootle")
        await player.press("p")
        assert await sealed(player) == pyra_with("sootle")


@in_a_loop
async def test_a_kit_is_changed_with_the_mouse_and_kept_as_a_draft():
    async with at_the_shelf() as player:
        for text in ("Read or change it", "Kindrel", "Kindrel", "back"):
            await player.click(text)
        assert "Play with Draft" in player.text and not saved_kits()
        await player.tap("enter")
        assert await sealed(player) == pyra_with("kindrel")


@in_a_loop
async def test_an_illegal_kit_is_explained_and_can_be_neither_played_nor_saved():
    async with at_the_shelf() as player:
        await player.tap("b", "enter", "home", *["down"] * 4, "enter")
        assert "Scorvan is there twice" in player.text
        await player.tap("enter", "home", *["down"] * 8, "enter")
        await player.tap("down", "enter", "home", *["down"] * 5, "enter", "p", "s")
        assert (
            "over budget by 6: it costs 106" in player.text and "Name of the kit" not in player.text
        )
        await player.tap("escape", "enter")
        assert "over budget" in player.text and player.table.pacer.latest.state.phase == "kit"


@in_a_loop
async def test_a_name_that_is_taken_is_refused_and_the_kit_stays():
    async with at_the_shelf() as player:
        await player.press("b", "enter", "home", "enter", "s", *"nox", "enter")
        assert "already a kit called nox" in player.text and "points: 81 of 100" in player.text


@in_a_loop
async def test_saved_kits_are_on_the_shelf_and_one_for_another_game_can_be_filled_out():
    save_kit("night", READY["nox"], SETUP)
    (kits_folder() / "torn.toml").write_text("figures = [")
    async with at_the_shelf(big="yes") as player:
        await player.tap("8", "enter")
        assert "TOML" in player.text
        await player.tap("7", "enter")
        assert "Figures: this game takes 6, and the kit has 3." in player.text
        await player.tap("b", "p")
        assert set(await sealed(player)) > set(names(READY["nox"]))


@in_a_loop
async def test_the_offers_are_searched_and_filtered():
    async with at_the_shelf() as player:
        await player.press("b", "/", *"WATER wild", "enter")
        assert "Maelgor" in player.text and "Rillo" not in player.text
        await player.press("/", *"zz", "enter", "enter")
        assert "No piece matches." in player.text
        await player.press("escape", "f")
        assert "Steamrik" in player.text and "Rillo" not in player.text
        await player.press("down", "f")
        assert "Rillo" in player.text and "Caldrax" not in player.text


@in_a_loop
async def test_dropping_a_favoured_figure_brings_a_warning():
    async with at_the_shelf() as player:
        await player.press("b")
        assert "favours" not in player.text
        await player.press("down", "enter", "home", "enter")
        assert "Ashgard favours Scorvan, who is not in this kit." in player.text


@in_a_loop
async def test_one_key_tries_a_kit_against_each_ready_one(monkeypatch):
    monkeypatch.setattr(trial, "GAMES", 2)
    async with at_the_shelf() as player:
        await player.press("b", "t")
        await player.sees("a bot wins about")
        assert all(name.title() in player.text for name in READY) and not player.canvas.cut


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@in_a_loop
async def test_no_offer_is_cut_short(language):
    with speaking(language):
        async with at_the_shelf() as player:
            await player.tap("b")
            for _piece in READY["pyra"].secrets:
                offers = player.app.pages[-1]._offers
                for row in offers.rows:
                    width = offers.scrollable_content_region.width
                    row.draw(canvas := Canvas(width, row.height, Look()), here=False)
                    assert "…" not in canvas.text() and not canvas.cut
                await player.tap("down")


@in_a_loop
async def test_a_stored_kit_that_is_now_over_budget_says_by_how_much_and_opens_in_the_builder():
    words = "tuffa dolmar pebbix cragmoor mesara hushmere impeto maxima nullia quarrix quarrix"
    pieces = [kits.named(word) for word in words.split()]
    save_kit("old one", kits.kit_of(pieces), SETUP)
    over = f"over budget by {rule_set(SETUP).cost(pieces) - rule_set(SETUP).budget}:"
    shown = CliRunner().invoke(bulbous, ["kits", "old one"])
    said = " ".join(shown.output.split()) + str(shown.exception)
    assert all(it in said for it in ("Dolmar (earth", over, 'bulbous kits "old one" --build'))
    assert CliRunner().invoke(bulbous, ["kits", "old one", "--revision", "1"]).exit_code == 0
    async with at_the_shelf() as player:
        await player.tap("7")
        assert over in player.text and "Press B" in player.text
        await player.tap("b")
        assert over in player.text and "Dolmar" in player.text


@in_a_loop
async def test_a_rematch_starts_from_the_last_kit():
    async with at_the_shelf() as player:
        await player.press("b", "enter", "home", "enter", "p")
        last = await sealed(player)
        await player.next_turn()
        await player.receive(replace(player.table.pacer.latest, finished=True))
        await player.receive(practice(2, 1, "bakugan").updates.get())
        assert "Play with Last kit" in player.text
        await player.tap("b")
        assert sorted(piece.name for piece in player.app.pages[-1]._kit) == last


def test_the_plain_client_starts_a_rematch_from_the_word_same(capsys):
    client = PlainClient(session := Recorder(), listens=False)
    first = practice(2, 1, "bakugan").updates.get()
    for line in ("pyra -vulkarn +sootle", "same -sootle +rillo"):
        client._take(first)
        client.obey(line)
        client._take(replace(first, prompt=None, finished=True))
    assert [names(it.move) for it in session.calls] == [pyra_with("sootle"), pyra_with("rillo")]
    assert capsys.readouterr().out.count("Last time you typed") == 1


def test_simulate_gives_each_bot_its_kit():
    def simulate(*more):
        return CliRunner().invoke(bulbous, ["simulate", "--games", "30", "--jobs", "1", *more])

    save_kit("feeble", kit(), SETUP)
    for listed, winner in (("feeble,pyra", 1), ("pyra,feeble", 0)):
        result = simulate("--game", "bakugan", "--kits", listed, "--json")
        assert json.loads(result.stdout)["win_share"][winner] > 0.8
    assert "has no kits" in simulate("--kits", "nox").output
    assert simulate("--game", "bakugan", "--kits", "nox,nox,nox").exit_code


@in_a_loop
async def test_a_drawing_that_falls_due_as_the_program_ends_is_dropped():
    async with at_the_shelf() as player:
        await player.press("b")
        windows = player.app.windows.copy()
    player.app.windows, drawn_at = windows, player.app._drawn_at
    player.app.redraw()
    assert player.app._drawn_at == drawn_at
