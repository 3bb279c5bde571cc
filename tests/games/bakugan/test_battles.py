"""A battle of Bakugan, rule by rule. Sootle has 340 G, Rillo 350 and Pebbix 340."""

import pytest

from bulbous_p2p.engine.contract import Decide
from bulbous_p2p.games.bakugan import events, moves
from bulbous_p2p.games.bakugan.battle import Battle, Fighter, Line
from bulbous_p2p.games.bakugan.catalogue import PIECES
from tests.games.bakugan.scenario import Scenario, battle, refused


def attributes(game):
    return game.state.fight.defender.attribute, game.state.fight.thrower.attribute


def test_the_gate_is_turned_over_and_each_figure_adds_its_attributes_bonus():
    game = battle("sootle hearthen", "rillo")
    assert game.state.players[0].shown[game.slot(0, "hearthen")].name == "hearthen"
    assert game.totals() == (340 + 170, 350 + 90)


def test_the_higher_g_takes_the_gate_and_all_that_fought_is_used():
    game = battle("sootle", "rillo").play("rivetto").play("quenchik").settle()
    assert game.state.standing() == (0, 1)
    assert (game.used(0), game.used(1)) == ({"sootle", "quenchik"}, {"rillo", "rivetto"})
    assert (list(game.state.field), game.asked) == ([1], 0)


def test_on_a_tie_the_figure_that_stood_first_wins():
    assert battle("sootle", "pebbix").settle().state.standing() == (1, 0)
    assert battle("sootle topsyra", "sootle").settle().state.standing() == (1, 0)


def test_a_clear_figure_takes_its_opponents_attribute():
    assert attributes(battle("glazik", "rillo")) == ("water", "water")
    assert attributes(battle("steamrik", "glazik")) == ("fire", "fire")


def test_a_clear_figure_does_not_follow_a_later_change():
    assert attributes(battle("glazik", "sootle").play("quenchik")) == ("fire", "water")


def test_if_both_are_clear_whoever_stood_first_chooses_before_the_gate_is_seen():
    game = battle("glazik hearthen", "vitrel", at=0)
    assert game.state.need == Decide((0,), "attribute")
    assert game.state.fight.gate is None and game.slot(0, "hearthen") in game.game.seals[0]
    with refused("wrong-move"):
        game.make(moves.choose("clear"))
    assert game.make(moves.choose("fire")).totals() == (340 + 170, 390 + 170)


def test_the_thrower_starts_and_they_alternate_until_both_pass_in_a_row():
    game = battle("sootle", "rillo")
    assert (game.asked, game.passes().asked, game.play("vigora").asked) == (1, 0, 1)
    assert (game.play("vigora").asked, game.passes().asked, game.play("nullia").asked) == (0, 1, 0)
    assert game.passes().state.phase == "battle"
    assert game.passes().state.phase == "after"


def test_a_third_player_has_no_say():
    game = Scenario("", "", "").stand("sootle", 0).miss().stand("rillo", 0)
    assert [game.asked, *(game.passes().asked for _ in range(3))] == [2, 0, 2, 0]
    assert game.passes().state.need == Decide((0,), "throw")


def test_an_ability_is_played_once_a_game():
    game = battle("sootle", "rillo").play("vigora").passes()
    with refused("ability-twice"):
        game.play("vigora")


@pytest.mark.parametrize("card", ["certa", "redux"])
def test_an_ability_for_another_time_is_refused_in_battle(card):
    with refused("out-of-time"):
        battle("sootle", "rillo redux").play(card)


@pytest.mark.parametrize("card", ["vigora", "redux", "rivetto"])
def test_a_card_for_another_time_is_refused_before_a_throw(card):
    with refused("out-of-time"):
        Scenario("redux", "").play(card)


@pytest.mark.parametrize("card", ["certa", "vigora", "rivetto"])
def test_a_card_for_another_time_is_refused_after_a_battle(card):
    with refused("out-of-time"):
        battle("sootle", "rillo").passes(2).play(card)


