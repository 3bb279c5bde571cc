"""Each seat's chance to win through a game, and the tricks at which it turned."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from bulbous_p2p.bots.evaluation import evaluator_for
from bulbous_p2p.coach.past_game import PastGame
from bulbous_p2p.engine.contract import Over, State
from bulbous_p2p.wording.game_text import text_of

TURNING_POINTS = 3
LEAST_SWING = 0.05


@dataclass(frozen=True, slots=True)
class Point:
    """Of the graph: how things stood after `count` resolutions, as a spectator saw them."""

    count: int
    state: State
    chances: tuple[float, ...]
    event: int | None
    """The next in the open record. The last point has none."""


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """A trick or battle, and the seat that gained most by it."""

    before: Point
    after: Point
    seat: int

    @property
    def swing(self) -> float:
        return self.after.chances[self.seat] - self.before.chances[self.seat]


def graph(game: PastGame) -> list[Point]:
    """A point before each decision, and one at the end. None for a game with no evaluator."""
    evaluator = evaluator_for(game.setup.game)
    if evaluator is None:
        return []
    moments = {it.count: (it.view.state, it.event) for it in reversed(game.decisions)}
    last = game.after(len(game.history)).state
    moments = {**dict(reversed(moments.items())), len(game.history): (last, None)}
    chances = [it.win_chance for it in evaluator.outlooks([it for it, _ in moments.values()])]
    if isinstance(last.need, Over):  # after a resignation, the scores do not say who won
        winners = last.need.winners
        share = round(sum(chances[0])) / len(winners)  # in teams, the chances add up to 2
        chances[-1] = tuple(min(1.0, share) * (s in winners) for s in range(game.setup.players))
    return [
        Point(count, state, row, event)
        for (count, (state, event)), row in zip(moments.items(), chances, strict=True)
    ]


def sides(points: Sequence[Point]) -> list[tuple[int, ...]]:
    """The seats that share a line of the graph."""
    seats = range(len(points[0].chances))
    apart = round(len(seats) / sum(points[0].chances))  # partners sit alternately
    return [tuple(seats[first::apart]) for first in range(apart)]


def turning_points(points: Sequence[Point]) -> list[TurningPoint]:
    """The largest swings, in the order of the game."""
    swings = [
        max(
            (TurningPoint(before, after, seat) for seat in range(len(before.chances))),
            key=lambda it: it.swing,
        )
        for before, after in pairwise(starts(points))
    ]
    largest = sorted(swings, key=lambda it: -it.swing)[:TURNING_POINTS]
    return [it for it in swings if it.swing >= LEAST_SWING and any(it is top for top in largest)]


def starts(
    points: Sequence[Point], sections: Sequence[str] = ("round", "trick")
) -> Iterator[Point]:
    """The first point, the first of each such section, and the last."""
    yield from points[:1]
    for before, point in pairwise(points):
        game_text = text_of(point.state.setup)
        news = point.state.log[len(before.state.log) :]
        if point is points[-1] or any(game_text.section_of(it) in sections for it in news):
            yield point
