"""`bulbous demo`: four processes play a narrated game."""

import click

from bulbous_p2p.cli import options


@click.command("demo")
@click.option(
    "--pace",
    type=click.FloatRange(0, 60),
    metavar="SECONDS",
    help="The pause before each decision.  [default: 0.1 on a terminal, else 0]",
)
@options.language_option
@options.interface_option
def command(pace: float | None, interface: str | None) -> None:
    """Watch four bots play over real links, and audit them.

    They are four processes on this computer's loopback address, whatever --interface says.

    \b
    Example:
      bulbous demo --pace 0.5
    """
    import sys

    from bulbous_p2p.cli.seating import check_seconds
    from bulbous_p2p.ui.demo import run_demo
    from bulbous_p2p.wording.self_test import require_self_test

    require_self_test()
    check_seconds("--pace", pace)
    run_demo(0.1 * sys.stdout.isatty() if pace is None else pace)
