"""A window that is closed says goodbye, so the others see "left" and not "no signal"."""

import os
import select
import signal
import subprocess
import sys

import pytest

from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.session import start
from bulbous_p2p.session.updates import AtTable
from tests.ui.screen.driving import me

pty = pytest.importorskip("pty", reason="it needs a pseudo-terminal")


@pytest.mark.parametrize("how", ["SIGHUP", "vanishing"])
def test_closing_the_window_shows_as_left(how, tmp_path):
    host = start.host(GAME.setup(2), me(), port=0)
    ours, theirs = pty.openpty()
    address = host.updates.get(timeout=30).addresses[0]
    settings = {"BULBOUS_HOME": str(tmp_path / "rui"), "BULBOUS_INTERFACE": "127.0.0.1"}
    settings |= {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"}
    guest = subprocess.Popen(
        [sys.executable, "-m", "bulbous_p2p", "join", address, "--name", "Rui"],
        **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
        env=os.environ | settings,
        start_new_session=True,  # with no controlling terminal, closing one sends no signal
    )
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as window:
        try:
            seen = b""
            while b"tracker" not in seen:
                assert select.select([window], [], [], 60)[0], seen
                seen += window.read(1 << 16)
            if how == "SIGHUP":
                guest.send_signal(signal.SIGHUP)
            else:
                window.close()
            presence = "here"
            while presence == "here":
                if isinstance(update := host.updates.get(timeout=30), AtTable):
                    presence = update.seats[1].presence
            assert presence == "left"
            if how == "vanishing":
                guest.wait(30)
        finally:
            guest.kill()
            guest.wait()
            host.leave()
