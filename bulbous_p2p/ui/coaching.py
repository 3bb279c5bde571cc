"""What both clients, and the commands, ask of the coach."""

import sys
from collections.abc import Sequence

from bulbous_p2p.coach import climbing, puzzles, words
from bulbous_p2p.coach.past_game import PastGame
from bulbous_p2p.coach.review import Review
from bulbous_p2p.engine.contract import Over
from bulbous_p2p.session.updates import AtTable
from bulbous_p2p.store import seat_file
from bulbous_p2p.ui.printing import Progress


def ladder_news(table: AtTable) -> list[str]:
    """Of a game that a person has just finished. A win against one rung is noted, and told."""
    need, view, setup = table.state.need, table.view, table.state.setup
    if not (table.transcript and view and table.against_bots and setup.players == 2):
        return []
    if not (table.finished and isinstance(need, Over) and need.winners == (view.seat,)):
        return []
    levels = climbing.bot_levels(table.transcript.with_suffix(seat_file.SUFFIX))
    counts = climbing.note_win(setup.game, levels.get(1 - view.seat, ""))
    return [climbing.offer(setup.game)] if counts else []


def judged(game: PastGame, seats: Sequence[int] | None = None) -> Review:
    """A review of these seats, or of all, made behind a progress bar."""
    review, shown = Review(game), 0
    with Progress(100) as bar:

        def advance(share: float) -> None:
            nonlocal shown
            bar.advance(round(100 * share) - shown)
            shown = round(100 * share)

        review.judge(range(game.setup.players) if seats is None else seats, advance)
    return review


def keep_puzzles(review: Review) -> None:
    if (seat := review.game.own_seat) in review.seats and seat is not None:
        puzzles.keep(review.game, review.costliest(seat))


def review_lines(game: PastGame, seat: int | None) -> list[str]:
    """Of one seat, or of all."""
    seats = range(game.setup.players) if seat is None else [seat]
    review = judged(game, seats)
    keep_puzzles(review)
    has_blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    return list(words.lines(review, seats, words.BLOCKS if has_blocks else words.DIGITS))
