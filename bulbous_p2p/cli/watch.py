"""`bulbous watch`: follow a game without a seat."""

from typing import Any

import click

from bulbous_p2p.cli import options
from bulbous_p2p.cli.loose_words import LooseWords, joined


@click.command("watch", cls=LooseWords)
@click.argument("wanted", metavar="[TABLE|ADDRESS[:PORT]]", nargs=-1, callback=joined)
@options.code_option
@options.name_option
@options.client_options
def command(wanted: str | None, code: str | None, **client: Any) -> None:
    """Follow a game, checking everything and seeing no hand.

    \b
    Example:
      bulbous watch Kitchen
    """
    from bulbous_p2p.cli.head_start import begin_browsing

    browser = begin_browsing(wanted, client["interface"], client["as_json"])

    from bulbous_p2p.cli.visiting import visit

    visit(wanted, code, browser, to_sit=False, **client)
