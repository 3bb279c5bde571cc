"""A quick sample of `python -m tools.fuzz.keyboard`, and keys that only a real terminal has."""

import asyncio
import sys

import pytest

from bulbous_p2p.ui.screen.home import Home
from tests.ui.screen.test_two_terminals import Pane, needs_tmux, tmux  # noqa: F401
from tools.fuzz import keyboard_pages


@pytest.mark.parametrize("stop", [(0, "home"), (1, "activate"), (2, "lesson-1")], ids=str)
def test_noise_breaks_no_page(stop):
    sent, pages = asyncio.run(keyboard_pages.fuzz_at(stop, "sample", 60))
    assert sent > 20 and len(pages) > 1


def test_the_fuzzer_notices_a_crash(monkeypatch):
    monkeypatch.setattr(Home, "press", lambda page, key: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        asyncio.run(keyboard_pages.fuzz_at((0, "home-alone"), "sample", 200))


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
@pytest.mark.parametrize("command", ["plain-lesson", "screen"])
def test_noise_ends_no_process(command):
    from tools.fuzz import keyboard_process

    assert keyboard_process.fuzz(keyboard_process.COMMANDS[command], 1, 100) > 20


@needs_tmux
def test_ctrl_z_gives_the_shell_and_fg_the_game(tmux, tmp_path):  # noqa: F811
    tmux("new-session", "-d", "-s", "shell", "-x", "80", "-y", "25", "sh -im")
    pane = Pane(tmux, "shell", tmp_path)
    pane.press(f"{sys.executable} -m bulbous_p2p learn", "Enter")
    pane.sees("What is your name")
    pane.press("Aa", "Left", "n", "Enter")
    pane.sees("(?s)Ana.*Q leave")
    pane.press("C-z")
    pane.sees("Stopped")
    pane.press("fg", "Enter")
    pane.sees("(?s)Ana.*Q leave")
    pane.press("-l", "\x1b[1089;5u")
    pane.sees("(?s)^(?!.*Q leave)")
