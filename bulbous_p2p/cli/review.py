"""`bulbous review`: the graph of a game, and the moves that cost most."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from bulbous_p2p.cli.options import language_option

if TYPE_CHECKING:
    from bulbous_p2p.coach.past_game import PastGame

seat_option = click.option(
    "--seat",
    type=click.IntRange(0),
    metavar="N",
    help="Your seat, counted from 0. By default the one that you played in.",
)


def game_in(file: str | None, seat: int | None) -> PastGame:
    """The seat counts as the user's own, unless we know that they had another. Raises `Problem`."""
    from dataclasses import replace

    from bulbous_p2p.audit.reviewing import past_game
    from bulbous_p2p.errors import Problem
    from bulbous_p2p.i18n import _
    from bulbous_p2p.wording.self_test import require_self_test

    require_self_test()
    game = past_game(file)
    if seat is not None and seat >= game.setup.players:
        text = _("This game has no seat {seat}.\nIts seats count from 0 to {last}.")
        raise Problem(text.format(seat=seat, last=game.setup.players - 1))
    return replace(game, own_seat=seat) if game.own_seat is None else game


@click.command()
@click.argument("file", required=False)
@seat_option
@click.option("--plain", is_flag=True, help="Print the review instead.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@language_option
def command(file: str | None, seat: int | None, plain: bool, as_json: bool) -> None:
    """See how a game turned, and your costliest moves.

    FILE is a transcript, an open record, or - for standard input. By default it is your latest
    finished game. A move is judged only on what its player knew. With no --seat, --json has every
    seat.

    \b
    Examples:
      bulbous review
      bulbous review game.bulb --seat 2 --json
    """
    import json

    from bulbous_p2p.cli.seating import has_terminal
    from bulbous_p2p.coach import words
    from bulbous_p2p.coach.review import Review
    from bulbous_p2p.i18n import _
    from bulbous_p2p.ui import coaching
    from bulbous_p2p.ui.printing import answering, print_wrapped

    if plain and as_json:
        raise click.UsageError(_("Choose --plain or --json, not both."))
    with answering():
        game = game_in(file, seat)
        if as_json:
            seats = range(game.setup.players) if seat is None else [seat]
            print(json.dumps(words.as_json(coaching.judged(game, seats), seats)))
            return
        if plain or file == "-" or not has_terminal():
            print_wrapped(coaching.review_lines(game, game.own_seat if seat is None else seat))
            text = _("To play on from an event: {command}")
            again = f"bulbous retry {'FILE ' if file else ''}--event N"
            print_wrapped(["", text.format(command=again)])
            return
    from bulbous_p2p.ui.screen.app import run
    from bulbous_p2p.ui.screen.review import ReviewPage

    run(ReviewPage(Review(game), seat))