def test_a_trap_must_match_the_present_attribute():
    with refused("trap-mismatch"):
        battle("sootle", "rillo cindrap").play("cindrap")
    game = battle("sootle", "steamrik muta cindrap whirlok").play("muta").passes()
    with refused("trap-mismatch"):
        game.play("cindrap")
    assert game.play("whirlok").totals()[1] == 420 + 80 + 130 + 70


def test_a_trap_that_changes_the_attribute_changes_the_gates_bonus():
    game = battle("rillo lagunar", "sootle")
    assert (game.totals()[1], game.play("quenchik").totals()[1]) == (340 + 60, 340 + 170)


def test_gear_adds_g_to_any_figure():
    assert battle("sootle", "glazik").play("rivetto").totals() == (420, 440)


def test_each_player_has_one_support_in_a_battle():
    game = battle("rillo", "sootle").play("rivetto").play("rivetto")
    with refused("second-support"):
        game.play("quenchik")


def test_a_used_support_waits_until_it_is_taken_back_and_then_needs_no_opening():
    game = battle("sootle", "rillo").play("rivetto").settle().stand("rillo", 1).stand("sootle", 1)
    with refused("piece-not-available"):
        game.play("rivetto")
    game.settle().place("ashgard", "ashgard").miss().miss().stand("sootle", 0).stand("rillo", 0)
    game.game.decide({1: moves.play(game.slot(1, "rivetto"))})
    assert game.state.need == Decide((0,), "battle")


def test_g_never_falls_below_0():
    sootle, rillo = (Fighter(seat, PIECES[n], "fire") for seat, n in enumerate(("sootle", "rillo")))
    fight = Battle(0, sootle, rillo, PIECES["planura"], ((1, PIECES["sifona"]),) * 5)
    assert [line.g for line in fight.sums[1].lines] == [340, 80, -100, -100, -100, -100, -20]
    assert fight.after(0, PIECES["vigora"]).sums[1].total == 70


def test_effects_end_with_the_battle():
    game = battle("sootle", "rillo inversa").play("inversa").play("quenchik").play("vigora")
    game.settle().miss().miss().miss().miss().stand("sootle", 1).stand("rillo", 1)
    assert (game.totals(), attributes(game)) == ((420, 430), ("fire", "water"))
    assert game.state.fight.winner == 1


def test_when_cards_conflict_a_prohibition_wins_whichever_came_first():
    assert battle("sootle duplia", "rillo").play("nullia").play("duplia").totals() == (340, 350)
    assert battle("sootle", "rillo duplia").play("duplia").play("nullia").totals() == (340, 350)


def test_otherwise_the_later_card_wins():
    first = battle("sootle inversa", "kindrel rectia").play("rectia").play("inversa")
    assert first.state.fight.winner == 0
    second = battle("sootle inversa", "kindrel rectia").passes().play("inversa").play("rectia")
    assert second.state.fight.winner == 1


def test_the_sum_is_told_line_by_line_as_figure_gate_abilities_support():
    game = battle("rillo forgia sifona", "sootle").play("rivetto").play("sifona").play("vigora")
    [ended] = [e for e in game.settle().state.log if isinstance(e, events.BattleEnded)]
    assert ended.sums[0].lines == (
        Line("figure", "sootle", 340),
        Line("gate", "forgia", 100),
        Line("favour", "forgia", 160),
        Line("ability", "sifona", -100),
        Line("ability", "vigora", 70),
        Line("support", "rivetto", 20),
    )
    assert ended.sums[0].total == 590


def test_a_prompt_is_skipped_only_when_everyone_can_tell_that_it_is_empty():
    game = battle("sootle", "rillo").passes(2)
    assert game.game.view(1).moves() == [moves.PASS]
    assert game.state.forced(1) is None
    # Only green abilities come after a battle, and this player's has been shown.
    assert battle("sootle", "rillo").play("nullia").passes(2).state.forced(1) == moves.PASS
    assert battle("sootle hushmere", "rillo", season="1").state.forced(1) == moves.PASS
    assert battle("sootle hushmere", "rillo").state.forced(1) is None
