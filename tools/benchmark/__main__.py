"""Prints the table of docs/performance.md: python -m tools.benchmark."""

import os
import sys
from itertools import chain

import click

from tools.benchmark import footprint, in_memory, processes
from tools.benchmark.unit import Meter, seconds_of

PARTS = "memory", "processes", "replacement", "footprint", "screen"


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--games", default=11, show_default=True, help="How many games each part plays.")
@click.option("--threads", default=1, show_default=True, help="For the rows of CPU time.")
def main(parts: tuple[str, ...], games: int, threads: int) -> None:
    """Measure every row, or those of some PARTS. Exits 1 if a target is missed."""
    rows = {
        "memory": in_memory.rows(Meter(threads), games),
        "processes": processes.rows(games),
        "replacement": map(processes.replacement_row, [games]),
        "footprint": footprint.rows(),
    }
    if sys.platform != "win32":
        from tools.benchmark import screen

        rows["screen"] = screen.rows()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    click.echo(f"M is {1e6 * seconds_of(calls=2000):.0f} microseconds.")
    click.echo(f"{'':66}{'measured':>15}{'target':>9}{'libsodium':>11}")
    missed = False
    for row in chain.from_iterable(rows.get(part, ()) for part in parts or PARTS):
        figures = (_figure(it) for it in (row.value, row.target, row.in_sodium))
        line = "{:66}{:>9} {unit:5}{:>9}{:>11}".format(row.name, *figures, unit=row.unit)
        click.echo(line + "  MISSED" * row.missed)
        missed |= row.missed
    sys.exit(missed)


def _figure(value: float | None) -> str:
    return "" if value is None else f"{value:,.0f}" if value >= 20 else f"{value:.3g}"


if __name__ == "__main__":
    main()
