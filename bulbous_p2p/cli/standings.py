"""`bulbous standings`: check a tournament's files, and rank it."""

import click

from bulbous_p2p.cli.options import language_option


@click.command()
@click.argument("path", type=click.Path(), required=False)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
@click.option("--html", metavar="OUT", type=click.Path(dir_okay=False), help="Write a page too.")
@language_option
def command(path: str | None, as_json: bool, as_csv: bool, html: str | None) -> None:
    """Check a tournament's files, and rank it.

    PATH is any player's folder of the tournament. Without it, your latest. The exit status is 1
    if a sheet is refused, and the standings before that sheet are then shown.

    \b
    Example:
      bulbous standings --html friday.html
    """
    import json
    import sys
    from pathlib import Path

    from bulbous_p2p.i18n import _
    from bulbous_p2p.tournament import proof, report
    from bulbous_p2p.ui.printing import complain
    from bulbous_p2p.wording.self_test import require_self_test

    if as_json and as_csv:
        raise click.UsageError(_("Choose one of --json and --csv."))
    require_self_test()
    proven = proof.prove(Path(path) if path else None)
    if html:
        report.write_page(Path(html), proven)
    if as_json:
        print(json.dumps(report.as_json(proven)))
    elif as_csv:
        sys.stdout.buffer.write(report.as_csv(proven.ledger.standings))
    else:
        print(*report.as_text(proven.ledger), sep="\n")
    if proven.refusal:
        complain(str(proven.refusal))
        sys.exit(1)
