"""The coach's pages, for the gallery."""

from functools import cache
from random import Random

from bulbous_p2p.bots.evaluation import Question
from bulbous_p2p.coach import puzzles
from bulbous_p2p.coach.advisers import move_evaluator_for
from bulbous_p2p.coach.mistakes import Mistake, SeatReview
from bulbous_p2p.coach.review import Review
from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.session.retry import Puzzles
from bulbous_p2p.ui.screen.ladder import LadderPage
from bulbous_p2p.ui.screen.puzzles import puzzles_page
from bulbous_p2p.ui.screen.review import ReviewPage
from tests.ui.screen.driving import at, me
from tools.coach.games import played


@cache
def reviewed():
    """Three moves of seat 0 stand in for its mistakes, so that the pages need no search."""
    review = Review(played(GAME.setup(4), ["casual"], 2))
    own = [it for it in review.game.decisions if it.view.seat == 0 and it.can_be_judged]
    found = []
    for verb in ("bet", "swap", "target"):
        decision = next(it for it in own if it.move.verb == verb)
        other = next(it for it in decision.view.moves() if it != decision.move)
        question = Question(decision.view, [decision.move, other])
        [pair] = move_evaluator_for("bulbous").estimate([question], deals=8, seed=0)
        found.append(Mistake(decision, *pair))
    review.seats[0] = SeatReview(found, 7.0, len(own), 0)
    review.seats[1] = SeatReview([], 1.0, 20, 12)
    return review


async def pages(size, look=None):
    async with at(LadderPage(me()), size, look) as player:
        for level in "148":
            await player.tap(level)
            yield f"ladder-{level}", player.canvas
    review = reviewed()
    async with at(ReviewPage(review), size, look) as player:
        for name, key in {"1": "1", "2": "2", "3": "3", "turn": "down", "other": "tab"}.items():
            await player.tap(key)
            yield f"review-{name}", await player.redrawn()
    mistake = review.seats[0].mistakes[0]
    puzzle = puzzles.puzzle_at(review.game, mistake.decision, mistake.better.move)
    session = Puzzles("Ana", [puzzle], Random(0))
    reason = session.explainer()()
    async with at(puzzles_page(session), size, look) as player:
        await player.next_turn()
        yield "puzzle", player.canvas
        await player.tap("h")
        await player.until(lambda: player.table.message[0].endswith(reason))
        yield "puzzle-answer", await player.redrawn()
