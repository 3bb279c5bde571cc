"""The page, the seasons and `stats`, from the command line."""

import json
import os
import re
import time
from datetime import date, timedelta
from pathlib import Path

import pytest

from bulbous_p2p.store import home
from bulbous_p2p.store.saved import saved_games
from tests.audit.games import bakugan, played, run

DOCS = (Path(__file__).parents[2] / "docs" / "league.md").read_text("utf-8")


def as_ana():
    """Give this data folder the identity of the first seat."""
    home.folder().mkdir(exist_ok=True)
    identity = {"format": 1, "secret": bakugan().table.credentials[0].identity.hex()}
    (home.folder() / "identity.json").write_text(json.dumps(identity))


def test_names_stay_text_on_the_page_and_it_loads_nothing(tmp_path):
    played(game="bakugan", names=("<script>x", "\"><b a='")).save(tmp_path / "game.bulb")
    (tmp_path / "bulbous-club.txt").write_text("title </title><script>")
    assert run("league", tmp_path, "--html", tmp_path / "out.html").exit_code == 0
    page = (tmp_path / "out.html").read_text("utf-8")
    assert "&lt;script&gt;x" in page and "<polyline" in page
    assert not re.search(r"<script|<b a=|https?:|src=", page)


def test_hosted_bots_are_on_the_page_only_if_asked_for(tmp_path):
    played(game="bakugan", bots=(1,)).save(tmp_path / "game.bulb")
    for flags in ((), ("--bots",)):
        printed = run("league", tmp_path, "--html", tmp_path / "out.html", *flags).stdout
        page = (tmp_path / "out.html").read_text("utf-8")
        assert ("Rui" in printed) == ("Rui" in page) == bool(flags)


def test_the_page_never_replaces_a_game(tmp_path):
    path = bakugan().save(tmp_path / "game.bulb")
    assert run("league", path, "--html", path).exit_code == 2
    assert path.read_bytes() == bakugan().file()


def test_one_players_opponents(tmp_path):
    path, loser = bakugan().save(tmp_path / "game.bulb"), bakugan().charter.names[bakugan().loser]
    assert re.search(r" +1 +0 +0 +1$", run("league", path, "--player", loser.upper()).stdout)
    assert "Nobody in this league" in run("league", path, "--player", "Zoe").stderr


def test_an_undated_game_is_in_no_season_that_has_a_start(tmp_path):
    path = bakugan().save(tmp_path / "game.bulb")
    assert "No games were found in this season" in run("league", path, "--since=2020-01-01").stdout
    assert "Until 2020-01-01, 1 game" in run("league", path, "--until=2020-01-01").stdout


@pytest.mark.parametrize(
    "days", [["--since=1/2/2026"], ["--since=2026-02-01", "--until=2026-01-01"]]
)
def test_a_season_that_makes_no_sense(days):
    assert run("league", *days).exit_code == 2


def test_stats_count_your_own_games_and_not_those_you_watched():
    assert "no games yet" in run("stats").stdout
    assert json.loads(run("stats", "--json").stdout)["win_rate"] is None
    as_ana()
    game = bakugan()
    game.save(home.games_folder() / "mine-0.bulb")
    run("stats")
    played(game="bakugan", seed=1).save(home.games_folder() / "watched.bulb")
    mine = json.loads(run("stats", "--json").stdout)
    assert (mine["name"], mine["games"], mine["best_score"]) == ("Ana", 1, game.result.totals[0])
    assert mine["wins"] == (0 in game.result.winners)
    assert re.search(r"Against friends.*\nRui +1 ", run("stats").stdout)


def test_the_docs_name_every_json_field():
    as_ana()
    bakugan().save(home.games_folder() / "game.bulb")
    printed = run("league", "--json").stdout + run("stats", "--json").stdout
    assert [it for it in re.findall(r'"(\w+)":', printed) if f"`{it}`" not in DOCS] == []


def test_a_real_game_has_its_date_in_a_season_and_among_the_saved_games():
    before = time.time()
    run("play", "--game=bakugan", "--players=2", "--auto=casual", "--level=casual", "--pace=0")
    [game] = saved_games()
    os.utime(game.transcript, (0, 0))  # as a careless backup leaves it
    assert before - 1 <= next(saved_games()).began <= time.time()
    days = [f"--{end}={date.today() + timedelta(n)}" for end, n in (("since", -2), ("until", 2))]
    assert json.loads(run("league", "--json", *days).stdout)["tables"] == 1
    assert json.loads(run("league", "--json", "--until=2020-01-01").stdout)["tables"] == 0
    assert [it["name"] for it in json.loads(run("stats", "--json").stdout)["bots"]] == ["Casual"]
