"""The simulator, its sums and its intervals."""

import multiprocessing
from fractions import Fraction

import pytest

from bulbous_p2p.bots.simulator import Match, simulate
from bulbous_p2p.bots.tally import Result, Tally, interval
from bulbous_p2p.errors import Problem
from bulbous_p2p.games.bulbous.game import GAME

DUEL = GAME.setup(2)


def own_bot(folder, body):
    path = folder / "own.py"
    code = f"import os, random\nclass Own:\n    def choose(self, view):\n        {body}\n"
    path.write_text(code, encoding="utf-8")
    return f"{path}:Own"


def test_each_bot_takes_each_seat_in_turn():
    match = Match(GAME.setup(3), ("steady", "casual", "random"), seed=0)
    seats = [result.seats for result in match.results(range(4))]
    assert seats == [(0, 1, 2), (1, 2, 0), (2, 0, 1), (0, 1, 2)]


def test_wins_go_to_the_bot_and_not_to_its_seat():
    tally = simulate(Match(DUEL, ("random", "steady"), seed=0), 20)
    assert tally.wins[1] >= 18
    assert min(tally.seat_wins) >= 8


def test_a_seed_gives_one_result_on_any_number_of_cores(tmp_path):
    bots = ("steady", own_bot(tmp_path, "return random.choice(view.moves())"))
    seen = []
    alone = simulate(Match(DUEL, bots, seed=1), 65, jobs=1)
    assert vars(simulate(Match(DUEL, bots, seed=1), 65, 3, seen.append)) == vars(alone)
    assert vars(simulate(Match(DUEL, bots, seed=2), 65, jobs=1)) != vars(alone)
    assert seen == [20, 40, 60, 65]


def test_what_a_bot_prints_stays_out_of_the_report(tmp_path, capsys):
    bot = own_bot(tmp_path, "print('hmm'); return view.moves()[0]")
    simulate(Match(DUEL, ("steady", bot), seed=0), 1)
    printed = capsys.readouterr()
    assert (printed.out, printed.err[:4]) == ("", "hmm\n")


@pytest.mark.parametrize(("body", "said"), [("1 / 0", "own.py:4"), ("os._exit(1)", "died")])
def test_a_failure_in_a_worker_ends_a_long_run_and_every_worker(tmp_path, body, said):
    before = set(multiprocessing.active_children())
    with pytest.raises(Problem, match=said):
        simulate(Match(DUEL, ("steady", own_bot(tmp_path, body)), seed=0), 10**12, jobs=2)
    assert set(multiprocessing.active_children()) <= before


def test_a_shared_win_is_split():
    tally = Tally(3)
    tally.add(Result(seats=(1, 2, 0), totals=(9, 9, 4), winners=(0, 1), moves=30))
    tally.add(Result(seats=(2, 0, 1), totals=(1, 2, 3), winners=(2,), moves=20))
    assert tally.wins == [Fraction(3, 2), 0, Fraction(1, 2)]
    assert tally.seat_wins == [Fraction(1, 2), Fraction(1, 2), 1]
    assert tally.points == [12, 5, 11]
    assert (tally.moves, tally.shortest, tally.longest) == (50, 20, 30)


@pytest.mark.parametrize(
    ("wins", "games", "expected"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))],
)
def test_the_interval_is_wilsons(wins, games, expected):
    assert interval(wins, games) == pytest.approx(expected, abs=1e-4)
