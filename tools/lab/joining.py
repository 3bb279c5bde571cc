"""Times `join` by mDNS, from its start to a seat: `python -m tools.lab.joining [RUNS]`.

Release 1.0 and today's code take turns. Each has a LAN of its own with two open tables, and must
also show that it sees both.
"""

import signal
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from tools.lab.namespaces import Lan
from tools.lab.processes import Player, require
from tools.lab.steps import ADDRESS, AUTO, Lab
from tools.versions import TODAY, Version, release


def _guest_near_two_tables(stack: ExitStack, version: Version) -> Player:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="bulbous-lab-")))
    *hosts, guest = players = Lab(stack.enter_context(Lan()), folder).players(3)
    for player in players:
        player.enter = (*player.enter, *version.enter)
    for host in hosts:
        host.sit("host", *AUTO).expect(ADDRESS)
    time.sleep(3)  # until their first announcements are over
    return guest


def _seconds_to_a_seat(guest: Player) -> float:
    require("several tables" in guest.run("join").ends(1), guest.latest.output)
    time.sleep(1.5)  # or that question would make the responders hold back their next answer
    began = time.monotonic()
    guest.sit("join", "Ana", *AUTO).expect(f"Seats: 1 Ana.* 2 {guest.name}")
    seconds = time.monotonic() - began
    guest.latest.signal(signal.SIGINT)
    guest.latest.ends(130)
    return seconds


def main(runs: int = 9) -> None:
    with ExitStack() as stack:
        versions = stack.enter_context(release()), TODAY
        guests = [_guest_near_two_tables(stack, version) for version in versions]
        times = list(zip(*([*map(_seconds_to_a_seat, guests)] for _ in range(runs)), strict=True))
    for version, each in zip(versions, times, strict=True):
        print(f"{version.name}: median {median(each):.2f} s, {min(each):.2f} to {max(each):.2f}")
    print(f"ratio of the medians: {median(times[1]) / median(times[0]):.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
