"""`bulbous export`: a transcript as an open record."""

import click

from bulbous_p2p.cli.options import language_option


@click.command()
@click.argument("file")
@language_option
def command(file: str) -> None:
    """Print a transcript as an open record.

    The record is one line of JSON, with all cards showing and no cryptography. FILE may be - for
    standard input. The exit status is 0 if a record was printed, and 4 if the file holds no game.

    \b
    Example:
      bulbous export game.bulb | bulbous score -
    """
    import json

    from bulbous_p2p.audit import export
    from bulbous_p2p.ui.printing import answering, complain
    from bulbous_p2p.wording.self_test import require_self_test

    with answering():
        require_self_test()
        verdict = export.game_in(file)
        record = export.open_record(verdict)
        print(json.dumps(record), flush=True)
        for note in export.caveats(verdict, record):
            complain(note)
