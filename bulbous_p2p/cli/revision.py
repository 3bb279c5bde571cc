"""`--revision`, for the commands that need no table and so have nobody to agree on one with."""

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from bulbous_p2p.engine.contract import Setup

revision_option = click.option(
    "--revision",
    type=click.IntRange(min=1),
    metavar="N",
    help="Of the game's rules. Release 1.0 plays revision 1.  [default: the newest]",
)


def at_revision(setup: "Setup", revision: int | None) -> "Setup":
    from bulbous_p2p.engine import registry
    from bulbous_p2p.engine.contract import Illegal

    try:
        return registry.at_revision(setup, revision) if revision else setup
    except Illegal as refusal:
        raise click.UsageError(refusal.translated()) from None
