"""`bulbous doctor`: why can't we see each other?"""

import click

from bulbous_p2p.cli import options
from bulbous_p2p.cli.loose_words import LooseWords, joined


@click.command("doctor", cls=LooseWords)
@click.argument("address", metavar="[ADDRESS[:PORT]]", nargs=-1, callback=joined)
@click.option("--port", type=click.IntRange(1, 65535), metavar="N", help="The port to check.")
@options.language_option
@options.interface_option
def command(address: str | None, port: int | None, interface: str | None) -> None:
    """Find out why you can't see each other.

    It checks this computer, and the table at ADDRESS if you give one. It exits 1 if a check fails.

    \b
    Example:
      bulbous doctor 192.168.1.20
    """
    import sys

    from bulbous_p2p.ui.doctor import examine
    from bulbous_p2p.ui.printing import print_wrapped

    failed = False
    for finding in examine(interface, port, address):
        print_wrapped(finding.lines())
        failed |= finding.outcome == "fail"
    sys.exit(int(failed))
