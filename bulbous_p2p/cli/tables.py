"""`bulbous tables`: who is hosting nearby."""

import click

from bulbous_p2p.cli import options


@click.command("tables")
@click.option(
    "--wait",
    type=click.FloatRange(0, 3600),
    default=2.5,
    metavar="SECONDS",
    help="How long to listen.  [default: 2.5]",
)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@options.language_option
@options.interface_option
def command(wait: float, as_json: bool, interface: str | None) -> None:
    """List the live tables on this network.

    \b
    Example:
      bulbous tables --wait 5
    """
    import json
    import time
    from contextlib import closing

    from bulbous_p2p.cli.choosing import describe
    from bulbous_p2p.cli.seating import check_seconds
    from bulbous_p2p.net import addresses, discovery

    check_seconds("--wait", wait)
    addresses.check_interface(interface)
    with closing(discovery.Browser(interface)) as browser:
        time.sleep(wait)
        tables = browser.settled_tables()
    for other in browser.other_versions():
        click.echo(other, err=True)
    if as_json:
        rows = [
            {
                "name": it.info.name,
                "game": it.info.setup.game,
                "players": it.info.players,
                "seats": it.info.setup.players,
                "options": dict(it.info.setup.options),
                "private": it.info.private,
                "started": it.info.started,
                "vacant": it.info.vacant,
                "tournament": it.info.tournament
                and {"rounds": it.info.tournament.rounds, "round": it.info.tournament.round},
                "address": str(it.address),
            }
            for it in tables
        ]
        click.echo(json.dumps(rows))
    else:
        click.echo("\n".join(map(describe, tables)) or discovery.nothing_found(browser, wait))
