"""A networked game between two real terminals, seen and played only through tmux."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from uuid import uuid4

import pytest

from bulbous_p2p.ui.screen.look import TO_ASCII

pytestmark = needs_tmux = pytest.mark.skipif(not shutil.which("tmux"), reason="it needs tmux")


class Pane:
    def __init__(self, tmux, name, home):
        self._tmux, self.name, self._home = tmux, name, home

    def run(self, *arguments):
        command = shlex.join([sys.executable, "-m", "bulbous_p2p", *arguments])
        shell = f"BULBOUS_HOME={shlex.quote(str(self._home))} {command}; echo exit $?; sleep 240"
        self.name += "x"
        self._tmux("new-session", "-d", "-s", self.name, "-x", "80", "-y", "25", shell)

    @property
    def text(self):
        return self._tmux("capture-pane", "-p", "-t", f"={self.name}:").translate(TO_ASCII)

    def press(self, *keys):
        self._tmux("send-keys", "-t", f"={self.name}:", *keys)

    def sees(self, pattern):
        deadline = time.monotonic() + 90
        while not (found := re.search(pattern, self.text)):
            assert time.monotonic() < deadline, self.text
            time.sleep(0.1)
        return found

    def act(self):
        """Do what the screen asks, simply: bet the first marked card, or else pass."""
        text = self.text
        if "Your turn on" in text:
            card, rows = re.compile(r"([+#])[RBGYJ](?:\d|x2|C|T)[-=]"), text.splitlines()
            # By column, since a picked card stands a row higher.
            hand = sorted((it.start(), it[1]) for row in rows for it in card.finditer(row))
            marked = [str(place % 10) for place, (_, edge) in enumerate(hand, 1) if edge == "#"]
            self.press("BSpace", *([marked[0], "b"] if marked else ["p"]))
        elif "Discard one" in text:
            self.press("BSpace", "1", "Enter")
        elif "A tie! Add" in text:
            self.press("n")
        elif "from your reserve" in text:
            self.press("Enter", "Right", "Enter", "Enter")
        elif "Pick the creature" in text or "Show the result" in text:
            self.press("Enter")
        elif "Game over" not in text:
            self.press("Space")
        return text


def play(panes, until):
    deadline = time.monotonic() + 200
    while not all([until in pane.act() for pane in panes]):  # noqa: C419 (each must act)
        assert time.monotonic() < deadline, "\n".join(pane.text for pane in panes)
        time.sleep(0.05)


@pytest.fixture
def tmux():
    server = ["tmux", "-u", "-f", os.devnull, "-L", f"bulbous-test-{uuid4().hex}"]

    def call(*arguments):
        done = subprocess.run([*server, *arguments], capture_output=True, check=True, timeout=60)
        return done.stdout.decode()

    yield call
    subprocess.run([*server, "kill-server"], check=False)


@pytest.mark.timeout(600)
def test_a_game_goes_on_after_one_player_quits_and_resumes(tmux, tmp_path):
    ana, rui = Pane(tmux, "ana", tmp_path / "ana"), Pane(tmux, "rui", tmp_path / "rui")
    ana.run("host", "--players", "2", "--name", "Ana", "--port", "0")
    rui.run("join", ana.sees(r"bulbous join (\S+)")[1], "--name", "[/]Rui")
    words = {pane.sees(r"Table words: ([\w ]+)\.")[1] for pane in (ana, rui)}
    assert len(words) == 1
    play([ana, rui], until="Round 2")

    rui.press("q")
    rui.sees("Your seat is kept")
    rui.press("Enter")
    rui.sees(r"(?s)bulbous resume.*exit 0")
    ana.sees(r"\[/]Rui left")
    rui.run("resume")
    rui.sees(r"Round \d")
    rui.press("c", "back again", "Enter")
    ana.sees(r"\[/]Rui: back again")

    play([ana, rui], until="Audit: valid")
    scores = [re.findall(r"(Ana|Rui)((?: +\d+){4})", pane.text) for pane in (ana, rui)]
    assert scores[0] == scores[1] and len(scores[0]) == 2
