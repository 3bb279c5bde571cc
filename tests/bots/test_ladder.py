from random import Random

import pytest

from bulbous_p2p.bots.evaluation import Estimate, evaluator_for, mean_of
from bulbous_p2p.bots.ladder import LADDER, RUNGS
from bulbous_p2p.bots.registry import make_bot, thinking_time, title
from bulbous_p2p.bots.simulator import Match
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Move, Over


def test_there_are_eight_rungs_and_master_is_the_top_one():
    assert [rung.level for rung in LADDER] == list("12345678")
    assert len({rung.name for rung in LADDER}) == len({rung.face for rung in LADDER}) == 8
    assert title("master") == title("8") == LADDER[-1].name
    assert (title("steady"), title("mine:Mine")) == ("Steady", "Bot")


@pytest.mark.parametrize("game", ["bulbous", "bakugan"])
def test_both_games_have_every_rung_with_a_thinking_time(game):
    bots = registry.part(game, "bots")
    for level, rung in RUNGS.items():
        assert type(make_bot(level, game, Random(0))) is type(bots.BOTS[rung.level](Random(0)))
        assert thinking_time(level, game) == bots.THINKING_TIMES[rung.level]


def test_a_game_with_no_ladder_plays_a_named_level_for_each_rung(monkeypatch):
    bots = registry.part("bulbous", "bots")
    monkeypatch.setattr(bots, "BOTS", {"steady": bots.BOTS["steady"]})
    assert type(make_bot("5", "bulbous", Random(0))) is bots.BOTS["steady"]
    assert thinking_time("5", "bulbous") == thinking_time("steady", "bulbous")


@pytest.mark.parametrize("game", ["bulbous", "bakugan"])
def test_rungs_play_a_whole_game_which_the_evaluator_follows(game):
    setup = registry.find(game).setup(2)
    end, result = Match.between("1, 4", setup, seed=2).play(0)
    assert isinstance(end.need, Over)
    first, last = evaluator_for(game).outlooks([registry.start(setup), end])
    assert first.win_chance == pytest.approx((0.5, 0.5), abs=0.1)
    assert tuple(seat for seat in (0, 1) if last.win_chance[seat]) == result.winners


def test_luck_that_two_moves_share_does_not_blur_their_difference():
    def estimate(*chances):
        return Estimate(Move("pass"), chances, chances, ())

    better, worse = estimate(0.2, 0.9, 0.4), estimate(0.1, 0.8, 0.3)
    assert better.gain_over(worse).win_chance == pytest.approx((0.1, 0))
    assert better.win_chance == mean_of([0.2, 0.9, 0.4]) == pytest.approx((0.5, 0.2082), abs=1e-4)
