"""Finding a bot by name, and what a user is told when their own goes wrong."""

import subprocess
import sys
from random import Random

import pytest

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.errors import Problem
from tests.games.bulbous.staging import Stage


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder. What is imported from it is forgotten afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield tmp_path
    sys.modules.pop("mine", None)


def write_bot(path, body="return view.moves()[0]", top=""):
    path.parent.mkdir(exist_ok=True)
    code = f"{top}\nclass Mine:\n    def choose(self, view):\n        {body}\n"
    path.write_text(code, encoding="utf-8")


def choice(name, stage=None):
    return make_bot(name, "bulbous", Random(0)).choose((stage or Stage()).game.view(0))


def test_an_unknown_name_is_answered_with_the_levels():
    with pytest.raises(Problem, match=r"'stronk'(.|\n)*random, casual, steady, strong"):
        choice("stronk")


def test_only_strong_needs_numpy():
    code = (
        "import random, sys; from bulbous_p2p.bots.registry import make_bot\n"
        "for level in 'steady', 'strong':\n"
        "    make_bot(level, 'bulbous', random.Random()); print('numpy' in sys.modules)"
    )
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["False", "True"]


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("mine.py", "mine:Mine"),
        ("mine.py", "mine.py:Mine"),
        ("my bots/v-2.py", "my bots/v-2.py:Mine"),
        ("random.py", "random.py:Mine"),
        ("far/mine.py", "{folder}/far/mine.py:Mine"),
    ],
)
def test_a_class_loads_from_a_module_or_a_file(folder, file, name):
    write_bot(folder / file)
    assert choice(name.format(folder=folder)).words == ("red-4",)


@pytest.mark.parametrize("name", ["absent:Bot", "absent.py:Bot", "a.b:Bot", ":Bot", "../x:Bot"])
def test_code_that_is_not_there(folder, name):
    with pytest.raises(Problem, match="was not found"):
        choice(name)


@pytest.mark.parametrize("name", ["mine:Yours", "mine:", "mine:Path"])
def test_a_class_that_is_not_there_or_cannot_choose(folder, name):
    write_bot(folder / "mine.py", top="from pathlib import Path")
    with pytest.raises(Problem, match=r"has no class .* with a method choose"):
        choice(name)


@pytest.mark.parametrize("name", ["mine:Mine", "mine.py:Mine"])
@pytest.mark.parametrize(
    ("top", "body", "said"),
    [
        ("", "return 1 / 0", r"mine\.py:4: ZeroDivisionError"),
        ("import json", "json.loads('')", r"mine\.py:4: JSONDecodeError"),
        ("", "raise SystemExit(3)", r"mine\.py:4: SystemExit"),
        ("", "return (", r"mine\.py:4: SyntaxError"),
        ("import not_installed", "pass", r"mine\.py:1: ModuleNotFoundError.*not_installed"),
        ("", "pass", "returned NoneType"),
        ("", "return 'pass'", "returned str"),
        (
            "from bulbous_p2p.engine.contract import Move",
            "return Move('swap', cards=['R3'])",
            "formed",
        ),
        (
            "from bulbous_p2p.engine.contract import Move",
            "return Move('pass')",
            "illegal.*Governor",
        ),
    ],
)
def test_a_failure_is_explained(folder, name, top, body, said):
    write_bot(folder / "mine.py", body, top)
    with pytest.raises(Problem, match=said):
        choice(name)


def test_a_bot_cannot_change_the_game_by_accident(folder):
    write_bot(folder / "mine.py", "view.state.waiting.pop(0); return view.moves()[0]")
    stage = Stage()
    assert choice("mine:Mine", stage).words == ("blue-4",)
    assert len(stage.state.waiting) == 4


def test_a_path_in_nobodys_home_is_not_found_and_is_no_crash():
    with pytest.raises(Problem, match="was not found"):
        make_bot("~no-such-user/bot.py:Bot", "bulbous", Random())
