"""`bulbous tournament`: organise one."""

from typing import Any

import click

from bulbous_p2p.cli import options
from bulbous_p2p.table.limits import ENTRANTS, ROUNDS, TOURNAMENT_BOTS


@click.command("tournament")
@click.option(
    "--rounds",
    type=click.IntRange(1, ROUNDS),
    default=3,
    show_default=True,
    metavar="N",
    help="How many rounds.",
)
@click.option(
    "--entrants",
    type=click.IntRange(2, ENTRANTS),
    metavar="N",
    help="Start when this many have entered, and let each round follow by itself.",
)
@click.option("--final", is_flag=True, help="After those rounds, the best play a last table.")
@click.option("--no-play", is_flag=True, help="Only organise.")
@options.setup_options
@click.option(
    "--bots", type=click.IntRange(0, TOURNAMENT_BOTS), default=0, metavar="N", help="Enter bots."
)
@options.level_option
@click.option("--table", "title", metavar="TITLE", help="Its name.  [default: yours]")
@options.port_option
@click.option("--private", is_flag=True, help="Admit only those who have its code.")
@options.timer_option
@options.clock_option
@click.option("--protocol", type=click.IntRange(2, 2), hidden=True, expose_value=False)
@options.seat_options
def command(setup: Any, rounds: int, no_play: bool, **rest: Any) -> None:
    """Organise a tournament for friends on this network.

    They enter with `bulbous join`. --players is the size of the largest table.

    \b
    Examples:
      bulbous tournament --rounds 3 --table Friday
      bulbous tournament --rounds 3 --entrants 2 --players 2
    """
    from bulbous_p2p.cli.seating import sit
    from bulbous_p2p.i18n import _
    from bulbous_p2p.tournament import start

    own = "title", "entrants", "final", "port", "bots", "level", "private", "timer", "clock"
    plan = {name: rest.pop(name) for name in own}
    if rest["auto"] and not plan["entrants"]:
        raise click.UsageError(_("Under --auto nobody can start a round. Add --entrants N."))
    sit(lambda me: start.organise(setup, me, rounds, plays=not no_play, **plan), **rest)
