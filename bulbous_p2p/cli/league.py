"""`bulbous league`: standings from audited transcripts."""

import click

from bulbous_p2p.cli.options import Declared, language_option


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH...]")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
@click.option("--game", cls=Declared, help="Count this game alone.")
@click.option("--jobs", type=click.IntRange(1), help="Processes to use.  [default: all cores]")
@language_option
def command(
    paths: tuple[str, ...], as_json: bool, as_csv: bool, game: str | None, jobs: int | None
) -> None:
    """Show the standings from audited transcripts.

    Each PATH is a transcript, or a folder to search for them. With none, your own games are
    counted. Copies of one game count once, and players are told apart by key, not by name.

    \b
    Example:
      bulbous league club/ --csv > standings.csv
    """
    import json
    import sys
    from contextlib import closing
    from functools import partial

    from bulbous_p2p import cores
    from bulbous_p2p.audit import league, sources, standings
    from bulbous_p2p.i18n import _
    from bulbous_p2p.store.home import games_folder
    from bulbous_p2p.ui.printing import Progress, answering, complain
    from bulbous_p2p.wording.self_test import require_self_test

    if as_json and as_csv:
        raise click.UsageError(_("Choose one of --json and --csv."))
    with answering():
        require_self_test()
        sources.require(paths)
        own = [str(games_folder())] if games_folder().is_dir() else []
        tables = league.by_table(map(sources.source, sources.names_in(paths or own)))
        workers = min(len(tables), jobs or cores.available())
        counts = cores.spread(partial(league.count, game=game), tables, workers)
        club = league.League()
        with Progress(len(tables)) as progress, closing(counts):
            for counted in counts:
                club.add(counted.appearances)
                progress.clear()
                for name, reason in counted.skipped:
                    text = _("{file} was left out. {reason}")
                    complain(text.format(file=sources.shown(name), reason=reason))
                progress.advance()
        if as_json:
            print(json.dumps({"tables": club.tables, "players": standings.rows(club)}))
        elif as_csv:
            sys.stdout.buffer.write(standings.as_csv(club))
        elif club.tables:
            print(*standings.as_table(club), sep="\n")
        else:
            print(_("No games were found. Play one, or name a folder: bulbous league FOLDER"))
