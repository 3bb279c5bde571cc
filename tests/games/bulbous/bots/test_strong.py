"""`strong`: its counting, its odds and its play. `tools.bulbous.measure_bots` measures it."""

from importlib.resources import files
from random import Random

import numpy as np
import pytest

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.bots.simulator import Match, simulate
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import View
from bulbous_p2p.games.bulbous.bots import network
from bulbous_p2p.games.bulbous.bots.counting import CARD_INDEX, PILE, Count
from bulbous_p2p.games.bulbous.bots.features import features
from bulbous_p2p.games.bulbous.bots.odds import Odds
from bulbous_p2p.games.bulbous.bots.options import move_from, options
from bulbous_p2p.games.bulbous.bots.position import Decision, Position
from bulbous_p2p.games.bulbous.bots.strong import Strong
from bulbous_p2p.games.bulbous.pieces import DECK, strength
from tests.games.bulbous.staging import Stage, move
from tests.games.bulbous.stories import SETUPS, decisions, every_setup


def decision(view):
    count = Count()
    count.catch_up(view.state)
    return Decision(view, count, options(view))


def odds_on_red(stage, seat):
    return Odds(Position([decision(stage.game.view(seat))]), colour=np.array([0]))


def moments(name, seed):
    return [
        View(game.state.copy(), seat, tuple(game.hands[seat]), {})
        for game, _, seat in decisions(SETUPS[name], seed)
    ]


@every_setup
def test_the_count_never_rules_out_the_truth_and_forgets_nothing_shown(setup):
    count = Count()
    for game, _, _ in decisions(setup, seed=50):
        count.catch_up(game.state)
        assert {DECK[i] for i in np.flatnonzero(count.where.any(0))} == set(game.state.unseen())
        for place, cards in [*enumerate(game.hands), (PILE, game.pile)]:
            assert all(count.where[place, CARD_INDEX[card]] > 0 for card in cards)
        totals = [game.state.placed[s] + count.bonuses[s] for s in range(setup.players)]
        assert tuple(totals) == game.state.standing()


def test_a_swap_reads_as_having_little_of_the_colour():
    stage = Stage()
    stage.give(2, "B3 B4 B5 B6 B7 B8 B9")
    stage.give(1, "G3")
    stage.give(0, "G4")
    stage.target("red-4")
    stage.play("swap G4")
    stage.play("swap G3")
    unknown, *swappers = odds_on_red(stage, 2).suits[0, :, 0].sum(1)
    assert unknown > 2 * max(swappers)


@pytest.mark.parametrize("gone", [(0,), (1,), (0, 1)])
def test_what_was_inferred_of_a_replaced_seat_is_forgotten(gone):
    stage = Stage()
    stage.give(0, "G4")
    stage.give(1, "R5 R6")
    stage.target("red-4")
    stage.play("swap G4")
    stage.play("bet R5 R6")
    game, count = stage.game, Count()
    count.catch_up(stage.state)
    kept = count.where[2:PILE].copy()
    assert not np.allclose(
        count.where[0] / count.where[0].sum(), count.where[PILE] / count.where[PILE].sum()
    )

    old = {0: list(game.hands[0]), 1: [*game.hands[1], "R5", "R6"]}
    pool = game.pile + [card for seat in gone for card in old[seat]]
    Random(0).shuffle(pool)
    game.replace({seat: [pool.pop() for _ in old[seat]] for seat in gone})
    count.catch_up(stage.state)
    shares = count.where / count.where.sum(1, keepdims=True)
    for seat in gone:
        np.testing.assert_allclose(shares[seat], shares[PILE], atol=1e-6)
        assert count.where[seat].sum() == pytest.approx(7)
        assert not count.habits[seat].any()
    np.testing.assert_array_equal(count.where[2:PILE], kept)
    game.view(2).check(make_bot("master", "bulbous", Random(0)).choose(game.view(2)))


def test_master_takes_over_when_the_others_have_sealed_their_creatures():
    game = Stage(2, active=()).game
    game.decide({seat: game.view(seat).moves()[0] for seat in (0, 1)})
    game.replace({1: list(game.hands[1])})
    assert game.state.need.seats == (1,)
    game.view(1).check(make_bot("master", "bulbous", Random(0)).choose(game.view(1)))


