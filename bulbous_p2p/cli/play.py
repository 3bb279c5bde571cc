"""`bulbous play`: you against bots."""

from typing import Any

import click

from bulbous_p2p.cli import options


@click.command("play")
@options.setup_options
@options.level_option
@options.timer_option
@options.protocol_option
@options.seat_options
def command(setup: Any, level: str, timer: int, protocol: int | None, **seat: Any) -> None:
    """Play against bots, with no network.

    It is the real protocol, so the game can be resumed and audited.

    \b
    Example:
      bulbous play --players 2 --level strong
    """
    from bulbous_p2p.cli.seating import sit
    from bulbous_p2p.session import start

    sit(lambda me: start.play(setup, me, level, timer, protocol), **seat)
