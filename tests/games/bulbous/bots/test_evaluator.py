from random import Random

import pytest

from bulbous_p2p.bots.evaluation import MoveEvaluator, Question, evaluator_for
from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.engine.contract import View
from bulbous_p2p.engine.open_game import OpenGame
from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.games.bulbous.pieces import PLAYABLE
from tests.games.bulbous.staging import Stage, move
from tools.bulbous.measure_variants import RULE_SETS


def played(setup, seed=1):
    """Every view of a game in which there was a choice, and the last state."""
    views, bot = [], make_bot("steady", "bulbous", Random(seed))

    def choose(view):
        if not view.state.forced(view.seat):
            views.append(View(view.state.copy(), view.seat, view.hand, dict(view.seals)))
        return bot.choose(view)

    game = OpenGame(GAME.start(setup))
    game.play_out([choose] * setup.players, Random(seed))
    return views, game.state


@pytest.mark.parametrize("setup", RULE_SETS.values(), ids=RULE_SETS)
def test_win_chances_add_up_and_end_with_the_winners(setup):
    views, end = played(setup)
    states = [GAME.start(setup), *(view.state for view in views), end]
    outlooks = evaluator_for("bulbous").outlooks(states)
    for outlook in outlooks:
        assert sum(outlook.win_chance) == pytest.approx(len(end.rules.sides[0]), abs=1e-4)
    last = outlooks[-1]
    assert tuple(s for s, chance in enumerate(last.win_chance) if chance) == end.need.winners
    assert last.points == end.need.totals


@pytest.mark.parametrize("setup", RULE_SETS.values(), ids=RULE_SETS)
def test_every_decision_can_be_weighed_in_deals_that_fit_the_table(setup):
    evaluator = evaluator_for("bulbous")
    assert isinstance(evaluator, MoveEvaluator)
    views = played(setup)[0][::3]
    questions = [Question(view, evaluator.candidates(view, 2)) for view in views]
    answers = evaluator.estimate(questions, deals=2, seed=5)
    for (view, moves), estimates in zip(questions, answers, strict=True):
        state = view.state
        assert [estimate.move for estimate in estimates] == moves
        for estimate in estimates:
            view.check(estimate.move)
            assert 0 <= estimate.win_chance.value <= 1
        for hands, bets, pile, _ in evaluator.guesses(view, deals=2, seed=5):
            assert [len(hand) for hand in hands] == state.hand_sizes
            assert {seat: len(cards) for seat, cards in bets.items()} == state.bets
            assert all(set(bet) <= PLAYABLE[state.contested.colour] for bet in bets.values())
            dealt = [card for cards in (*hands, *bets.values(), pile) for card in cards]
            assert sorted(dealt) == sorted(state.unseen())


def test_a_move_gains_nothing_over_itself_and_the_seed_fixes_the_deals():
    evaluator = evaluator_for("bulbous")
    view = played(GAME.setup(4))[0][20]
    question = Question(view, evaluator.candidates(view, 1) * 2)
    [[first, second]] = evaluator.estimate([question], deals=8, seed=1)
    assert first.gain_over(second).lead.value == pytest.approx(0, abs=1e-4)
    assert evaluator.estimate([question], deals=8, seed=1) == [[first, second]]
    assert evaluator.estimate([question], deals=8, seed=2)[0][0].leads != first.leads


def test_throwing_a_joker_away_costs_points():
    stage = Stage(2)
    stage.give(0, "JC B3")
    stage.target("red-4")
    question = Question(stage.game.view(0), [move("swap B3"), move("swap JC")])
    [[kept, thrown]] = evaluator_for("bulbous").estimate([question], deals=30, seed=1)
    gain = kept.gain_over(thrown).lead
    assert gain.value > 3 * gain.error
