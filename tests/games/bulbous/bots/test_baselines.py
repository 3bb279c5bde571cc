"""`casual` and `steady` play exactly as they are defined."""

from collections import Counter
from random import Random

import pytest

from bulbous_p2p.games.bulbous.bots.baselines import Casual, Steady
from tests.games.bulbous.staging import Stage, move

FILLER = ["G9", "G8", "G7", "G6", "G5", "G4", "Gx2"]


def facing(hand, *before, room=0):
    """The view of the seat that acts on red-4 after these actions. Green cards fill its hand."""
    stage = Stage()
    stage.target("red-4")
    seat = len(before)
    for bettor, cards in enumerate(before):
        stage.give(bettor, cards)
        stage.play(f"bet {cards}" if cards else f"swap {stage.hands[bettor][0]}")
    stage.hands[seat][:] = (hand.split() + FILLER)[: 7 - room]
    stage.state.hand_sizes[seat] -= room
    return stage.game.view(seat)


def shares(kind, view, label=lambda chosen: chosen):
    bot = kind(Random(0))
    counts = Counter(label(bot.choose(view)) for _ in range(4000))
    return pytest.approx({key: count / 4000 for key, count in counts.items()}, abs=0.025)


@pytest.mark.parametrize(
    ("hand", "before", "room", "expected"),
    [
        ("JC", [], 1, "pass"),
        ("JC Bx2 Y3", [], 0, "swap Y3 G6"),
        ("R9 R4 JT", ["", "", ""], 0, "bet R4"),
        ("R4 Rx2", ["", "", ""], 0, "bet Rx2"),
        ("JT", ["", "", ""], 0, "bet JT"),
        ("R8 JT", [], 0, "bet JT"),
        ("R9 JT", [], 0, "bet R9"),
        ("R9 R7 JT", ["R3", "R4 R5"], 0, "bet JT"),
        ("R9 R8 JT", ["R3", "R4 R5"], 0, "bet R9 R8"),
        ("R3", [], 1, "pass"),
        ("R3", [], 0, "bet R3"),
        ("R4", [], 1, "bet R4"),
        ("R5 R6", ["R3 R4"], 1, "pass"),
        ("R6 Rx2", ["R3 R4"], 1, "bet R6 Rx2"),
        ("R9 R8", ["", "", "R3"], 1, "bet R9 R8"),
    ],
)
def test_steady_takes_the_first_rule_that_applies(hand, before, room, expected):
    assert Steady(Random(0)).choose(facing(hand, *before, room=room)) == move(expected)


def test_casual_bets_65_swaps_20_and_passes_15_times_in_a_hundred():
    assert shares(Casual, facing("R8 R9 Y3 B4 B5")) == {
        move("bet R8"): 0.1625,
        move("bet R9"): 0.1625,
        move("bet R8 R9"): 0.325,
        move("swap Y3"): 0.1,
        move("swap Y3 B4"): 0.1,
        move("pass"): 0.15,
    }


def test_casual_bets_a_joker_alone_and_counts_it_as_its_lowest_card():
    assert shares(Casual, facing("R8 JT Y3")) == {
        move("bet JT"): 0.65,
        move("swap JT"): 0.1,
        move("swap JT Y3"): 0.1,
        move("pass"): 0.15,
    }


def test_casual_with_nothing_playable_swaps_any_card_or_passes_if_it_has_none():
    assert shares(Casual, facing("")) == {move(f"swap {card}"): 1 / 7 for card in FILLER}
    assert shares(Casual, facing("", room=7)) == {move("pass"): 1}


@pytest.mark.parametrize(
    ("kind", "expected"),
    [(Casual, {"tiebreak R7": 0.6, "tiebreak": 0.4}), (Steady, {"tiebreak R7": 1})],
)
def test_a_tie_break(kind, expected):
    stage = Stage()
    stage.give(0, "R9 R7 R3 Rx2 JT B9 G9")
    stage.trick("red-4", {0: "R9", 1: "R4 R5"})
    assert shares(kind, stage.game.view(0)) == {move(text): n for text, n in expected.items()}


@pytest.mark.parametrize("kind", [Casual, Steady])
class TestBoth:
    def test_activate_the_smallest_40_the_largest_30_and_any_30(self, kind):
        view = Stage(active=()).game.view(0)
        sizes = shares(kind, view, lambda chosen: chosen.secrets[0].words[0])
        assert sizes == {"red-1": 0.475, "red-2": 0.075, "red-3": 0.075, "red-4": 0.375}

    @pytest.mark.parametrize(
        ("rules", "order"), [("classic", "green-1"), ("revised", "green-1 red-2 yellow-3 blue-4")]
    )
    def test_target_the_fewest_slots(self, kind, rules, order):
        stage = Stage(active=["red-2", "blue-4", "green-1", "yellow-3"], rules=rules)
        stage.put("blue-4", 0, 0, 0)
        assert kind(Random(0)).choose(stage.game.view(0)) == move(f"target {order}")

    def test_discard_the_lowest(self, kind):
        stage = Stage()
        stage.give(0, "R9 R3 JT B5 B6 B7 B8")
        stage.target()
        stage.play("pass")
        assert kind(Random(0)).choose(stage.game.view(0)) == move("discard JT")
