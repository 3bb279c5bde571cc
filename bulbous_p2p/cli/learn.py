"""`bulbous learn`: the guided first game."""

import click

from bulbous_p2p.cli import options


@click.command("learn")
@options.game_option
@options.name_option
@click.option("--plain", is_flag=True, help="Line by line, not full screen.")
@options.language_option
def command(game: str, name: str | None, plain: bool) -> None:
    """Learn in five minutes, by playing a guided game.

    \b
    Examples:
      bulbous learn
      bulbous learn --game bakugan
    """
    from contextlib import suppress
    from random import Random

    from bulbous_p2p.cli import seating
    from bulbous_p2p.ui.tutorial import Tutorial

    name = seating.who(name).name
    if plain or not seating.has_terminal():
        from bulbous_p2p.ui.plain_lesson import PlainLesson

        with suppress(KeyboardInterrupt):
            PlainLesson(Tutorial(name, Random(), game)).run()
    else:
        from bulbous_p2p.ui.screen.app import run
        from bulbous_p2p.ui.screen.lesson import lesson_page

        run(lesson_page(name, Random(), game))
