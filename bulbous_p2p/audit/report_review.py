"""What the report's template shows of the coach's review."""

from collections.abc import Sequence
from typing import Any

from bulbous_p2p.audit.chart import chance_chart
from bulbous_p2p.coach import chances, words
from bulbous_p2p.coach.review import Review
from bulbous_p2p.i18n import _


def section(review: Review, names: Sequence[str], judge: bool) -> dict[str, Any] | None:
    """Judging the moves takes seconds, so a report on many games leaves that out."""
    points = review.points
    if len(points) < 2:
        return None
    if judge:
        review.judge(range(len(names)))
    sides, places = chances.sides(points), {it.count: n for n, it in enumerate(points)}
    rounds = [places[it.count] for it in chances.starts(points, ["round"])][1:-1]
    return {
        "title": _("Chance to win"),
        "note": _("As someone who saw no hand would have judged it, round by round."),
        "chart": chance_chart([[it.chances[side[0]] for it in points] for side in sides], rounds),
        "sides": sides,
        "turning_title": _("Turning points"),
        "turning_points": [words.turning_point(it, names) for it in review.turning_points],
        "seats": [_seat(review, seat, names) for seat in sorted(review.seats)],
        "more": _("For each player's costliest moves:")
        if review.judges_moves and not judge
        else "",
    }


def _seat(review: Review, seat: int, names: Sequence[str]) -> dict[str, Any]:
    return {
        "title": _("Costliest moves: {name}").format(name=names[seat]),
        "mistakes": [
            {
                "moment": words.moment(it.decision.view.state),
                "hand": words.hand(it),
                "verdict": words.verdict(it, names),
                "advice": words.advice(it, names),
            }
            for it in review.costliest(seat)
        ],
        "summary": " ".join(words.seat_summary(review, seat)),
    }
