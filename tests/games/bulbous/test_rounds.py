"""How a round and a game end under the classic rules."""

from random import Random

import pytest

from bulbous_p2p.engine.contract import Over
from bulbous_p2p.games.bulbous import events
from tests.games.bulbous.staging import Stage, move

SMALL_RED = ["red-1", "blue-4", "green-4", "yellow-4"]


@pytest.mark.parametrize(("players", "tricks"), [(2, 4), (3, 3), (4, 4)])
def test_a_round_has_a_trick_for_each_active_creature(players, tricks):
    stage = Stage(players)
    stage.finish_round()
    contested = [event.creature for event in stage.told(events.TrickBegan)]
    assert sorted(contested) == sorted(creature.name for creature in stage.state.centre)
    assert len(contested) == tricks


def test_after_a_dry_round_nobody_draws_and_the_governor_passes_on():
    stage = Stage(governor=3)
    stage.trick("red-4", {1: "R3 R4", 2: "R9"})
    stage.finish_round()
    assert stage.state.hand_sizes == [7, 5, 6, 7]
    assert stage.asked == ("target", 0)
    assert stage.bulbs("red-4") == (2,)


def test_a_completion_refills_everyone_but_only_at_the_end_of_the_round():
    stage = Stage(active=SMALL_RED)
    stage.trick("red-1", {1: "R3 R4", 2: "R9"})
    assert stage.state.hand_sizes == [7, 5, 6, 7]
    stage.finish_round()
    assert stage.state.hand_sizes == [7, 7, 7, 7]


def test_the_owner_replaces_a_complete_creature_with_the_new_cards_in_hand():
    stage = Stage(active=SMALL_RED)
    stage.trick("red-1", {0: "R3", 2: "R9"})
    stage.finish_round()
    assert (stage.asked, len(stage.hands[0])) == (("activate", 0), 7)
    assert stage.offered(0) == {"red-2", "red-3", "red-4"}
    stage.play("activate red-3")
    assert [c.name for c in stage.state.centre] == ["red-3", "blue-4", "green-4", "yellow-4"]
    assert stage.asked == ("target", 1)


def test_activating_the_last_creature_begins_the_last_round_and_no_refill_follows():
    stage = Stage(active=SMALL_RED)
    stage.keep_in_reserve(0, "red-2")
    stage.win("red-1", 1)
    stage.finish_round()
    assert stage.state.forced(0) == move("activate red-2")
    stage.play("activate red-2")
    assert stage.state.log[-1] == events.RoundBegan(2, 1, last=True)
    stage.put("red-2", 1)
    stage.win("red-2", 1)
    stage.finish_round()
    assert stage.state.need == Over((0, 9, 0, 0), (1,))
    assert stage.state.hand_sizes == [7, 6, 7, 7]
    assert stage.refusal("pass", seat=0) == "out-of-turn"


def test_two_empty_places_and_one_creature_left_make_a_short_last_round():
    stage = Stage(2, active=["red-1 yellow-1", "blue-4 green-4"])
    stage.keep_in_reserve(0, "red-2")
    stage.win("red-1", 0)
    stage.win("yellow-1", 0)
    stage.finish_round()
    stage.play("activate red-2")
    stage.finish_round()
    assert isinstance(stage.state.need, Over)
    assert stage.told(events.TrickBegan)[-1].trick == 3


@pytest.mark.parametrize("rules", ["classic", "revised"])
def test_endless_passing_ends_with_round_100(rules):
    def idle(view):
        return move("pass") if view.state.phase == "action" else view.moves()[0]

    stage = Stage(2, rules=rules)
    assert stage.game.play_out([idle, idle], Random(0)) == Over((0, 0), (0, 1))
    assert [event.round for event in stage.told(events.RoundBegan) if event.last] == [100]
    assert stage.state.round == 100
