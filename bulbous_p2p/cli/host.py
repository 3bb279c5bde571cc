"""`bulbous host`: open a table."""

from typing import Any

import click

from bulbous_p2p.cli import options


@click.command("host")
@options.setup_options
@click.option("--bots", type=click.IntRange(0), default=0, metavar="N", help="Seats for bots.")
@options.level_option
@click.option("--table", "table_name", metavar="NAME", help="The table's name.  [default: yours]")
@options.port_option
@click.option("--private", is_flag=True, help="Admit only those who have the table's code.")
@options.timer_option
@options.clock_option
@click.option("--no-spectator-chat", is_flag=True, help="Spectators only listen.")
@options.protocol_option
@options.seat_options
def command(
    setup: Any,
    bots: int,
    level: str,
    table_name: str | None,
    port: int | None,
    private: bool,
    timer: int,
    clock: int,
    no_spectator_chat: bool,
    protocol: int | None,
    **seat: Any,
) -> None:
    """Open a table for friends on this network.

    The game starts when the seats are full.

    \b
    Example:
      bulbous host --name Ana --table Kitchen --bots 1
    """
    from bulbous_p2p.cli.seating import sit
    from bulbous_p2p.session import start

    table = table_name, port, bots, level, private, timer, clock, protocol, not no_spectator_chat
    sit(lambda me: start.host(setup, me, *table), **seat)
