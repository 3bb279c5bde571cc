"""`bulbous join`: take a seat at a friend's table."""

from typing import Any

import click

from bulbous_p2p.cli import options
from bulbous_p2p.cli.loose_words import LooseWords, joined


@click.command("join", cls=LooseWords)
@click.argument("wanted", metavar="[TABLE|ADDRESS[:PORT]]", nargs=-1, callback=joined)
@options.code_option
@click.option(
    "--queue",
    "queues",
    is_flag=True,
    help="If the table is full, watch, and play in its next game.",
)
@options.seat_options
def command(wanted: str | None, code: str | None, **seat: Any) -> None:
    """Take a seat at a friend's table.

    With no argument, it joins the one open table, or lets you pick.

    \b
    Examples:
      bulbous join --name Rui
      bulbous join 192.168.1.20:28520
    """
    from bulbous_p2p.cli.head_start import begin_browsing

    browser = begin_browsing(wanted, seat["interface"], seat["as_json"])

    from bulbous_p2p.cli.visiting import visit

    visit(wanted, code, browser, to_sit=True, **seat)
