"""Records the README's animation again: python -m tools.recording. It needs tmux.

Ana's terminal is recorded while she plays a real game against two bots. A script presses her keys.
"""

import io
import os
import re
import shlex
import subprocess
import sys
import time
from collections.abc import Iterator
from tempfile import TemporaryDirectory
from uuid import uuid4

from rich.console import Console
from rich.segment import Segment
from rich.text import Text

from bulbous_p2p.ui.screen.look import TO_ASCII
from tools.screen_picture import animation
from tools.screenshots import IMAGES

COLUMNS, ROWS = 100, 28
SECONDS = 28
BETWEEN_KEYS = 0.8
_TMUX = ("tmux", "-u", "-f", os.devnull, "-L", f"bulbous-recording-{uuid4().hex}")
_CARD = re.compile(r"([+#])[RBGYJ](?:\d|x2|C|T)[-=]")


def _tmux(*arguments: object) -> str:
    return subprocess.check_output([*_TMUX, *map(str, arguments)], timeout=60).decode()


def _keys_for(screen: str) -> list[str]:
    """She bets the first two cards that the screen marks as playable, or else passes."""
    text = screen.translate(TO_ASCII)
    if "Your turn on" in text:
        hand = sorted((it.start(), it[1]) for row in text.split("\n") for it in _CARD.finditer(row))
        marked = [str(place) for place, (_, edge) in enumerate(hand, 1) if edge == "#"]
        return [*marked[:2], "b"] if marked else ["p"]
    answers = {
        "from your reserve": ["2", "Enter"],
        "Pick the creature": ["Enter"],
        "Discard one": ["1", "Enter"],
        "A tie! Add": ["n"],
    }
    return next((keys for question, keys in answers.items() if question in text), [])


def _screens() -> Iterator[tuple[float, str]]:
    """From her first bet on: when each was seen, and its text with its colours."""
    keys: list[str] = []
    began, pressed = None, time.monotonic()
    while (now := time.monotonic()) < (began + SECONDS if began else pressed + 60):
        screen = _tmux("capture-pane", "-p")
        began = began or (now if "Your turn on" in screen else None)
        if began:
            yield now, _tmux("capture-pane", "-p", "-e", "-N")
        if not keys and now > pressed + BETWEEN_KEYS:
            keys = _keys_for(screen)
            pressed = now if keys else pressed
        if keys and now > pressed + BETWEEN_KEYS:
            _tmux("send-keys", keys.pop(0))
            pressed = now
        time.sleep(0.15)
    if not began:
        sys.exit(f"The game never came to a bet:\n{screen}")


def _rows(screen: str) -> list[list[Segment]]:
    console = Console(file=io.StringIO(), width=COLUMNS)
    return [list(row.render(console)) for row in Text.from_ansi(screen).split()[:ROWS]]


def main() -> None:
    command = shlex.join([sys.executable, "-m", "bulbous_p2p", "play", "--players=3", "--name=Ana"])
    with TemporaryDirectory() as home:
        setting = f"BULBOUS_HOME={shlex.quote(home)} COLORTERM=truecolor LANGUAGE=en NO_COLOR="
        _tmux("new-session", "-d", "-x", COLUMNS, "-y", ROWS, f"{setting} {command}")
        try:
            seen = list(_screens())
        finally:
            _tmux("kill-server")
    changes = [it for at, it in enumerate(seen) if not at or it[1] != seen[at - 1][1]]
    ends = [*(when for when, _screen in changes[1:]), seen[-1][0] + 1]
    frames = [(end - when, _rows(it)) for (when, it), end in zip(changes, ends, strict=True)]
    path = IMAGES / "play.svg"
    path.write_text(animation(frames, COLUMNS), encoding="utf-8", newline="\n")
    print(f"Wrote {len(frames)} frames in {path}")


if __name__ == "__main__":
    main()
