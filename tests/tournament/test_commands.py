"""The real commands on loopback, with the plain and the JSON client."""

import json

import pytest
from click.testing import CliRunner

from bulbous_p2p.cli import bulbous
from tools.lab.processes import Player


@pytest.fixture
def players(tmp_path):
    made = [Player(name, tmp_path) for name in ("Ana", "Rui")]
    yield made
    for player in made:
        player.close()


def test_a_private_match_outlives_its_organiser_and_both_prove_the_same(players):
    ana, rui = players
    options = "--game", "bakugan", "--rounds", 2, "--bots", 1, "--level", "random", "--pace", 0
    ana.run("tournament", *options, "--no-play", "--private", "--port", 0, "--name", "Ana")
    where = ana.latest.expect(r"bulbous join (127\S+ --code \S+)")[1].split()
    rui.run("join", *where, "--name", "Rui", "--auto", "random", "--json")
    ana.latest.expect("In the room: .*Rui")
    ana.latest.type("close 7", "next")
    ana.latest.expect("There is no such table")
    rui.latest.expect('"type": "event"')
    ana.latest.kill()
    ana.run("resume", "--json", "--pace", 0).type('{"room": "next"}')
    lines = [json.loads(line) for line in rui.latest.ends().splitlines()]
    ana.latest.ends()
    assert [it["verdict"] for it in lines if it["type"] == "end"] == ["valid", "valid"]
    last = [it for it in lines if it["type"] == "standings"][-1]
    told = [json.loads(it.run("standings", "--json").ends()) for it in players]
    assert told[0] == told[1] and last["finished"] and told[0]["players"] == last["players"]
    assert {it["name"] for it in last["players"]} == {"Rui", "Random Fern"}


def test_resign_reaches_the_table_of_a_tournament(players):
    ana, rui = players
    ana.run("tournament", "--rounds", 1, "--entrants", 2, "--port", 0, "--name", "Ana", "--json")
    where = ana.latest.expect(r'"addresses": \["([^"]+)')[1]
    rui.run("join", where, "--name", "Rui", "--json").expect('"type": "prompt"')
    rui.latest.kill()
    told = rui.run("resign").ends()
    assert "You have resigned." in told and "nobody at the table" not in told
    ana.latest.ends()
    [game] = json.loads(ana.run("standings", "--json").ends())["games"]
    assert dict(zip(game["players"], game["points"], strict=True)) == {"Ana": 12, "Rui": 0}
    assert "resigned" in game["marks"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--teams"], "no teams"),
        (["--auto", "steady"], "Add --entrants"),
        (["--rounds", "21"], "1<=x<=20"),
        (["--entrants", "65"], "2<=x<=64"),
    ],
)
def test_what_cannot_be_organised_is_explained(options, cause):
    result = CliRunner().invoke(bulbous, ["tournament", "--port", "0", *options])
    assert result.exit_code and cause in result.stderr
