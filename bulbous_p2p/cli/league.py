"""`bulbous league`: ratings and records from audited transcripts."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bulbous_p2p.cli.options import Declared, language_option

if TYPE_CHECKING:
    from bulbous_p2p.audit.results import GameResult

_DAY = click.DateTime(["%Y-%m-%d"])


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH...]")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
@click.option(
    "--html",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="OUT",
    help="Also write the league as one self-contained page.",
)
@click.option("--since", type=_DAY, metavar="DATE", help="The season's first day, as 2026-09-01.")
@click.option("--until", type=_DAY, metavar="DATE", help="The season's last day.")
@click.option("--bots", is_flag=True, help="Also show the bots that another seat ran.")
@click.option("--player", metavar="NAME", help="Show this player's record against each opponent.")
@click.option("--game", cls=Declared, help="Count this game alone.")
@click.option("--jobs", type=click.IntRange(1), help="Processes to use.  [default: all cores]")
@language_option
def command(
    paths: tuple[str, ...],
    as_json: bool,
    as_csv: bool,
    html: Path | None,
    since: datetime | None,
    until: datetime | None,
    bots: bool,
    player: str | None,
    game: str | None,
    jobs: int | None,
) -> None:
    """Rate and rank the players of audited transcripts.

    Each PATH is a transcript, or a folder to search for them. With none, your own games are
    counted. Copies of one game count once, and players are told apart by key, not by name.
    A file called bulbous-club.txt in the folder can join keys, or exclude a game.

    \b
    Examples:
      bulbous league club/ --since 2026-09-01 --html league.html
      bulbous league club/ --player Ana
      bulbous league club/ --csv > league.csv
    """
    import json
    import sys

    from bulbous_p2p.audit.sources import require
    from bulbous_p2p.i18n import _
    from bulbous_p2p.league import data, text
    from bulbous_p2p.league.club import club_in
    from bulbous_p2p.league.gathering import own_folders
    from bulbous_p2p.league.tables import League, Season
    from bulbous_p2p.ui.printing import answering

    if as_json + as_csv + bool(player) > 1:
        raise click.UsageError(_("Choose one of --json, --csv and --player."))
    if since and until and since > until:
        raise click.UsageError(_("--since is later than --until. Swap the two dates."))
    with answering():
        require(paths)
        folders = paths or own_folders()
        club = club_in(folders)
        season = Season(since.date() if since else None, until.date() if until else None)
        league = League(gather(folders, jobs), club, season, game)
        if html:
            from bulbous_p2p.league import page

            page.write(html, league, bots)
        if as_json:
            print(json.dumps(data.as_json(league)))
        elif as_csv:
            sys.stdout.buffer.write(data.as_csv(league))
        else:
            lines = (
                text.head_to_head(league, player, bots) if player else text.as_text(league, bots)
            )
            print("\n".join(lines).rstrip())


def gather(paths: Sequence[str], jobs: int | None = None) -> list[GameResult]:
    """With a progress bar, and a word on each file that is left out."""
    from contextlib import closing

    from bulbous_p2p import cores
    from bulbous_p2p.league.gathering import Gathering
    from bulbous_p2p.ui.printing import Progress, complain

    games = Gathering(paths)
    with Progress(games.total) as progress, closing(games.check(jobs or cores.available())) as each:
        for _game in each:
            progress.advance()
    for line in games.left_out:
        complain(line)
    return games.results
