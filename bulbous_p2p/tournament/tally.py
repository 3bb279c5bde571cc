"""Points and standings, from sheets that have been checked."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations

from bulbous_p2p.tournament.records import ABSENT, Result

WIN = 12
BYE = 6


def points_for(place: int, places: Sequence[int]) -> int:
    """Twelve times the share of opponents beaten, a tie counting half. `places` has our own."""
    beaten, tied = sum(place < other for other in places), places.count(place) - 1
    return WIN * (2 * beaten + tied) // (2 * (len(places) - 1)) if len(places) > 1 else BYE


@dataclass(frozen=True, slots=True)
class Round:
    """One that has been played."""

    tables: Sequence[Sequence[int]]
    bye: int | None
    results: Sequence[Result]
    is_final: bool


class Tally:
    """All that the rounds so far say of each entrant, by number."""

    def __init__(self, rounds: Iterable[Round]) -> None:
        self.points, self.games = Counter[int](), Counter[int]()
        self.byes, self.seated = Counter[int](), Counter[int]()
        self.met = Counter[tuple[int, int]]()
        self.in_final: dict[int, int] = {}
        for played in rounds:
            if played.bye is not None:
                self.byes[played.bye] += 1
                self.points[played.bye] += BYE
            for table, result in zip(played.tables, played.results, strict=True):
                self._add(table, result, played.is_final)
        self.opponents_points = Counter[int]()
        for (one, other), times in self.met.items():
            self.opponents_points[one] += times * self.points[other]

    def _add(self, table: Sequence[int], result: Result, is_final: bool) -> None:
        points = dict(zip(table, result.points, strict=True))
        self.points.update(points)
        self.seated.update(table)
        if is_final:
            self.in_final = points
        if not result.closed:
            sat = [it for it, mark in zip(table, result.marks, strict=True) if mark != ABSENT]
            self.games.update(sat)
            self.met.update(permutations(sat, 2))

    def merit(self, entrant: int) -> tuple[int, int, int]:
        """Lower is better. A final orders those who were in it, ahead of the rest."""
        final = self.in_final.get(entrant, -1)
        return -final, -self.points[entrant], -self.opponents_points[entrant]
