"""`bulbous score`: open records, played through the rules."""

import click

from bulbous_p2p.cli.options import language_option


@click.command()
@click.argument("paths", nargs=-1, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each record.")
@language_option
def command(paths: tuple[str, ...], as_json: bool) -> None:
    """Play open records through the rules.

    An open record is a game with all cards showing, as `bulbous export` prints one. FILE may be -
    for standard input. Exit status: 0, or 1 if a record is illegal, or else 4 if one is unreadable.

    \b
    Example:
      bulbous score games.jsonl --json
    """
    import json

    from bulbous_p2p.audit.scoring import STATUSES, score_file
    from bulbous_p2p.audit.sources import shown
    from bulbous_p2p.ui.printing import answering, named_or_piped, print_wrapped
    from bulbous_p2p.wording.self_test import require_self_test

    seen = set()
    with answering():
        require_self_test()
        for path in named_or_piped(paths, "bulbous score games.jsonl"):
            for scored in score_file(path):
                seen.add(scored.fields["status"])
                if as_json:
                    print(json.dumps(scored.fields))
                else:
                    place = f"{shown(path)}:{scored.line}" if scored.line else shown(path)
                    print_wrapped([f"{place}: {scored.lines[0]}", *scored.lines[1:]])
    raise SystemExit(next((code for status, code in STATUSES.items() if status in seen), 0))
