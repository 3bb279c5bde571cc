"""Lays out the report's charts. Places are percentages, so it fits any width."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

_MOST_ROWS, _MOST_COLUMNS = 6, 12
_MOST_DOTS = 24
_APART = 0.9  # so that level scores lie side by side, and none hides another


@dataclass(frozen=True, slots=True)
class Chart:
    """The origin is at the top left."""

    lines: list[list[tuple[float, float]]]
    """Each seat's points."""
    dotted: bool
    rows: list[tuple[int, float]]
    """A score, and its height."""
    columns: list[tuple[int, float]]
    """A round, and its place across."""


def chart(totals: Sequence[Sequence[int]]) -> Chart:
    """Of each seat's total after round 0, after round 1, and so on."""
    last, seats = len(totals) - 1, len(totals[0])
    lowest = min(0, *map(min, totals))
    highest = max(lowest + 1, 0, *map(max, totals))
    rise = _stride(highest - lowest, _MOST_ROWS)
    bottom, top = lowest // rise * rise, -(-highest // rise) * rise

    def across(number: int) -> float:
        return round(100 * number / last, 2)

    def down(score: int, seat: float = (seats - 1) / 2) -> float:
        return round(100 * (top - score) / (top - bottom) + _APART * (seat - (seats - 1) / 2), 2)

    return Chart(
        [[(across(n), down(row[s], s)) for n, row in enumerate(totals)] for s in range(seats)],
        last <= _MOST_DOTS,
        [(score, down(score)) for score in range(bottom, top + 1, rise)],
        [(n, across(n)) for n in range(0, last + 1, _stride(last, _MOST_COLUMNS)) if n],
    )


def chance_chart(lines: Sequence[Sequence[float]], rounds: Sequence[int]) -> Chart:
    """Of each side's chance to win, point by point. `rounds` has the point that begins each."""
    last = max(1, len(lines[0]) - 1)

    def across(point: int) -> float:
        return round(100 * point / last, 2)

    stride = _stride(len(rounds), _MOST_COLUMNS)
    return Chart(
        [[(across(n), round(100 * (1 - it), 1)) for n, it in enumerate(line)] for line in lines],
        False,
        [(percent, 100 - percent) for percent in range(0, 101, 25)],
        [(n, across(point)) for n, point in enumerate(rounds, 1) if n % stride == 0],
    )


def _stride(span: int, most: int) -> int:
    """The smallest round number that covers a span in at most this many strides."""
    strides = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(stride for stride in strides if stride * most >= span))
