"""Choosing, building and saving a kit on the full screen."""

from contextlib import asynccontextmanager

from bulbous_p2p.games.bakugan import kits, moves
from bulbous_p2p.games.bakugan.game import GAME
from bulbous_p2p.games.bakugan.kit_files import kit_move, kits_folder, save_kit, saved_kits
from bulbous_p2p.games.bakugan.kits import ready as ready_kits
from bulbous_p2p.games.bakugan.ruleset import rule_set
from bulbous_p2p.ui.screen.session_page import SessionPage
from tests.ui.screen.driving import at, in_a_loop, practice

SETUP = GAME.setup()
READY = ready_kits(rule_set(SETUP))


@asynccontextmanager
async def at_the_shelf(**options):
    async with at(SessionPage(practice(2, 1, "bakugan", **options))) as player:
        await player.next_turn()
        yield player


def names(kit):
    return sorted(piece.name for piece in kits.pieces_of(kit))


async def sealed(player):
    await player.until(lambda: player.table.pacer.latest.state.phase != "kit")
    return sorted(piece.name for piece in moves.kit_in(player.table.pacer.latest.view).values())


def pyra_with(new):
    return sorted(new if name == "scorvan" else name for name in names(READY["pyra"]))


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
        await player.tap("b", "enter", "home", "down", "enter")
        assert "Emberic is there twice" in player.text
        await player.tap("enter", "home", *["down"] * 8, "enter")
        await player.tap("down", "enter", "home", *["down"] * 7, "enter", "p", "s")
        assert (
            "over budget by 2: it costs 30" in player.text and "Name of the kit" not in player.text
        )
        await player.tap("escape", "enter")
        assert "over budget" in player.text and player.table.pacer.latest.state.phase == "kit"


@in_a_loop
async def test_a_name_that_is_taken_is_refused_and_the_kit_stays():
    async with at_the_shelf() as player:
        await player.press("b", "enter", "home", "enter", "s", *"nox", "enter")
        assert "already a kit called nox" in player.text and "points: 22 of 28" in player.text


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
