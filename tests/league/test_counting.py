"""How the files of a club's folder are counted."""

import csv
import io
import json

import pytest

from bulbous_p2p.audit import forks
from bulbous_p2p.store.home import games_folder, tournaments_folder
from bulbous_p2p.table.bodies import Pledge
from tests.audit.games import bakugan, duel, played, run, two_results


def league(*arguments):
    result = run("league", "--json", "--jobs=1", *arguments)
    assert result.exit_code == 0
    return json.loads(result.stdout)


def outcomes(folder):
    """Each name's counts, without the zeros."""
    parts = ("wins", "losses", "cheated", "stopped", "unfinished")
    rows = league(folder)["players"]
    return {row["name"]: {part: row[part] for part in parts if row[part]} for row in rows}


def result_of(game):
    return {
        name: {"wins" if seat in game.result.winners else "losses": 1}
        for seat, name in enumerate(game.charter.names)
    }


def test_copies_count_once_in_every_rule_set(game, tmp_path):
    game.save(tmp_path / "ana" / "game.bulb")
    game.save(tmp_path / "rui" / "game.bulb", game.entries[::-1])
    game.save(tmp_path / "cut.bulb", game.half)
    assert outcomes(tmp_path) == result_of(game)


def test_copies_are_merged(tmp_path):
    game = bakugan()
    game.save(tmp_path / "odd.bulb", game.entries[1::2])
    game.save(tmp_path / "even.bulb", game.entries[::2])
    assert outcomes(tmp_path) == result_of(game)


def test_keys_are_ranked_and_not_names(tmp_path):
    games = bakugan(), played(game="bakugan", names=("Zoe", "Rui")), played("bakugan", seed=1)
    for number, game in enumerate(games):
        game.save(tmp_path / f"{number}.bulb")
    table = league(tmp_path)
    assert table["tables"] == 3
    rows = table["players"]
    assert sorted((row["names"], row["games"]) for row in rows) == [
        (["Ana"], 1),
        (["Ana", "Zoe"], 2),
        (["Rui"], 1),
        (["Rui"], 2),
    ]
    merits = [(-row["wins"], row["losses"]) for row in rows]
    assert merits == sorted(merits)
    assert [row["rank"] for row in rows] == [merits.index(merit) + 1 for merit in merits]
    assert "has also played as: Zoe" in run("league", "--jobs=1", tmp_path).stdout


def test_bots_are_marked(tmp_path):
    played(game="bakugan", bots=(1,)).save(tmp_path / "game.bulb")
    assert {it["name"]: it["bot"] for it in league(tmp_path)["players"]} == {"Ana": 0, "Rui": 1}
    assert "Rui (bot)" in run("league", "--bots", tmp_path).stdout


def test_an_unfinished_game_is_shown_without_blame(tmp_path):
    bakugan().save(tmp_path / "game.bulb", bakugan().half)
    assert outcomes(tmp_path) == {"Ana": {"unfinished": 1}, "Rui": {"unfinished": 1}}


def test_a_charter_alone_puts_nobody_on_the_list(tmp_path):
    bakugan().save(tmp_path / "game.bulb", [])
    assert league(tmp_path) == {"tables": 0, "players": [], "rated_game": None, "changes": []}


def test_a_cheat_takes_a_loss_and_hands_out_no_win(tmp_path):
    bakugan().save(tmp_path / "game.bulb", bakugan().cheat(seat=1))
    assert outcomes(tmp_path) == {"Ana": {"stopped": 1}, "Rui": {"losses": 1, "cheated": 1}}


@pytest.mark.parametrize("seat", [0, 1])
def test_a_conflict_in_another_file_costs_only_its_signer(tmp_path, seat):
    game = bakugan()
    game.save(tmp_path / "honest.bulb")
    conflict = game.rival(game.of_kind(Pledge, seat)[0], commitment=bytes(32))
    game.save(tmp_path / "late.bulb", [conflict])
    cheat = {game.charter.names[seat]: {"losses": 1, "cheated": 1}}
    assert outcomes(tmp_path) == result_of(game) | cheat


