"""What a careless script does to a command: odd arguments, and streams in any state."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tools.lab.processes import BULBOUS, PATIENCE

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these are a POSIX shell's ways")

GAME = "play --game bakugan --level random --auto"
CHATTY = """
print("loading")
class Bot:
    def __init__(self):
        print("made")
    def choose(self, view):
        print("thinking", flush=True)
        return view.moves()[0]
"""


@pytest.fixture
def shell(tmp_path):
    def shell(line, status):
        command = "sh", "-c", f'"$@" {line}', "sh", *BULBOUS
        done = subprocess.run(
            command, cwd=tmp_path, input="", capture_output=True, text=True, timeout=PATIENCE
        )
        assert "Traceback" not in done.stderr
        assert done.returncode == status, done.stderr
        return done

    return shell


@pytest.mark.parametrize("line", ["resume ''", "play --auto ''"])
def test_an_empty_argument_is_not_taken_for_none(shell, line):
    assert "is empty" in shell(line, 2).stderr


@pytest.mark.parametrize("out", ["loop", "a" * 300, "'~nobody-here/a'", "-"], ids=range(4))
def test_a_copy_that_cannot_be_kept_is_refused_before_the_game(shell, tmp_path, out):
    (tmp_path / "loop").symlink_to("loop")
    assert "Cannot write the transcript" in shell(f"{GAME} random --out {out}", 1).stderr


def test_a_path_that_the_system_refuses_is_named(shell):
    assert "a" * 300 in shell(f"resume {'a' * 300}", 1).stderr


def test_a_game_needs_no_stream_at_all(shell):
    shell(f"{GAME} random --out game.bulb <&- >&- 2>&-", 0)
    shell("audit game.bulb >&-", 0)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_a_full_output_is_said_once(shell):
    [complaint] = shell("rules >/dev/full", 1).stderr.splitlines()
    assert complaint.startswith("The output cannot be written")


@pytest.mark.parametrize(
    "line", [GAME, "simulate --games 60 --players 2 --jobs 2 --bots"], ids=["play", "simulate"]
)
def test_what_a_bot_prints_stays_out_of_the_json(shell, tmp_path, line):
    (tmp_path / "chatty.py").write_text(CHATTY)
    done = shell(f"{line} chatty:Bot --json", 0)
    assert [json.loads(line) for line in done.stdout.splitlines()]
    assert all(word in done.stderr for word in ("loading", "made", "thinking"))


def test_a_program_is_told_of_a_bad_name(shell):
    assert json.loads(shell(f"play --json --name {'n' * 25}", 1).stdout)["type"] == "problem"


@pytest.mark.parametrize("command", ["audit", "score"])
def test_no_file_and_no_input_is_wrong_usage(shell, command):
    assert "No file was given" in shell(command, 2).stderr
