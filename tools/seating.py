"""Measures how often a tournament's seating repeats opponents, against the least possible."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from random import Random
from statistics import mean

import click

from bulbous_p2p.tournament import seating
from bulbous_p2p.tournament.tally import BYE, points_for

SMALL = (4, 2, 3), (6, 2, 5), (8, 2, 7), (5, 4, 3), (6, 4, 3), (7, 4, 3), (8, 4, 3), (9, 3, 4)
LARGE = (12, 4, 3), (16, 4, 3), (16, 4, 5), (16, 2, 8), (32, 4, 5), (64, 4, 5), (64, 2, 20)
"""Entrants, the largest table, and rounds."""


def repeats(entrants: int, largest: int, rounds: int, rng: Random) -> int:
    """Meetings of two who have met before, in a tournament whose places are drawn by lot."""
    points, byes, seated, met = Counter[int](), Counter[int](), Counter[int](), Counter()
    for number in range(1, rounds + 1):
        ranked = sorted(range(entrants), key=lambda it: -points[it])
        if (bye := seating.choose_bye(ranked, largest, byes, seated)) is not None:
            ranked.remove(bye)
            byes[bye], points[bye] = byes[bye] + 1, points[bye] + BYE
        looks_ahead = largest == 2 and bye is None and number < rounds
        for table in seating.seat(ranked, largest, points, met, looks_ahead):
            places = rng.sample(range(len(table)), len(table))
            points.update(
                {it: points_for(at, places) for it, at in zip(table, places, strict=True)}
            )
            seated.update(table)
            met.update(permutations(table, 2))
    return sum(times - 1 for times in met.values()) // 2


def _seatings(free: Sequence[int], sizes: list[int]) -> Iterator[int]:
    """Every one, as a set of pairs in the bits of a number."""
    if not free:
        yield 0
    for size in set(sizes):
        rest = sizes.copy()
        rest.remove(size)
        for others in combinations(free[1:], size - 1):
            pairs = sum(1 << 16 * a + b for a, b in combinations((free[0], *others), 2))
            yield from (
                pairs | it for it in _seatings([p for p in free[1:] if p not in others], rest)
            )


def least_repeats(entrants: int, largest: int, rounds: int) -> int:
    """Over every schedule. It shares no search with the product, only the tables' sizes."""
    every = list(_seatings(range(entrants), seating.sizes(entrants, largest)))
    least = every[0].bit_count() * rounds

    def extend(met: int, count: int, start: int, left: int) -> None:
        nonlocal least
        if not left:
            least = count
        for at in range(start, len(every)) if left else ():
            if (more := count + (met & every[at]).bit_count()) < least:
                extend(met | every[at], more, at, left - 1)

    extend(every[0], 0, 0, rounds - 1)
    return least


@click.command()
@click.option("--seeds", default=50, help="Tournaments for each row.")
def main(seeds: int) -> None:
    """Count repeated meetings in tournaments with random results."""
    print("entrants  table  rounds  mean  worst  least possible")
    for case in (*SMALL, *LARGE):
        counts = [repeats(*case, Random(seed)) for seed in range(seeds)]
        least = least_repeats(*case) if case in SMALL else ""
        print("{:8} {:6} {:7}".format(*case), f"{mean(counts):5.1f} {max(counts):6} {least:15}")


if __name__ == "__main__":
    main()
