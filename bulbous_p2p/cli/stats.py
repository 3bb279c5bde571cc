"""`bulbous stats`: your own record."""

import click

from bulbous_p2p.cli.options import language_option, name_option


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@name_option
@language_option
def command(as_json: bool, name: str | None) -> None:
    """Show your own record.

    It has your games, win rate, best score and streak, and how you do against each friend and
    each bot. A second player on this computer gives their --name.

    \b
    Example:
      bulbous stats
    """
    import json

    from bulbous_p2p.cli.league import gather
    from bulbous_p2p.league.club import club_in
    from bulbous_p2p.league.gathering import own_folders
    from bulbous_p2p.league.stats import Stats, no_record_text, own_keys
    from bulbous_p2p.league.tables import League
    from bulbous_p2p.ui.printing import answering

    with answering():
        club = club_in(own_folders())
        stats = Stats(League(gather(own_folders()), club), own_keys(name))
        if as_json:
            print(json.dumps(stats.as_json()))
        else:
            print("\n\n".join(map("\n".join, stats.sections())) or no_record_text())
