"""Past games, the record and the league on the full screen."""

from dataclasses import replace
from pathlib import Path

from bulbous_p2p.store import home
from bulbous_p2p.store.saved import SavedGame
from bulbous_p2p.store.seat_file import Ended
from bulbous_p2p.ui.screen.past import PastGames
from tests.audit.games import bakugan, played
from tests.league.test_commands import as_ana
from tests.ui.screen.driving import at, in_a_loop


def saved(game, name="game"):
    path = game.save(home.games_folder() / f"{name}-0.bulb")
    return SavedGame(
        game.charter, 0, path, 1_773_489_600, Ended(game.result.totals, game.result.winners)
    )


@in_a_loop
async def test_every_game_is_listed_and_the_filter_finds_the_oldest():
    usual, oldest = saved(bakugan()), saved(played(game="bakugan", names=("Zoe", "Rui")), "old")
    games = [*(replace(usual, transcript=Path(str(it))) for it in range(250)), oldest]
    chosen = []
    async with at(PastGames(games, chosen.append)) as player:
        await player.sees("251")
        await player.press("f", *"zoe", "space", *"2026-03", "enter")
        await player.sees("Zoe {} · Rui {}".format(*oldest.ended.totals))
        assert "Ana" not in player.text
        await player.tap("enter")
        assert chosen == [oldest]


@in_a_loop
async def test_a_report_and_a_transcript_are_saved_under_a_safe_name(tmp_path, monkeypatch):
    (out := tmp_path / "out").mkdir()
    monkeypatch.chdir(out)
    game = played(game="bakugan", names=("../<Zoë>", "Rui"))
    async with at(PastGames([saved(game)], print)) as player:
        for key in "ttr":
            await player.tap(key, "enter")
            await player.sees("Saved as")
            await player.tap("enter")
    stem = "2026-03-14-bakugan-Zoë-Rui"
    assert {it.name for it in out.iterdir()} == {stem + it for it in (".bulb", ".1.bulb", ".html")}
    assert (out / f"{stem}.bulb").read_bytes() == game.file()
    assert game.charter.table_id.hex() in (out / f"{stem}.html").read_text("utf-8")


@in_a_loop
async def test_the_record_and_a_clubs_league_open_from_past_games(tmp_path):
    as_ana()
    played(game="bakugan", names=("Zoe", "Tom"), seed=1).save(tmp_path / "club" / "game.bulb")
    async with at(PastGames([saved(bakugan())], print, "Ana")) as player:
        await player.tap("m")
        await player.sees("Against friends")
        await player.tap("escape", "l")
        await player.sees("rating, game by game")
        await player.tap("f")
        await player.paste(str(tmp_path / "lost"))
        await player.tap("enter")
        await player.sees("Enter OK")
        await player.tap("enter", "f")
        await player.paste(str(tmp_path / "club"))
        await player.tap("enter")
        await player.sees("Zoe")
        await player.tap("w")
        await player.press("ctrl+u")
        await player.paste(str(tmp_path / "wall"))
        await player.tap("enter")
        await player.sees("Saved as")
    assert "Zoe" in (tmp_path / "wall.html").read_text("utf-8")
