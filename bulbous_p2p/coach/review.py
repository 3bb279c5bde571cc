"""The review of one game: its graph at once, and each seat's mistakes when they are asked for."""

from collections.abc import Sequence
from functools import partial

from bulbous_p2p.coach import chances
from bulbous_p2p.coach.advisers import move_evaluator_for
from bulbous_p2p.coach.mistakes import Mistake, Progress, SeatReview, review_seat
from bulbous_p2p.coach.past_game import PastGame

SHOWN = 3
"""Of each seat's mistakes."""


class Review:
    def __init__(self, game: PastGame) -> None:
        self.game = game
        self.points = chances.graph(game)
        self.turning_points = chances.turning_points(self.points)
        self.judges_moves = move_evaluator_for(game.setup.game) is not None
        self.seats: dict[int, SeatReview] = {}
        """Those that have been judged."""

    def judge(self, seats: Sequence[int], progress: Progress = lambda share: None) -> None:
        """It takes a few seconds for each seat that is new."""

        def overall(done: int, share: float) -> None:
            progress((done + share) / len(seats))

        for done, seat in enumerate(seats):
            found = self.seats.get(seat) or review_seat(self.game, seat, partial(overall, done))
            if found:
                self.seats[seat] = found

    def costliest(self, seat: int) -> list[Mistake]:
        return self.seats[seat].mistakes[:SHOWN] if seat in self.seats else []

    def marks(self, progress: Progress = lambda share: None) -> list[Mistake]:
        """Every seat's mistakes, in the order of the game."""
        self.judge(range(self.game.setup.players), progress)
        found = (it for seat in self.seats.values() for it in seat.mistakes)
        return sorted(found, key=lambda it: (it.decision.count, it.decision.view.seat))
