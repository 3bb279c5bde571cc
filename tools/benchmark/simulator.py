"""Measures the simulator on one core: games a second of CPU time, and the memory that it holds.

    python -m tools.benchmark.simulator

Exits 1 if it plays under 150 four-player games of `steady` a second, or if memory grows.
"""

import gc
import sys
import time

import click

from bulbous_p2p.bots.simulator import Match, simulate
from bulbous_p2p.games.bulbous.game import GAME

FLOOR = 150


@click.command(help=__doc__)
@click.option("--games", default=4000, show_default=True, type=click.IntRange(1000))
def main(games: int) -> None:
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
    sys.exit(speed < FLOOR or blocks[-1] - blocks[-2] >= games / 4)


if __name__ == "__main__":
    main()
