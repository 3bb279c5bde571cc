"""Measures `bulbous audit` and `bulbous score` on many files and hostile files.

Run from the checkout, on Linux: python -m tools.benchmark.audit [many] [hostile]
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

import click

from bulbous_p2p.store.framing import framed
from bulbous_p2p.table.bodies import Pledge, Shuffling
from bulbous_p2p.table.limits import FILE_BYTES, FILE_RECORDS
from tests.audit.games import bakugan, duel
from tests.v1 import BODIES

ROOM = FILE_BYTES - 2**18
# A child's peak memory counts its parent's at the fork, so a small process starts the command.
LAUNCHER = """import os, subprocess, sys
command = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, used = os.wait4(command.pid, 0)
print(f"status {os.waitstatus_to_exitcode(status)}, {used.ru_utime + used.ru_stime:5.1f} s of CPU,",
      used.ru_maxrss // 1024, "MiB")
"""


def measure(label: str, *arguments: str | Path) -> None:
    print(f"{label:48}", end="", flush=True)
    command = [sys.executable, "-m", "bulbous_p2p", *arguments]
    subprocess.run([sys.executable, "-S", "-c", LAUNCHER, *command], check=True)


def many(folder: Path) -> None:
    data = bakugan().file()
    for count in (20, 2000):
        for number in range(count):
            (folder / f"{number}.bulb").write_bytes(data)
        measure(f"{count} games of Bakugan", "audit", folder)


def hostile(folder: Path) -> None:
    path = folder / "file"
    for command, start in (("audit", bakugan().file()), ("score", b'{"events": [')):
        path.write_bytes(start)
        os.truncate(path, 8 * 2**30)
        measure(f"{command}: 8 GiB", command, path)
    for command, label, data in _hostile_files():
        path.write_bytes(data)
        measure(f"{command}: {label}", command, path)


def _hostile_files() -> Iterator[tuple[str, str, bytes]]:
    rng, game, count = Random(0), bakugan(), FILE_RECORDS - 1000
    yield "audit", "64 MiB of nested brackets", b"[" * ROOM
    yield "audit", "a game and 64 MiB of junk", game.file() + rng.randbytes(ROOM)
    forged = (framed(game.entries[9].raw[:69] + rng.randbytes(590) + b"\0") for _ in range(count))
    yield "audit", f"{count} forged entries", game.file() + b"".join(forged)
    pledge = game.of_kind(Pledge)[0]
    rivals = [game.rival(pledge, commitment=rng.randbytes(32)) for _ in range(count)]
    yield "audit", f"{count} signed rivals of one step", game.file(game.entries + rivals)

    game = duel()
    shuffle = game.of_kind(Shuffling)[1]
    body = BODIES.decode(shuffle.body)
    assert isinstance(body, Shuffling)
    pile = body.pile
    piles = (tuple(rng.sample(pile, len(pile))) for _ in range(ROOM // (len(shuffle.raw) + 4)))
    rivals = [game.rival(shuffle, pile=pile) for pile in piles]
    yield "audit", "64 MiB of signed false shuffles", game.file(game.entries + rivals)

    record = b'{"colours": [["red", "yellow"], ["blue", "green"]], "governor": 0, "events": []}\n'
    for label, unit in {
        "nested objects": b'{"a":',
        "tiny records": record,
        "records with trailing commas": b'{"a": [' + b"[1,]," * 150_000 + b"]}\n",
    }.items():
        yield "score", f"64 MiB of {label}", unit * (ROOM // len(unit))


PARTS = {"many": many, "hostile": hostile}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    for name in parts or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[name](Path(scratch))


if __name__ == "__main__":
    main()
