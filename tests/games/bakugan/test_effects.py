"""Each kind of effect, and each condition."""

import pytest

from bulbous_p2p.engine.contract import Decide, Toss
from tests.games.bakugan.scenario import Scenario, battle, refused


def test_aim_makes_the_next_throw_surer_and_only_that_one():
    game = Scenario("ignavar pyrrox", "").play("certa").aim("ignavar", 0)
    assert game.state.throw.odds == (14, 4)
    assert game.toss(19).miss().aim("pyrrox", 0).state.throw.odds == (13, 3)


def test_aim_stops_at_certainty():
    assert Scenario("exacta", "").play("exacta").aim("sootle", 0).state.throw.odds == (20, 0)


def test_hinder_spoils_each_opponents_next_throw():
    game = Scenario("turbula", "", "").play("turbula")
    hits = []
    for figure in ("sootle", "sootle", "sootle", "rillo", "rillo"):
        hits.append(game.aim(figure, 0).state.throw.odds.hit)
        game.toss(19)
    assert hits == [16, 10, 10, 16, 16]


def test_hinder_always_leaves_a_chance():
    game = Scenario("turbula turbula", "ignavar", big="yes").play("turbula").play("turbula").miss()
    assert game.aim("ignavar", 0).state.throw.odds == (1, 4)


def test_retry_waits_for_a_miss_and_tosses_that_throw_once_more():
    game = Scenario("encora", "").play("encora").stand("sootle", 0).miss().miss("rillo")
    assert game.state.need == Toss(20)
    assert game.toss(19).used(0) == {"encora", "rillo"}


def test_charge_adds_g_in_the_next_battle_only_even_on_a_gate_that_bars_abilities():
    game = Scenario("impeto hushmere", "").play("impeto").stand("sootle", 0).stand("sootle", 0)
    assert game.totals() == (340 + 110 + 80, 340 + 110)
    assert game.settle().stand("rillo", 1).stand("rillo", 1).totals() == (430, 430)


def test_recall_takes_back_used_figures_and_supports():
    game = battle("sootle revoca", "rillo").passes().play("rivetto").settle().play("revoca")
    assert game.used(0) == {"revoca"}


def test_an_extra_turn_comes_once():
    game = battle("sootle", "rillo itera").passes(2).play("itera").settle()
    assert game.state.need == Decide((1,), "throw")
    assert game.miss().asked == 0


def test_boost_adds_g():
    assert battle("sootle", "rillo").play("vigora").totals() == (420, 500)


def test_drain_takes_g_from_the_opponent():
    assert battle("sootle", "rillo sifona").play("sifona").totals() == (320, 430)


def test_shift_changes_a_figure_to_its_other_attribute_and_back():
    game = battle("sootle lagunar", "steamrik muta muta", big="yes")
    assert game.totals()[1] == 420 + 60
    assert game.play("muta").totals()[1] == 420 + 170 + 130
    assert game.passes().play("muta").totals()[1] == 420 + 60 + 260


def test_a_gold_gate_favours_its_figure_whoever_threw_it():
    assert battle("pyrrox ashgard", "scorvan").totals() == (380 + 120, 440 + 120 + 100)


def test_lowest_wins():
    assert battle("kindrel topsyra", "sootle").settle().state.standing() == (0, 1)
    assert battle("kindrel", "sootle inversa").play("inversa").settle().state.standing() == (0, 1)


def test_highest_wins_undoes_it():
    game = battle("sootle topsyra", "kindrel rectia").play("rectia")
    assert game.settle().state.standing() == (0, 1)


def test_double_bonus_doubles_once():
    game = battle("sootle echovale", "rillo duplia")
    assert game.totals() == game.play("duplia").totals() == (340 + 100, 350 + 60)


def test_no_bonus_leaves_a_gold_gates_favour():
    assert battle("sootle forgia", "rillo").play("nullia").totals() == (340 + 160, 350)


def test_swap_power_swaps_the_printed_g_but_not_the_bonuses():
    assert battle("kindrel versava", "pebbix").totals() == (340 + 50, 440 + 70)


def test_no_abilities_bars_both_sides_for_that_battle_and_leaves_supports():
    game = battle("sootle redux", "rillo silentia").play("silentia")
    with refused("prohibited"):
        game.play("vigora")
    with refused("prohibited"):
        game.play("rivetto").play("vigora")
    assert "redux" in game.passes(3).play("redux").used(0)


def test_no_supports():
    with refused("prohibited"):
        battle("sootle barrenor", "rillo").play("rivetto")


@pytest.mark.parametrize(
    ("card", "figures", "allowed"),
    [
        ("ardora", ("wispa", "rillo"), 0),
        ("ardora", ("pebbix", "sootle"), 1),
        ("bastia", ("sootle", "sootle"), 0),
        ("riposta", ("sootle", "sootle"), 1),
        ("domina", ("sootle", "sootle"), 0),
        ("muta", ("sootle", "steamrik"), 1),
    ],
)
def test_a_condition_lets_only_one_side_play_a_card(card, figures, allowed):
    game = battle(*(f"{figure} {card}" for figure in figures))
    for seat in (1, 0):
        if seat == allowed:
            assert card in game.play(card).used(seat)
        else:
            with refused("condition-unmet"):
                game.play(card)
            game.passes()


def test_a_card_for_the_loser_is_not_for_the_winner():
    game = battle("sootle vindica", "rillo vindica").passes(2)
    with refused("condition-unmet"):
        game.play("vindica")
    game.passes().play("vindica").settle()
    assert game.stand("pebbix", 1).stand("pebbix", 1).totals() == (420 + 140, 420)


def test_a_card_for_whoever_is_behind_needs_someone_ahead():
    game = Scenario("audacia", "")
    with refused("condition-unmet"):
        game.play("audacia")
    game.stand("sootle", 0).stand("rillo", 0).settle().play("audacia")
    assert game.state.players[0].aim == 5
