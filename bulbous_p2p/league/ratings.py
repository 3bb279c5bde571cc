"""Ratings by place, from the Plackett-Luce model of the `openskill` package."""

from dataclasses import dataclass

from openskill.models import PlackettLuce

from bulbous_p2p.audit.results import GameResult, SeatResult

_MODEL = PlackettLuce()
_DIGITS = 6
"""Maths libraries differ in the last bit. Rounding after each game keeps computers in step."""


@dataclass(frozen=True, slots=True)
class Rating:
    """The model's estimate of a player's skill, and its doubt."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def points(self) -> int:
        """The skill that the player almost surely has, on a scale where a newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


def contenders(result: GameResult) -> list[SeatResult]:
    """The seats that a game compares for the ratings."""
    return [it for it in result.seats if result.rated and it.place and not it.is_hosted_bot]


def rate(result: GameResult, before: dict[str, Rating]) -> dict[str, Rating]:
    """The new rating of each key that the game rates."""
    by_side: dict[tuple[int, int], list[SeatResult]] = {}
    for seat in contenders(result):
        by_side.setdefault((seat.place or 0, seat.side), []).append(seat)
    if len({side for _place, side in by_side}) < 2:
        return {}
    sides = sorted(by_side.items())
    old = [[before.get(seat.key, Rating()) for seat in seats] for _side, seats in sides]
    teams = [[_MODEL.rating(it.mu, it.sigma) for it in team] for team in old]
    new = _MODEL.rate(teams, ranks=[place for (place, _side), _seats in sides])
    return {
        seat.key: Rating(round(rating.mu, _DIGITS), round(rating.sigma, _DIGITS))
        for (_side, seats), team in zip(sides, new, strict=True)
        for seat, rating in zip(seats, team, strict=True)
        # In a game with no result, whoever forfeited it loses and nobody gains.
        if seat.outcome not in ("stopped", "unfinished")
    }
