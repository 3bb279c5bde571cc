"""Games of other packages: one with rules alone, and broken ones."""

import subprocess
import sys
from dataclasses import replace
from importlib.metadata import entry_points

import pytest

from bulbous_p2p import api
from bulbous_p2p.conformance import Conformance
from bulbous_p2p.engine import plugins, record, registry
from bulbous_p2p.engine.contract import Move, Secret
from bulbous_p2p.engine.game import Game
from bulbous_p2p.net import table_info
from tests.audit.games import objects, played, run
from tests.engine.conftest import GOOFSPIEL
from tests.net.cards import a_card


class TestGoofspiel(Conformance):
    game = "goofspiel"

    @pytest.fixture(autouse=True)
    def installed(self, install):
        install()


def test_the_example_is_under_200_lines():
    assert GOOFSPIEL.count("\n") < 200


def test_we_find_the_entry_points_that_the_standard_library_finds(install):
    install()
    theirs = {it.name: it.value for it in entry_points(group="bulbous.games")}
    assert plugins.entry_points() == theirs and len(theirs) == 3


def test_its_options_become_flags_and_its_docstring_the_rules(install):
    install()
    assert "--cards [13|7]" in run("host", "--help").stdout
    page = run("rules", "--game", "goofspiel", "--cards", "7").stdout
    assert "Goofspiel, Cards: 7, 2 players" in page and "The highest bid" in page
    assert "Bulbous has no option '--cards'" in run("rules", "--cards", "7").stderr
    assert "has no lesson" in run("learn", "--game", "goofspiel").stderr
    assert "Leave out --kit" in run("play", "--game", "goofspiel", "--kit", "nox").stderr


@pytest.mark.parametrize("typed", ["3", "bid 3", " BID  3", "bid [3]"])
def test_a_move_is_typed_by_its_number_or_its_notation(install, typed):
    install()
    game = api.Game("goofspiel", cards=7)
    game.play(0, typed)
    game.play(1, "1")
    assert game.view(0).state.summary()["unspent"][0] == [1, 2, 4, 5, 6, 7]
    for wrong, code in (("bid [3]", "bad-bid"), ("99", "not-understood"), ("[", "not-understood")):
        with pytest.raises(api.Illegal) as refusal:
            game.play(0, wrong)
        assert refusal.value.code == code


def test_the_notation_tells_words_from_cards_and_seals_apart():
    move = Move("ask", ("R7",), ("R7",), (Secret(), Secret(("a", "b"), ("G3",))))
    assert record.notation(move) == "ask R7 +R7 [] [a b +G3]"
    assert record.move_from(record.notation(move)) == move


def test_the_default_record_serves_a_game_with_a_deck():
    from bulbous_p2p.audit.replay import Replay

    game, duel = registry.find("bulbous"), played()
    written = Game.record(game, duel.charter.setup, Replay(duel.verdict).history)
    assert Game.judge(game, written).state.need == duel.result
    written["events"][1] = "deal R7"
    assert Game.judge(game, written).event == 1


def test_without_its_package_a_transcript_and_a_table_name_the_game(install, tmp_path):
    install()
    path = played("goofspiel", cards="7").save(tmp_path / "game.bulb")
    offer = table_info.to_bytes(replace(a_card(), setup=registry.find("goofspiel").setup()))
    assert api.audit(path).verdict == "valid"
    install(name=None)
    [audited] = objects(run("audit", path, "--json"))
    assert audited["verdict"] == "damaged" and "'goofspiel' is not installed" in audited["reason"]
    with pytest.raises(table_info.OtherVersion, match="'goofspiel' is not installed"):
        table_info.from_bytes(offer)


def with_option(flag, values="(Value('a', 'a'),)"):
    return f"GAME.options += (Option('x', 'X', {values}, {flag!r}, since=1),)"


@pytest.mark.parametrize(
    ("more", "name", "message"),
    [
        ("import no_such_module", "goofspiel", "No module named 'no_such_module'"),
        ("print('noise'); raise SystemExit(3)", "goofspiel", "SystemExit: 3"),
        ("GAME = Goofspiel", "goofspiel", "not an instance of Game"),
        ("", "other", "with the name 'other'"),
        ("GAME.name = 'bulbous'", "bulbous", "another game is called bulbous"),
        (with_option("x y"), "goofspiel", "'x y' is not a flag"),
        (with_option("--x", "()"), "goofspiel", "'x' has no value"),
        (with_option("--x", "(Value(1, 'a'),)"), "goofspiel", "must be texts"),
        (with_option("--seed"), "goofspiel", "--seed is left out"),
        (with_option("--teams"), "goofspiel", "--teams is left out"),
    ],
)
def test_a_broken_plugin_gets_a_message_and_stops_nothing_else(install, more, name, message):
    install(more, name)
    ran = run("simulate", "--games", "1", "--seed", "5", "--teams", "--json")
    assert ran.exit_code == 0 and ran.stderr.count(message) == 1
    assert objects(ran)[0]["options"]["teams"] == "yes"


def test_a_part_that_cannot_be_loaded_gives_way_to_the_default(install):
    install("Goofspiel.parts = {'text': 'no_such_module:TEXT'}")
    ran = run("rules", "--game", "goofspiel")
    assert "The highest bid" in ran.stdout and "no_such_module:TEXT cannot be loaded" in ran.stderr


def test_games_may_share_a_flag(install):
    install(with_option("--rules", "(Value('a', 'a'), Value('b', 'b'))"))
    assert "X: b" in run("rules", "--game", "goofspiel", "--rules", "b").stdout
    assert "one of: classic, revised" in run("rules", "--rules", "b").stderr


@pytest.mark.parametrize(
    ("asked", "unwanted"),
    [("--help", ".engine"), ("host --help", (".state", "bakugan.text", "bulbous.text", "textual"))],
)
def test_help_imports_no_more_than_it_needs(asked, unwanted):
    code = (
        "import sys; from bulbous_p2p.cli import bulbous;"
        f"bulbous({asked.split()}, standalone_mode=False);"
        f"print([it for it in sys.modules if it.endswith({unwanted!r})])"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split()[-1] == b"[]"
