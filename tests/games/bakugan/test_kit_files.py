"""Kit files, as people write them, and the command that checks them."""

import pytest
from click.testing import CliRunner

from bulbous_p2p.engine import registry
from bulbous_p2p.errors import Problem
from bulbous_p2p.games.bakugan.catalogue import PIECES
from bulbous_p2p.games.bakugan.command import command
from bulbous_p2p.games.bakugan.game import GAME
from bulbous_p2p.games.bakugan.kit_files import (
    kit_move,
    kit_text,
    kits_folder,
    save_kit,
    saved_kits,
)
from bulbous_p2p.games.bakugan.kits import ready as ready_kits
from bulbous_p2p.games.bakugan.ruleset import rule_set

SETUP = GAME.setup()
MINE = """\
format = 1
game = "bakugan"
figures = ["scorvan", "emberic", "magmaul"]
gates = ["ashgard", "hearthen", "hushmere"]
abilities = ["exacta", "ardora", "silentia"]
supports = ["cindrap", "gauntlor"]
"""
NOX = ready_kits(rule_set(SETUP))["nox"]


@pytest.fixture
def read(tmp_path):
    def read(content, setup=SETUP):
        path = tmp_path / "mine.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return kit_move(str(path), setup)

    return read


def kits(*arguments):
    return CliRunner().invoke(command, arguments, catch_exceptions=False).output


def test_a_kit_is_written_as_it_is_read_with_its_format(read):
    assert kit_text(read(MINE), SETUP) == MINE


@pytest.mark.parametrize(
    "content",
    [
        MINE.replace("\n", "\r\n").encode("utf-8-sig"),
        MINE.replace("\n", "\r"),
        MINE.encode("utf-16"),
        f"# o meu baralho de então\n{MINE}".encode("cp1252"),
        MINE.upper(),
        MINE.replace('["', "[“").replace('"]', "”]").replace(" = ", "\xa0= "),
        MINE.replace('["cindrap", "gauntlor"]', '"Cindrap, Gauntlor."'),
        MINE.replace("bakugan", "ｂａｋｕｇａｎ"),
        MINE.split("\n", 2)[2] + 'name = "Mine"',
        f"```toml\n{MINE}```\n",
    ],
)
def test_a_file_is_read_however_it_was_saved(read, content):
    assert kit_text(read(content), SETUP) == MINE


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (MINE.replace("format = 1", "format = 2"), "format that this version does not know"),
        (MINE.replace("bakugan", "chess"), 'game = "bakugan"'),
        (MINE.replace('"ashgard"', "ashgard"), "not valid TOML.*line 4"),
        (MINE.replace('"ashgard"', "7"), '"gates" must be a list of names'),
        (MINE.replace("gates", "portals"), "no part called 'portals'"),
        (MINE.replace("magmaul", "magmal"), "Did you mean Magmaul"),
        (MINE.replace("magmaul", "vulkarn"), "costs 102, and the limit is 100"),
        (MINE.replace("magmaul", "emberic"), "Emberic is there twice"),
        (MINE.replace("hearthen", "forgia"), "one metal: Ashgard, Forgia"),
        (MINE.replace(', "silentia"', ""), "Abilities: this game takes 3, and the kit has 2"),
        (MINE.replace("magmaul", "\\u001b[2J"), "no piece called"),
        ("", "Figures: this game takes 3, and the kit has 0"),
        ("a = " + "[" * 9000, "not valid TOML"),
        (b"\xff" * 70_000, "too large"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_an_unusable_file_is_explained(read, content, cause):
    with pytest.raises(Problem, match=f"mine.toml cannot be used.*{cause}") as caught:
        read(content)
    assert "\x1b" not in str(caught.value)


def test_a_kit_is_checked_for_the_season_that_is_played(read):
    with pytest.raises(Problem, match="Supports: this season takes 1, and the kit has 2"):
        read(MINE, GAME.setup(season="2"))


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [("gone.toml", "cannot be read"), (".", "cannot be read"), ("pira", "one of: pyra, thalas")],
)
def test_a_kit_that_is_not_there(wanted, cause):
    with pytest.raises(Problem, match=cause):
        kit_move(wanted, SETUP)


def test_a_game_without_kits_takes_none():
    with pytest.raises(Problem, match="Leave out --kit"):
        registry.prepared_move("nox", registry.find("bulbous").setup())


def test_a_saved_kit_is_found_by_its_name_in_any_case():
    assert save_kit("Ніч 2", NOX, SETUP) == kits_folder() / "Ніч 2.toml"
    assert kit_move("НІЧ 2", SETUP) == kit_move(" Nox", SETUP) == NOX


def test_saving_overwrites_only_the_kit_that_was_being_changed():
    pyra = ready_kits(rule_set(SETUP))["pyra"]
    save_kit("mine", NOX, SETUP)
    for taken in ("Mine", "PYRA"):
        with pytest.raises(Problem, match="already a kit"):
            save_kit(taken, pyra, SETUP)
    assert kit_move("mine", SETUP) == NOX
    save_kit("Mine", pyra, SETUP, replacing="mine")
    assert (list(saved_kits()), kit_move("mine", SETUP)) == (["mine"], pyra)


@pytest.mark.parametrize("name", ["", "../up", "a/b", "a\\b", "NUL", "x" * 25, ".hidden", "a:b"])
def test_a_name_that_is_no_file_name_is_refused(name):
    with pytest.raises(Problem, match="letters, digits"):
        save_kit(name, NOX, SETUP)
    assert not saved_kits()


def test_the_command_lists_the_ready_kits_and_ones_own_even_if_broken():
    save_kit("night", NOX, SETUP)
    (kits_folder() / "torn.toml").write_text("figures = [")
    listed = kits()
    assert all(f"{name.title()}: " in listed for name in ready_kits(rule_set(SETUP)))
    assert "night: A kit of your own." in listed and "not valid TOML" in listed


def test_the_command_prints_a_file_that_it_then_accepts(tmp_path):
    path = tmp_path / "big.toml"
    path.write_text(kits("helia", "--toml", "--big-game"))
    assert "This kit is legal." in kits(str(path), "--big-game")


def test_the_command_lists_the_catalogue():
    assert kits("--pieces").count("\n- ") == len(PIECES)


def test_the_builder_needs_a_terminal():
    with pytest.raises(Problem, match="--toml"):
        kits("--build")
