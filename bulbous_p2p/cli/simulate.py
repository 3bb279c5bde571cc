"""`bulbous simulate`: bots against bots, with no cryptography."""

from typing import TYPE_CHECKING

import click

from bulbous_p2p.cli.options import LEVELS, language_option, setup_options
from bulbous_p2p.cli.revision import at_revision, revision_option
from bulbous_p2p.cli.streams import output_withheld

if TYPE_CHECKING:
    from bulbous_p2p.engine.contract import Setup

_POSITIVE = click.IntRange(min=1)


@click.command()
@click.option(
    "--bots",
    metavar="A,B[,C,D]",
    help=f"One for each seat, or one for all: {LEVELS}, or module:Class.  [default: steady]",
)
@click.option("--kits", metavar="A,B[,C,D]", help="Bakugan: a kit's name or file for each bot.")
@click.option("--games", type=_POSITIVE, metavar="N", default=1000, help="[default: 1000]")
@click.option("--seed", type=int, metavar="S", default=0, help="Fixes every game.  [default: 0]")
@click.option("--jobs", type=_POSITIVE, metavar="N", help="Processes.  [default: one a core]")
@setup_options
@revision_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@language_option
def command(
    setup: "Setup",
    bots: str | None,
    kits: str | None,
    games: int,
    seed: int,
    jobs: int | None,
    revision: int | None,
    as_json: bool,
) -> None:
    """Play bots against bots, and print who wins.

    The bots move on by a seat for each game. In teams, the first and the third are partners. A
    seed gives the same output on any number of cores.

    \b
    Examples:
      bulbous simulate --games 1000 --bots strong,steady --seed 1
      bulbous simulate --bots mybot:MyBot,steady,steady,steady --rules revised --json
      bulbous simulate --game bakugan --bots steady,steady --kits mine.toml,nox
    """
    import json
    import sys
    from contextlib import closing

    from bulbous_p2p.bots import report
    from bulbous_p2p.bots.simulator import Match, simulate
    from bulbous_p2p.engine import registry
    from bulbous_p2p.i18n import _
    from bulbous_p2p.wording.game_text import text_of

    setup = at_revision(setup, revision)
    if kits is not None and not registry.find(setup.game).prepared:
        raise click.UsageError(_("This game has no kits. Add --game bakugan, or leave out --kits."))
    with output_withheld():  # a user's bot may print
        match = Match.between("steady" if bots is None else bots, setup, seed)
        match = match if kits is None else match.bringing(kits)
        with closing(report.Progress(games, sys.stderr)) as progress:
            tally = simulate(match, games, jobs, progress)
    if as_json:
        click.echo(json.dumps(report.as_json(match, tally)))
    else:
        click.echo(text_of(setup).title(setup))
        click.echo(report.as_text(match, tally))
