"""Who sits with whom: a pure function, in integers alone, so that every entrant gets the same."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

SEARCHED_WHOLLY = 12
"""With no more players than this, every seating is considered."""
HAVE_MET, EACH_MEETING, FORCES_REPEAT = 10**13, 10**9, 10**8
"""Two costs of a pair, and one of a whole seating. Each outweighs any sum of the lesser ones."""

Table = tuple[int, ...]
Costs = list[list[int]]


def sizes(players: int, largest: int) -> list[int]:
    """As few tables as will do, differing by at most one, the larger first."""
    count = -(-players // largest)
    return [players // count + (table < players % count) for table in range(count)]


def choose_bye(
    ranked: Sequence[int], largest: int, byes: Mapping[int, int], seated: Mapping[int, int]
) -> int | None:
    """Of those with the fewest byes, who has sat most often, and of those the lowest ranked."""
    if largest > 2 or len(ranked) % 2 == 0:
        return None
    return min(reversed(ranked), key=lambda player: (byes[player], -seated[player]))


def seat(
    ranked: Sequence[int],
    largest: int,
    points: Mapping[int, int],
    met: Mapping[tuple[int, int], int],
    looks_ahead: bool = False,
) -> tuple[Table, ...]:
    """Avoids repeated opponents first, and then seats like with like. The best table is first.

    With `looks_ahead`, the same players are expected to play another round, at tables of two.
    """

    def cost(one: int, other: int) -> int:
        times = met[one, other]
        return HAVE_MET * (times > 0) + EACH_MEETING * times + (points[one] - points[other]) ** 2

    costs = [[cost(one, other) for other in ranked] for one in ranked]
    table_sizes = sizes(len(ranked), largest)
    if len(ranked) <= SEARCHED_WHOLLY:
        found = _cheapest(costs, table_sizes, looks_ahead)
    else:
        found = _improved(costs, table_sizes)
    tables = sorted(sorted(table) for table in found)
    return tuple(tuple(ranked[place] for place in table) for table in tables)


def _cheapest(costs: Costs, table_sizes: list[int], looks_ahead: bool) -> Sequence[Sequence[int]]:
    """The first of the cheapest, in the order of `_next_tables`."""
    best: list[Table] = []
    least: int | None = None

    def extend(tables: list[Table], cost: int, free: list[int], left: list[int]) -> None:
        nonlocal best, least
        if least is not None and cost >= least:
            return
        if not free:
            if looks_ahead and not _can_pair(list(range(len(costs))), costs, tables):
                cost += FORCES_REPEAT
            if least is None or cost < least:
                best, least = tables, cost
        for table in _next_tables(free, left):
            added = sum(costs[one][other] for one, other in combinations(table, 2))
            rest = left.copy()
            rest.remove(len(table))
            extend([*tables, table], cost + added, [it for it in free if it not in table], rest)

    extend([], 0, list(range(len(costs))), table_sizes)
    return best


def _can_pair(free: list[int], costs: Costs, tables: list[Table]) -> bool:
    """Whether each could face a new opponent, in the round after these tables have played."""
    return not free or any(
        _can_pair([it for it in free[1:] if it != other], costs, tables)
        for other in free[1:]
        if costs[free[0]][other] < HAVE_MET and (free[0], other) not in tables
    )


def _next_tables(free: list[int], table_sizes: list[int]) -> Iterator[Table]:
    """Each that the best player without a seat could sit at, the larger first."""
    for size in sorted(set(table_sizes), reverse=True):
        for others in combinations(free[1:], size - 1):
            yield free[0], *others


def _improved(costs: Costs, table_sizes: list[int]) -> Sequence[Sequence[int]]:
    """Fills the tables in order of rank, and exchanges two players while that lowers the cost."""
    table_of = [table for table, size in enumerate(table_sizes) for _seat in range(size)]
    tables = [[it for it, at in enumerate(table_of) if at == n] for n in range(len(table_sizes))]

    def gain(leaver: int, comer: int) -> int:
        others = (it for it in tables[table_of[leaver]] if it != leaver)
        return sum(costs[leaver][it] - costs[comer][it] for it in others)

    changed = True
    while changed:
        changed = False
        for one, other in combinations(range(len(costs)), 2):
            here, there = table_of[one], table_of[other]
            if here != there and gain(one, other) + gain(other, one) > 0:
                tables[here][tables[here].index(one)] = other
                tables[there][tables[there].index(other)] = one
                table_of[one], table_of[other], changed = there, here, True
    return tables