def test_the_odds_against_a_bet_follow_from_the_cards_it_could_hold():
    stage = Stage(2)
    stage.give(1, "R3 R4 R5 R6 Rx2 JT")
    stage.give(0, "R7 R9")
    stage.target("red-4")
    stage.play("bet R7 R9")
    # Two of R7, R8 and R9 are worth 15, 16 or 17.
    assert odds_on_red(stage, 1).beats[0, 0, 15:19] == pytest.approx([0, 1 / 3, 2 / 3, 1], abs=0.01)


@every_setup
def test_every_option_is_a_legal_move(setup):
    for game, _, seat in decisions(setup, seed=51):
        view = game.view(seat)
        choices = options(view)
        for first in range(len(choices)):
            view.check(move_from(view, choices[first:] + choices[:first]))


def test_training_on_many_decisions_at_once_sees_what_play_sees():
    views = [view for name in SETUPS for view in moments(name, seed=52)[::25]]
    together = features([decision(view) for view in views])
    alone = [features([decision(view)]) for view in views]
    for whole, parts in zip(together, zip(*alone, strict=True), strict=True):
        assert np.isfinite(whole).all()
        np.testing.assert_allclose(whole, np.concatenate(parts), atol=1e-4)


def test_its_choice_depends_on_the_view_and_not_on_what_it_was_asked_before():
    views = moments("four-classic", seed=53)[::3] + moments("two-revised", seed=54)[::3]
    fresh = [Strong().choose(view) for view in views]
    kept = Strong()
    assert [kept.choose(view) for view in views] == fresh
    order = Random(0).sample(range(len(views)), len(views))
    assert [kept.choose(views[index]) for index in order] == [fresh[index] for index in order]


def test_it_moves_even_when_every_bulb_is_placed():
    stage = Stage(2, rules="revised")
    stage.state.setup = registry.at_revision(stage.state.setup, 1)  # later ones end at once
    stage.state.placed = [14, 13]
    stage.win("red-4", 1)
    assert Strong().choose(stage.game.view(0)) == move("pass")


def test_it_takes_an_unopposed_trick_and_keeps_its_joker():
    stage = Stage(2, active=["red-1 yellow-4", "blue-4 green-4"])
    stage.give(1, "R3 R8 R9 JT")
    stage.target("red-1")
    stage.play(f"swap {stage.hands[0][0]}")
    chosen = Strong().choose(stage.game.view(1))
    assert chosen.verb == "bet"
    assert "JT" not in chosen.spent


def last_to_act(hand, size, bulbs, teams):
    """Seat 3's view, when the only bet on a red creature is two cards from the seat opposite."""
    stage = Stage(active=(), teams=teams)
    stage.play(*(f"activate {own}-{size}" for (own,) in stage.state.colours))
    stage.put(f"red-{size}", *bulbs)
    stage.give(3, hand)
    stage.give(1, "R3 R4")
    stage.target(f"red-{size}")
    for seat in range(3):
        stage.play("bet R3 R4" if seat == 1 else f"swap {stage.hands[seat][0]}")
    return stage.game.view(3)


def test_it_outbids_a_rival_but_leaves_a_partner_the_trick():
    def outbids(teams):
        bets = [
            Strong().choose(last_to_act(hand, size, bulbs, teams))
            for size, bulbs in [(2, [1]), (3, [1, 0]), (3, []), (4, [1, 1, 0])]
            for hand in ("R8 R9", "JT", "R9 Rx2", "R7 R8 R9")
        ]
        return sum(bet.verb == "bet" and strength(bet.spent) > (False, 7) for bet in bets)

    assert outbids(teams="yes") < outbids(teams="no") / 2


@pytest.mark.parametrize(("name", "floor"), [("two-classic", 0.75), ("four-classic", 0.45)])
def test_it_beats_steady(name, floor):
    setup = SETUPS[name]
    tally = simulate(Match(setup, ("strong", *["steady"] * (setup.players - 1)), 55), 60, jobs=1)
    assert tally.wins[0] / tally.games >= floor


def test_the_weights_are_under_a_megabyte():
    stored = [file for file in files(network.__package__).iterdir() if file.name.endswith(".npz")]
    assert len(stored) == 3
    assert sum(len(file.read_bytes()) for file in stored) < 1_000_000
