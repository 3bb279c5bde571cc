"""The demonstration: four real peer processes on loopback play a game, which is then audited."""

import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from bulbous_p2p.audit.verdict import audit_file
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _, language
from bulbous_p2p.ui.printing import print_wrapped

_LOOPBACK = "127.0.0.1"
_PLAYERS = {"Ana": "strong", "Rui": "steady", "Olha": "strong", "Taras": "steady"}
_GRACE = 30.0
# The ordinary command, tied to its standard input: that closes with us, even if we are killed.
_PEER = """
import os, runpy, threading
if os.name == "posix":  # on Windows, a blocked read of that pipe can hang an import
    threading.Thread(target=lambda: (os.read(0, 1), os._exit(1)), daemon=True).start()
runpy.run_module("bulbous_p2p", run_name="__main__")
"""

Process = subprocess.Popen[str]


def run_demo(pace: float) -> None:
    print_wrapped(
        [
            _(
                "Four bots will play Bulbous as four separate programs on this computer. None of "
                "them deals: they shuffle an encrypted deck together, and check each other's every "
                "step. This is what Ana, the host, sees."
            ),
            "",
        ]
    )
    with TemporaryDirectory(prefix="bulbous-demo-") as name:
        folder = Path(name)
        _play(folder, pace)
        print_wrapped(
            ["", _("Now each player's transcript is audited, as a stranger would do it.")]
        )
        _audit(folder)
    print_wrapped(
        [
            "",
            _("Your turn:"),
            "  bulbous learn   " + _("a guided first game"),
            "  bulbous play    " + _("you against bots"),
            "  bulbous host    " + _("open a table for friends on your network"),
            "  bulbous join    " + _("take a seat at theirs"),
        ]
    )


def _play(folder: Path, pace: float) -> None:
    peers: list[Process] = []
    with ExitStack() as stack:

        def launch(name: str, *arguments: str) -> Process:
            home = {"BULBOUS_HOME": str(folder / name), "PYTHONIOENCODING": "utf-8"}
            command = [sys.executable, "-c", _PEER, *arguments, "--name", name]
            command += ["--auto", _PLAYERS[name], "--pace", str(pace), "--lang", language()]
            command += ["--interface", _LOOPBACK, "--out", str(folder / f"{name}.bulb")]
            peer = subprocess.Popen(
                command,
                env=os.environ | home,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL if peers else subprocess.PIPE,
                stderr=stack.enter_context((folder / f"{name}.log").open("w", encoding="utf-8")),
                encoding="utf-8",
            )
            stack.enter_context(peer)
            stack.callback(peer.kill)  # first, on the way out; it spares one that has ended
            peers.append(peer)
            return peer

        host_name, *guests = _PLAYERS
        host = launch(host_name, "host", "--table", "Demo", "--port", "0", "--plain")
        threading.Thread(target=_stop_on_failure, args=[peers, host.kill], daemon=True).start()
        assert host.stdout
        for line in host.stdout:
            if address := re.search(rf"{_LOOPBACK}:\d+", line):
                while guests:
                    launch(guests.pop(0), "join", address[0])
            elif "bulbous join" not in line and str(folder) not in line:
                print_wrapped([line.rstrip()])
        if host.wait() != 0 or any(peer.wait(_GRACE) != 0 for peer in peers):
            logs = "".join(path.read_text(encoding="utf-8") for path in folder.glob("*.log"))
            stopped = _("One of the demo's players stopped. To find out why: bulbous doctor")
            raise Problem(logs + stopped)


def _stop_on_failure(peers: list[Process], stop: Callable[[], None]) -> None:
    """A table waits for ever for a missing player. The demo must not."""
    while peers[0].poll() is None:
        if any(peer.poll() for peer in peers):
            stop()
        time.sleep(0.5)


def _audit(folder: Path) -> None:
    verdicts = {name: audit_file(folder / f"{name}.bulb") for name in _PLAYERS}
    for name, verdict in verdicts.items():
        line = _("{name}: {verdict}, head {head}, totals {totals}")
        head, totals = (verdict.head or b"").hex()[:16], " ".join(map(str, verdict.totals or ()))
        found = _("valid") if verdict.verdict == "valid" else verdict.reason
        print_wrapped(["  " + line.format(name=name, verdict=found, head=head, totals=totals)])
    outcomes = {(it.verdict, it.head, it.totals) for it in verdicts.values()}
    if len(outcomes) != 1 or outcomes.pop()[0] != "valid":
        raise Problem(_("The transcripts do not agree. That is a fault of ours: please report it."))
    print_wrapped([_("All four are valid, and tell of the same game.")])
