"""Everyone sits once, at tables of fair sizes, and the bye goes round."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bulbous_p2p.tournament import seating
from bulbous_p2p.tournament.records import SHEET_BYTES, read_sheet
from tests.tournament.paper import Paper
from tools.seating import least_repeats, repeats


@pytest.mark.parametrize(
    ("players", "sizes"), [(2, [2]), (5, [3, 2]), (6, [3, 3]), (7, [4, 3]), (9, [3, 3, 3])]
)
def test_tables_of_four(players, sizes):
    assert seating.sizes(players, 4) == sizes


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(2, 64), st.integers(2, 4), st.integers(0, 999))
@example(64, 2, 0)
@example(13, 3, 0)
def test_with_people_who_come_and_go(entrants, largest, seed):
    paper, byes = Paper(largest, rounds=5, seed=seed), Counter()
    rng, ledger, waiting = paper.rng, paper.ledger, paper.signups(entrants)
    for number in range(5):
        count = rng.randint(0 if number else 2, len(waiting))
        entered, waiting = waiting[:count], waiting[count:]
        known = range(2, len(ledger.entrants))
        gone = [[it for it in known if rng.random() < share] for share in (0.05, 0.2)]
        sheet = paper.next(entered, removed=gone[0], absent=gone[1])
        here = set(range(len(ledger.entrants))) - ledger.removed - set(gone[1])
        bye = [] if sheet.bye is None else [sheet.bye]
        assert sorted([*(it for table in sheet.tables for it in table), *bye]) == sorted(here)
        sizes = [len(table) for table in sheet.tables]
        assert 2 <= min(sizes) <= max(sizes) <= min(largest, min(sizes) + 1)
        assert (len(sizes) - 1) * largest < sum(sizes), "fewer tables would do"
        assert bool(bye) == (largest == 2 and len(here) % 2 == 1)
        assert all(byes[it] == min(byes[other] for other in here) for it in bye)
        byes.update(bye)
        assert len(sheet.raw) < SHEET_BYTES and read_sheet(sheet.raw) == sheet


@pytest.mark.parametrize("case", [(4, 2, 3), (6, 2, 5), (8, 2, 7), (6, 4, 3), (8, 4, 3), (9, 3, 4)])
def test_small_tournaments_repeat_as_seldom_as_any_schedule(case):
    assert {repeats(*case, Random(seed)) for seed in range(12)} == {least_repeats(*case)}


@pytest.mark.parametrize("players", [8, 16])
def test_repeats_are_avoided_first_and_then_like_sits_with_like(players):
    ranked, points = list(range(players)), {it: 100 - it for it in range(players)}
    alike = tuple((it, it + 1) for it in range(0, players, 2))
    assert seating.seat(ranked, 2, points, Counter()) == alike
    met = Counter({(0, 1): 1, (1, 0): 1})
    assert seating.seat(ranked, 2, points, met) == ((0, 2), (1, 3), *alike[2:])


@pytest.mark.parametrize("seed", range(8))
def test_six_at_tables_of_two_all_meet_in_five_rounds(seed):
    paper = Paper(2, rounds=5, seed=seed)
    sheets = [paper.next(paper.signups(6)), *(paper.next() for _round in range(4))]
    assert len({frozenset(table) for it in sheets for table in it.tables}) == 15


def test_sixty_four_meet_nobody_twice_in_five_rounds():
    paper = Paper(4, rounds=5)
    sheets = [paper.next(paper.signups(64)), *(paper.next() for _round in range(4))]
    pairs = Counter(p for it in sheets for t in it.tables for p in combinations(sorted(t), 2))
    assert max(pairs.values()) == 1
