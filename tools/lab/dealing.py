"""Times the first deal with and without delay: `python -m tools.lab.dealing [RUNS]`.

Release 1.0 and today's code take turns. Four machines play, and the time runs from the host's
start of the game until every seat has been dealt in. So it includes the keys and the first toss.
"""

import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from statistics import median

from tools.lab.delay import delay, round_trips
from tools.lab.namespaces import Lan
from tools.lab.processes import Player, require
from tools.lab.steps import Lab
from tools.versions import TODAY, release

EACH_LINK = 6.5
"""Milliseconds each way. A round trip crosses two links twice."""


def _machines(stack: ExitStack, is_delayed: bool) -> Lab:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="bulbous-lab-")))
    lab = Lab(stack.enter_context(Lan()), folder)
    lab.players(4, "ipv4")
    for machine in lab.machines.values() if is_delayed else ():
        delay(machine, folder, EACH_LINK)
    print(f"round trip: {median(round_trips(*list(lab.machines.values())[:2])):.0f} ms")
    return lab


def _when(line_type: str, *players: Player) -> float:
    """The moment at which the last of them printed such a line."""
    deadline, waiting = time.monotonic() + 60, list(players)
    while waiting := [it for it in waiting if f'"type": "{line_type}"' not in it.latest.output]:
        require(time.monotonic() < deadline, f"no {line_type}: {waiting[0].latest.output}")
        time.sleep(0.005)
    return time.monotonic()


def _seconds_to_deal(lab: Lab, enter: tuple[str, ...]) -> float:
    host, *guests = players = list(lab.machines)
    for player, machine in lab.machines.items():
        player.enter = (*machine.enter, *enter)
    host.run("host", "--json", "--name", host.name)
    _when("lobby", host)
    for guest in guests:
        time.sleep(1)  # people do not arrive all at once
        guest.run("join", lab.machines[host].address, "--json", "--name", guest.name)
        began = _when("start", host) if guest is guests[-1] else _when("lobby", guest)
    seconds = _when("prompt", *players) - began
    for player in players:
        player.close()
    return seconds


def main(runs: int = 7) -> None:
    with ExitStack() as stack:
        versions = stack.enter_context(release()), TODAY
        labs = _machines(stack, False), _machines(stack, True)
        times = {pair: [] for pair in product(versions, labs)}
        for _run, (version, lab) in product(range(runs), times):
            times[version, lab].append(_seconds_to_deal(lab, version.enter))
    for version in versions:
        near, far = (median(times[version, lab]) for lab in labs)
        print(f"{version.name}: {near:.2f} s, and {far:.2f} s delayed, or {far / near:.2f} times")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
