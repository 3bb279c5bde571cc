"""Fuzzes the keyboard, on every page and in --plain: python -m tools.fuzz.keyboard --runs 3."""

import asyncio
import sys
import traceback
from collections import Counter
from random import Random

import click

from tools.fuzz import keyboard_pages


@click.command(help=__doc__)
@click.option("--runs", default=3, show_default=True, help="For each kind of page, and command.")
@click.option("--pieces", default=300, show_default=True, help="Of input, in each run.")
@click.option("--seed", default=0, show_default=True, help="That of the first run.")
@click.option("--only", multiple=True, metavar="NAME", help="A page's class, or a command.")
def main(runs: int, pieces: int, seed: int, only: tuple[str, ...]) -> None:
    commands = {}
    if sys.platform != "win32":
        from tools.fuzz import keyboard_process

        commands = keyboard_process.COMMANDS
    stops = {} if only and set(only) <= set(commands) else asyncio.run(keyboard_pages.stops())
    totals, reached = Counter[str](), set[str]()
    for number in range(seed, seed + runs):
        for name in only or [*stops, *commands]:
            try:
                if name in commands:
                    sent = keyboard_process.fuzz(commands[name], number, pieces)
                else:
                    stop = Random(f"{name} {number}").choice(stops[name])
                    run = keyboard_pages.fuzz_at(stop, f"{name} {number}", pieces)
                    sent, seen = asyncio.run(run)
                    reached |= seen
            except Exception:
                sent, totals["failures"] = 0, totals["failures"] + 1
                click.echo(f"{traceback.format_exc()}Again: --only {name} --seed {number} --runs 1")
            totals.update(runs=1, pieces=sent)
            click.echo(f"{name}, seed {number}: {sent} pieces")
    click.echo(f"{totals['runs']} runs, {totals['pieces']} pieces, {totals['failures']} failed")
    click.echo(f"Pages reached: {', '.join(sorted(reached))}")
    sys.exit(totals["failures"] > 0)


main()
