"""Measures the simulator on one core: games a second of CPU time, and the memory that it holds.

    python tools/bench_simulator.py

Exits 1 if it plays under 150 four-player games of `steady` a second, or if memory grows.
"""

import argparse
import gc
import sys
import time

from bulbous_p2p.bots.simulator import Match, simulate
from bulbous_p2p.games.bulbous.game import GAME

FLOOR = 150


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=4000)
    games = parser.parse_args().games

    blocks: list[int] = []

    def note_memory(played: int) -> None:
        if played >= games * (len(blocks) + 1) / 4:
            gc.collect()
            blocks.append(sys.getallocatedblocks())
            print(f"after {played} games: {blocks[-1]} blocks of memory")

    began = time.process_time()
    simulate(Match(GAME.setup(4), ("steady",) * 4, seed=0), games, jobs=1, progress=note_memory)
    speed = games / (time.process_time() - began)
    print(f"{speed:.0f} games a second")
    # The caches of moves fill up early. After that, one block kept for each game would show.
    return int(speed < FLOOR or blocks[-1] - blocks[-2] >= games / 4)


if __name__ == "__main__":
    sys.exit(main())
