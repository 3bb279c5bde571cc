"""Each point in which the revised rules play differently, beside what the classic rules do."""

from random import Random

import pytest

from bulbous_p2p.engine.contract import Over
from bulbous_p2p.games.bulbous import events
from tests.games.bulbous.staging import Stage


def by_rules(classic, revised):
    return pytest.mark.parametrize(
        ("rules", "expected"), [("classic", classic), ("revised", revised)]
    )


def test_the_governor_declares_the_whole_order():
    order = ["green-4", "red-4", "yellow-4", "blue-4"]
    declaration = " ".join(["target", *order])
    assert Stage().refusal(declaration) == "bad-target"

    stage = Stage(rules="revised")
    assert stage.refusal("target red-4") == "bad-target"
    assert stage.refusal("target red-4 red-4 blue-4 green-4") == "bad-target"
    stage.play(declaration)
    for creature in order:
        assert stage.asked == ("action", 0)
        stage.trick(creature)
    assert stage.asked == ("target", 1)


@by_rules(classic=(8, ("discard", 0)), revised=(7, ("action", 1)))
def test_passing_with_a_full_hand(rules, expected):
    stage = Stage(rules=rules)
    stage.target()
    stage.play("pass")
    assert (len(stage.hands[0]), stage.asked) == expected


def test_passing_with_room_still_draws():
    stage = Stage(rules="revised")
    stage.win("red-4", 0)
    stage.play("pass")
    assert len(stage.hands[0]) == 7


@by_rules(classic=[0, 1, 2, 3], revised=[2, 3, 0, 1])
def test_the_order_of_a_refill(rules, expected):
    stage = Stage(governor=2, active=["red-1", "blue-4", "green-4", "yellow-4"], rules=rules)
    stage.trick("red-1", {0: "R3", 1: "R4", 2: "R5", 3: "R6"})
    stage.finish_round()
    refill = stage.state.log[stage.state.log.index(stage.told(events.RoundEnded)[0]) :]
    assert [event.seat for event in refill if isinstance(event, events.Drew)] == expected


@by_rules(classic=(1,), revised=())
def test_a_fifteenth_bulb(rules, expected):
    stage = Stage(rules=rules)
    stage.state.placed[1] = 13
    stage.win("red-4", 1)
    stage.trick("blue-4", {1: "B9", 2: "B3"})
    assert stage.bulbs("red-4") == (1,)
    assert stage.bulbs("blue-4") == expected
    assert stage.told(events.TrickEnded)[-1].winner == 1


def test_once_every_bulb_is_placed_the_game_ends_with_no_more_choices():
    stage = Stage(2, rules="revised")
    stage.state.placed = [14, 13]
    stage.win("red-4", 1)
    totals = stage.state.standing()
    over = stage.game.play_out([lambda view: stage.state.forced(view.seat)] * 2, Random(0))
    assert over == Over(totals, (1,))
    assert stage.state.log[-1] == events.BulbsRanOut()


@by_rules(classic=True, revised=False)
def test_two_active_creatures_of_one_colour(rules, expected):
    stage = Stage(2, active=(), rules=rules)
    assert ("red-1 red-2" in stage.offered(0)) == expected
    assert "red-1 yellow-2" in stage.offered(0)
    if not expected:
        assert stage.refusal("activate red-1 red-2") == "bad-activation"


def red_completed(rules, reserve):
    stage = Stage(2, active=["red-1 yellow-4", "blue-4 green-4"], rules=rules)
    stage.keep_in_reserve(0, reserve)
    stage.win("red-1", 1)
    stage.finish_round()
    return stage


@by_rules(classic={"red-2", "yellow-1"}, revised={"red-2"})
def test_the_colour_of_a_replacement(rules, expected):
    assert red_completed(rules, "red-2 yellow-1").offered(0) == expected


@by_rules(classic=("activate", 0), revised=("target", 1))
def test_a_place_whose_colour_has_run_out(rules, expected):
    assert red_completed(rules, "yellow-1 yellow-2").asked == expected


def test_the_game_ends_on_the_eighth_creature_not_when_a_colour_runs_out():
    stage = red_completed("revised", "yellow-1")
    assert (len(stage.state.centre), stage.state.last_round) == (3, False)
    stage.put("yellow-4", 0, 0, 0)
    stage.win("yellow-4", 0)
    stage.finish_round()
    stage.play("activate yellow-1")
    assert stage.state.last_round
