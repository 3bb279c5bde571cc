"""`bulbous watch`: follow a game without a seat."""

from typing import Any

import click

from bulbous_p2p.cli import options
from bulbous_p2p.cli.loose_words import LooseWords, joined


@click.command("watch", cls=LooseWords)
@click.argument("wanted", metavar="[TABLE|ADDRESS[:PORT]]", nargs=-1, callback=joined)
@options.code_option
@options.client_options
def command(wanted: str | None, code: str | None, **client: Any) -> None:
    """Follow a game, checking everything and seeing no hand.

    \b
    Example:
      bulbous watch Kitchen
    """
    from bulbous_p2p.cli.head_start import begin_browsing

    quiet = client["as_json"]
    browser = begin_browsing(wanted, client["interface"], quiet)

    from bulbous_p2p.cli.choosing import choose
    from bulbous_p2p.cli.seating import sit
    from bulbous_p2p.tournament import start

    sit(lambda me: start.watch(choose(wanted, me, False, code, quiet, browser), me, code), **client)