def test_of_two_results_the_agreed_one_counts_or_neither(tmp_path):
    one, other, cheats, victims = two_results()
    names = one.charter.names
    lost = {names[seat]: {"losses": 1, "cheated": 1} for seat in cheats}
    one.save(tmp_path / "one.bulb", one.unclosed)
    other.save(tmp_path / "other.bulb", other.closed_by(*cheats))
    assert outcomes(tmp_path) == {names[seat]: {"stopped": 1} for seat in victims} | lost
    one.save(tmp_path / "one.bulb")
    assert outcomes(tmp_path) == result_of(one) | lost


def test_endings_that_agree_are_one_game_even_under_a_flood(tmp_path, monkeypatch):
    game, _other, cheats, (ana, rui) = two_results()
    lost = [{game.charter.names[seat]: {"losses": 1, "cheated": 1}} for seat in cheats]
    game.save(tmp_path / "one.bulb", game.closed_by(ana))
    game.save(tmp_path / "twin.bulb", game.reopened(cheats[0]).closed_by(rui))
    assert outcomes(tmp_path) == result_of(game) | lost[0]
    monkeypatch.setattr(forks, "UNTRODDEN_BYTES", 0)
    monkeypatch.setattr(forks, "_HASHES", 0)
    pledges = [game.of_kind(Pledge, seat)[0] for seat in cheats]
    flood = [game.rival(it, commitment=n.to_bytes(32)) for it in pledges for n in range(30)]
    assert game.audit([*flood, *game.entries]).winners is None
    game.save(tmp_path / "flood.bulb", flood)
    assert outcomes(tmp_path) == result_of(game) | lost[0] | lost[1]


def test_losers_who_flood_together_cannot_void_an_honest_copy(tmp_path, monkeypatch):
    monkeypatch.setattr(forks, "UNTRODDEN_BYTES", 10_000)
    monkeypatch.setattr(forks, "_HASHES", 0)
    game = played(game="bakugan", players=4)
    [winner] = game.result.winners
    pledges = [entry for entry in game.of_kind(Pledge)[:4] if entry.seat != winner]
    flood = [game.rival(it, commitment=n.to_bytes(32)) for it in pledges for n in range(30)]
    assert game.audit([*flood, *game.entries]).winners is None
    game.save(tmp_path / "honest.bulb")
    game.save(tmp_path / "flood.bulb", flood)
    assert outcomes(tmp_path)[game.charter.names[winner]] == {"wins": 1}


def test_a_bad_file_is_named_and_stops_nothing(tmp_path):
    bakugan().save(tmp_path / "game.bulb")
    (tmp_path / "empty.bulb").touch()
    result = run("league", "--jobs=2", tmp_path)
    assert result.exit_code == 0 and "1 game." in result.stdout
    assert "empty.bulb was left out. The file is empty." in result.stderr


def test_with_no_path_your_own_games_count_and_one_game_can_be_picked():
    assert "No games were found" in run("league").stdout
    bakugan().save(games_folder() / "a.bulb")
    duel().save(tournaments_folder() / "friday" / "b.bulb")
    assert (league()["tables"], league("--game", "bakugan")["tables"]) == (2, 1)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("=1+1", "+351", "-Ana", "@SUM(A1)", "007", "＝1+1")),
        ("a;=1+1", "a;'=1+1"),
        ('Ana, "the" Ольга', 'Ana, "the" Ольга'),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(tmp_path, name, cell):
    game = played(game="bakugan", names=(name, "Rui"))
    game.save(tmp_path / "game.bulb", game.before(1))
    data = run("league", "--csv", tmp_path).stdout_bytes
    assert data.startswith(b"\xef\xbb\xbf") != name.isascii()
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert {row["name"] for row in rows} == {cell, "Rui"}
    assert name in [row["name"] for row in league(tmp_path)["players"]]


def test_wrong_usage(tmp_path):
    assert run("league", tmp_path / "lost").exit_code == 2
    assert run("league", "--json", "--csv").exit_code == 2
