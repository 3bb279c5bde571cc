"""`bulbous audit`: the verdict on transcripts."""

from pathlib import Path

import click

from bulbous_p2p.cli.options import language_option
from bulbous_p2p.cli.streams import shows_colour

_COLOURS = {"valid": "green", "cheated": "red", "unfinished": "yellow"}


@click.command()
@click.argument("paths", nargs=-1, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each file.")
@click.option(
    "--html",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="OUT",
    help="Also write a report, as one self-contained page.",
)
@click.option("--jobs", type=click.IntRange(1), help="Processes to use.  [default: all cores]")
@language_option
def command(paths: tuple[str, ...], as_json: bool, html: Path | None, jobs: int | None) -> None:
    """Check transcripts, offline.

    Each FILE is a transcript, a folder or an archive to search for them, or - for standard input.

    Exit status: 0 valid, 1 cheated, 2 wrong usage, 3 unfinished, 4 damaged, 70 a fault of this
    program or its libraries. For several files, the first that applies of 1, 70, 4, 3, 0.

    \b
    Examples:
      bulbous audit game.bulb --html game.html
      bulbous audit --json club/
    """
    from collections import Counter
    from contextlib import ExitStack, closing

    from bulbous_p2p import cores
    from bulbous_p2p.audit import batch, sources, summary
    from bulbous_p2p.ui.printing import Progress, answering, named_or_piped, print_wrapped
    from bulbous_p2p.wording.self_test import require_self_test

    verdicts = Counter[str]()
    with answering(), ExitStack() as stack:
        if html or not as_json:  # a program still gets its object for each file
            require_self_test()
        paths = named_or_piped(paths, "bulbous audit game.bulb")
        total = sources.count_in(paths)
        form: batch.Form = "json" if as_json else "full" if total == 1 else "brief"
        if html:
            from bulbous_p2p.audit import report

            add_article = stack.enter_context(report.page(html))
        progress = stack.enter_context(Progress(total))
        workers = min(total, jobs or cores.available())
        audits = batch.audit_all(
            sources.names_in(paths), form, html is not None, workers, total == 1
        )
        for file in stack.enter_context(closing(audits)):
            verdicts[file.verdict] += 1
            progress.clear()
            if as_json:
                print(*file.lines, flush=True)
            else:
                word = summary.verdict_word(file.verdict).upper()
                word = click.style(word, fg=_COLOURS.get(file.verdict), bold=True)
                click.echo(f"{sources.shown(file.name)}: {word}", color=shows_colour())
                print_wrapped("  " * (form == "brief") + line for line in file.lines)
            if html:
                add_article(file.article)
            progress.advance()
        progress.clear()
        if form == "brief":
            print(f"\n{summary.tally(verdicts)}")
    raise SystemExit(batch.status(verdicts))
