"""`bulbous puzzles`: positions with one clearly best move."""

import click

from bulbous_p2p.cli import options


@click.command()
@options.game_option
@options.name_option
@click.option("--plain", is_flag=True, help="Line by line, not full screen.")
@options.language_option
def command(game: str, name: str | None, plain: bool) -> None:
    """Find the best move, in one position after another.

    Your own mistakes come first, from the games that you have reviewed.

    \b
    Example:
      bulbous puzzles
    """
    from contextlib import suppress
    from random import Random

    from bulbous_p2p.cli import seating
    from bulbous_p2p.coach.puzzles import puzzles_for
    from bulbous_p2p.session.retry import Puzzles

    session = Puzzles(seating.who(name).name, puzzles_for(game, Random()), Random())
    if plain or not seating.has_terminal():
        from bulbous_p2p.ui.plain_puzzles import PlainPuzzles

        with suppress(KeyboardInterrupt):
            PlainPuzzles(session).run()
    else:
        from bulbous_p2p.ui.screen.app import run
        from bulbous_p2p.ui.screen.puzzles import puzzles_page

        run(puzzles_page(session))
