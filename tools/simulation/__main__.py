"""Runs many seeds and prints any that fails: python -m tools.simulation --seeds 1000."""

import sys
import time
from collections import Counter
from contextlib import ExitStack

import click

from tools.simulation import high_card
from tools.simulation.departures import run as run_departures
from tools.simulation.planted import BUGS
from tools.simulation.toy_group import toy_group
from tools.simulation.world import Outcome, run


def _counts(outcome: Outcome) -> dict[str, int]:
    plan = outcome.plan
    return dict(outcome.faults) | {
        f"runs of {plan.setup.game} for {plan.setup.players}": 1,
        "runs played to the end": int(outcome.games_finished == plan.games),
        "runs with a rematch": int(plan.games > 1 and outcome.games_finished > 0),
        "runs stalled by a fork that no seat can prove": int(outcome.stalled),
        "runs with a dishonest seat": int(bool(plan.cheats)),
        "runs that end in a conviction": int(outcome.convicted),
        "runs with a spectator": int(plan.spectator),
        "runs with a bot": plan.bots,
        "runs where two meet only through a third": int(plan.through_a_third),
        "steps": outcome.steps,
    }


@click.command()
@click.option("--seeds", default=1000, show_default=True, help="How many seeds to run.")
@click.option("--first", default=0, show_default=True, help="The first seed.")
@click.option("--plant", type=click.Choice(list(BUGS)), help="A bug that the runs should catch.")
@click.option("--departures", is_flag=True, help="People go, and the others play on.")
@click.option("--small", is_flag=True, help="Play a game of three tricks, on a toy group.")
def main(seeds: int, first: int, plant: str | None, departures: bool, small: bool) -> None:
    """Play through crashes and bad networks. Exits 1 if any run breaks a promise."""
    totals, failed = Counter[str](), 0
    stack = click.get_current_context().with_resource(ExitStack())
    for change in [high_card.installed(), toy_group()] * small + ([BUGS[plant]] if plant else []):
        stack.enter_context(change)
    for seed in range(first, first + seeds):
        try:
            totals.update(run_departures(seed, small) if departures else _counts(run(seed, small)))
        except Exception as error:
            if seeds == 1:
                raise
            failed += 1
            click.echo(f"seed {seed} failed: {error!r}. Run it alone with --first {seed} --seeds 1")
    for name, total in sorted(totals.items()):
        click.echo(f"{total:>9,}  {name}")
    click.echo(f"{failed} of {seeds} seeds failed, in {time.process_time():.0f} s of CPU")
    sys.exit(bool(failed))


main()
