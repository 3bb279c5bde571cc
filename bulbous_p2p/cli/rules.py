"""`bulbous rules`: how to play."""

from typing import Any

import click

from bulbous_p2p.cli import options


@click.command("rules")
@options.setup_options
@options.language_option
def command(setup: Any) -> None:
    """Explain the game, rulings included.

    \b
    Example:
      bulbous rules --players 2 --rules revised
    """
    from bulbous_p2p.ui.narration import rules_lines
    from bulbous_p2p.ui.printing import print_wrapped

    print_wrapped(rules_lines(setup))
