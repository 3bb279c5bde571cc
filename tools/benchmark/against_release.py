"""Runs the elapsed rows of release 1.0 and of today's code in turn, and prints their ratios.

A virtual machine's speed drifts, so only figures that were taken side by side can be compared.
"""

import json
import subprocess
import sys
from collections import defaultdict

import click

from tools.benchmark.processes import ELAPSED_ROWS
from tools.versions import TODAY, Version, release

_ONE_GAME = """
import json, sys
from tools.benchmark.processes import Game, _play
game = Game(_play(int(sys.argv[1])))
rows = [game.first_deal()], game.bets(), game.reshuffles(False), game.reshuffles(True)
print(json.dumps([[elapsed for elapsed, _in_sodium in row] for row in rows]))
"""
"""Each version has its own copy of this tool, which knows that version's insides."""


def _spans(version: Version, seed: int) -> list[list[float]]:
    command = [*version.enter, sys.executable, "-c", _ONE_GAME, str(seed)]
    return json.loads(subprocess.check_output(command))


@click.command()
@click.option("--games", default=11, show_default=True)
def main(games: int) -> None:
    spans = defaultdict(list)
    with release() as old:
        for seed in range(games):
            for version in (old, TODAY):
                for row, found in zip(ELAPSED_ROWS, _spans(version, seed), strict=True):
                    spans[row, version] += found
    click.echo(f"{'':56}{'1.0':>14}{'today':>14}{'ratio':>7}{'target':>8}")
    for row in ELAPSED_ROWS:
        name, rank, target = row
        both = [sorted(spans[row, version]) for version in (old, TODAY)]
        then, now = (it[int(rank * len(it))] for it in both)
        counts = f"{then:8,.0f} ({len(both[0]):3}){now:8,.0f} ({len(both[1]):3})"
        click.echo(f"{name:56}{counts}{now / then:7.2f}{target:8,}")


if __name__ == "__main__":
    main()
