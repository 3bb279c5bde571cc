"""`bulbous retry`: play on from a moment of a past game."""

import click

from bulbous_p2p.cli.options import language_option
from bulbous_p2p.cli.review import game_in, seat_option


@click.command()
@click.argument("file", required=False)
@click.option(
    "--event",
    type=click.IntRange(0),
    metavar="N",
    default=0,
    help="Start before this event of the open record, as a review numbers them.  [default: 0]",
)
@seat_option
@click.option("--level", metavar="BOT", help="By default that of the game's own bots, or strong.")
@click.option("--plain", is_flag=True, help="Line by line, not full screen.")
@language_option
def command(file: str | None, event: int, seat: int | None, level: str | None, plain: bool) -> None:
    """Try again from any moment of a game, against bots.

    FILE is a transcript or an open record. By default it is your latest finished game. Nothing is
    recorded.

    \b
    Example:
      bulbous retry game.bulb --event 57
    """
    from contextlib import suppress
    from random import Random

    from bulbous_p2p.cli.seating import has_terminal
    from bulbous_p2p.errors import Problem
    from bulbous_p2p.i18n import _
    from bulbous_p2p.session.retry import Retry
    from bulbous_p2p.ui.printing import answering

    with answering():
        if file == "-":
            raise Problem(_("Your moves come from standard input.\nGive the game as a file."))
        game = game_in(file, seat)
        numbered = [(it.event, it) for it in game.decisions if it.event is not None]
        first = next((it for number, it in numbered if number >= event), None)
        if first is None and numbered:
            text = _("The last move of this game is event {last}.\nChoose that, or an earlier one.")
            raise Problem(text.format(last=numbered[-1][0]))
        seat = game.own_seat if seat is None else seat
        if first and seat is None:
            seat = first.view.seat
        session = Retry(game, first.count if first else 0, seat, Random(), level)
    if plain or not has_terminal():
        from bulbous_p2p.ui.plain import PlainClient

        with suppress(KeyboardInterrupt):
            PlainClient(session).run()
    else:
        from bulbous_p2p.ui.screen.app import run
        from bulbous_p2p.ui.screen.retry import retry_page

        run(retry_page(session))
