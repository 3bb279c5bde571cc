"""`bulbous resume`: take your seat again."""

from typing import Any

import click

from bulbous_p2p.cli import options


@click.command("resume")
@click.argument("file", type=click.Path(), required=False)
@click.option(
    "--peer",
    "peers",
    metavar="ADDRESS",
    multiple=True,
    help="Where another player is now, if discovery cannot find them.",
)
@options.seat_options
def command(file: str | None, peers: tuple[str, ...], **seat: Any) -> None:
    """Take your seat again, with the bots that you ran.

    FILE is anyone's transcript of the game. Without it, your latest unfinished game.

    \b
    Examples:
      bulbous resume
      bulbous resume game.bulb --peer 192.168.1.20
    """
    from pathlib import Path

    from bulbous_p2p.cli.seating import sit
    from bulbous_p2p.tournament import start

    sit(lambda me: start.resume(Path(file) if file else None, me, peers), asks_name=False, **seat)
