"""Running totals of simulated games, and how far their means can be trusted."""

from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

_Z = 1.96
"""For intervals of 95%."""


@dataclass(frozen=True, slots=True)
class Result:
    """One game. `seats` says where each bot sat; `moves` leaves out those that were forced."""

    seats: tuple[int, ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    moves: int


class Tally:
    """The sums are exact, so they do not depend on the order in which games end."""

    def __init__(self, players: int) -> None:
        self.games = 0
        self.wins = [Fraction()] * players
        """By bot. A shared win is split."""
        self.seat_wins = [Fraction()] * players
        self.points = [0] * players
        self.moves = 0
        self.shortest = 0
        self.longest = 0

    def add(self, result: Result) -> None:
        for bot, seat in enumerate(result.seats):
            self.points[bot] += result.totals[seat]
            if seat in result.winners:
                share = Fraction(1, len(result.winners))
                self.wins[bot] += share
                self.seat_wins[seat] += share
        self.moves += result.moves
        self.shortest = min(self.shortest, result.moves) if self.games else result.moves
        self.longest = max(self.longest, result.moves)
        self.games += 1


def interval(wins: Fraction | float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share. Split wins vary less, so for them it errs on the wide."""
    share, blur = float(wins / games), _Z**2 / games
    middle = share + blur / 2
    reach = _Z * sqrt((share * (1 - share) + blur / 4) / games)
    return max(0.0, (middle - reach) / (1 + blur)), min(1.0, (middle + reach) / (1 + blur))
