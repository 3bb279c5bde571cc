"""One trick under the classic rules: the actions, the bets and the tie."""

import pytest

from bulbous_p2p.engine.contract import Act, Illegal, Move, Open, Secret
from bulbous_p2p.games.bulbous import events, moves
from bulbous_p2p.games.bulbous.pieces import worth
from tests.games.bulbous.staging import Stage, move


@pytest.fixture
def red():
    """Seat 0 is to act on red-4."""
    stage = Stage()
    stage.target("red-4")
    stage.give(0, "R3 R7 Rx2 Y9 Yx2 JC JT")
    return stage


@pytest.fixture
def tie():
    """Seats 0 and 2 have bet 9 each on red-4, and seat 3 less."""
    stage = Stage()
    stage.give(0, "R7 Rx2 JT Y5")
    stage.give(2, "R8")
    stage.trick("red-4", {0: "R9", 2: "R4 R5", 3: "R3"})
    return stage


def test_the_governor_picks_a_creature_not_yet_contested():
    stage = Stage(governor=2)
    assert stage.asked == ("target", 2)
    assert stage.refusal("target red-4", seat=0) == "out-of-turn"
    stage.trick("blue-4")
    assert stage.asked == ("target", 2)
    for names in ("blue-4", "red-1", "red-4 green-4", "", "nobody"):
        assert stage.refusal(f"target {names}") == "bad-target"


def test_each_player_acts_once_clockwise_from_the_governor():
    stage = Stage(governor=2)
    stage.trick("red-4")
    assert [event.seat for event in stage.told(events.Swapped)] == [2, 3, 0, 1]
    assert stage.state.phase == "target"


def test_a_bet_shows_how_many_cards_it_has_and_no_more(red):
    assert move("bet R3 R7").act == move("bet Rx2 JT").act == Act("bet", ("2",), seals=1)
    red.play("bet R3 R7")
    assert red.state.log[-1] == events.BetPlaced(0, 2)
    assert red.state.hand_sizes[0] == 5
    assert "R7" not in repr(red.state.summary())


@pytest.mark.parametrize("cards", ["Y9", "Yx2", "JC", "R7 Y9"])
def test_only_the_colour_and_its_symbols_joker_may_be_bet(red, cards):
    assert red.refusal(f"bet {cards}") == "wrong-colour"


@pytest.mark.parametrize(
    ("attempt", "code"),
    [
        ("bet", "empty-bet"),
        ("bet R9", "card-not-held"),
        ("bet R7 R7", "card-twice"),
        ("swap", "swap-count"),
        ("swap R3 R7 Y9", "swap-count"),
        ("swap R9", "card-not-held"),
        ("discard R3", "wrong-move"),
        ("tiebreak R3", "wrong-move"),
        (Move("bet", ("1",), secrets=(Secret(cards=("R3", "R7")),)), "wrong-count"),
        (Move("bet", ("8",), secrets=(Secret(cards=("R3",)),)), "wrong-count"),
        (Move("bet", ("01",), secrets=(Secret(cards=("R3",)),)), "wrong-count"),
        (Move("bet", ("1",), secrets=(Secret(("hello",), ("R3",)),)), "wrong-move"),
        (Move("bet", ("1",), ("R3",)), "wrong-move"),
        (Move("pass", cards=("R3",)), "wrong-move"),
    ],
)
def test_a_malformed_action_is_refused(red, attempt, code):
    assert red.refusal(attempt) == code


@pytest.mark.parametrize(
    ("cards", "code"),
    [(("Y9",), "wrong-colour"), (("R3", "R7"), "wrong-count"), ((), "wrong-count")],
)
def test_a_sealed_bet_is_checked_again_when_it_opens(red, cards, code):
    red.play("bet R3")
    with pytest.raises(Illegal) as refused:
        red.state.check_opening(0, {1: Secret(cards=cards)})
    assert refused.value.code == code


@pytest.mark.parametrize("cards", [["Y9"], ["R3", "JC"]])
def test_a_swap_discards_face_up_and_draws_as_many(red, cards):
    drawn = red.game.pile[: len(cards)]
    red.play(" ".join(["swap", *cards]))
    assert red.state.discards == cards
    assert red.hands[0][7 - len(cards) :] == drawn
    assert red.asked == ("action", 1)


def test_a_pass_over_the_limit_discards_before_the_next_player_acts(red):
    drawn = red.game.pile[0]
    red.play("pass")
    assert red.asked == ("discard", 0)
    assert red.refusal("discard R3 R7") == red.refusal("discard") == "discard-count"
    red.play(f"discard {drawn}")
    assert red.state.discards == [drawn]
    assert red.asked == ("action", 1)


def test_a_pass_under_the_limit_keeps_the_card():
    stage = Stage()
    stage.trick("red-4", {0: "R3"})
    stage.target()
    stage.play("pass")
    assert len(stage.hands[0]) == 7
    assert stage.asked == ("action", 1)


def test_an_empty_pile_is_made_again_in_mid_draw_with_the_cards_just_swapped():
    stage = Stage()
    stage.target()
    for seat, count in enumerate([2, 2, 1]):
        stage.play(" ".join(["swap", *stage.hands[seat][:count]]))
    [last], earlier, swapped = stage.game.pile, list(stage.state.discards), stage.hands[3][:2]
    stage.play(" ".join(["swap", *swapped]))
    assert sorted(stage.told(events.PileShuffled)[-1].cards) == sorted(earlier + swapped)
    assert stage.hands[3][-2] == last
    assert (stage.state.pile, stage.state.discards) == (6, [])


def test_an_empty_pile_stays_empty_until_a_card_must_be_drawn():
    stage = Stage()
    stage.target()
    for seat in range(3):
        stage.play(" ".join(["swap", *stage.hands[seat][:2]]))
    assert (stage.state.pile, len(stage.state.discards)) == (0, 6)


@pytest.mark.parametrize(
    ("cards", "value"), [("R7", 7), ("R7 R6", 13), ("R7 R6 Rx2", 26), ("Rx2", 0)]
)
def test_a_bet_is_worth_its_sum_and_twice_that_with_the_double(cards, value):
    assert worth(cards.split()) == value


def test_bets_open_together_when_all_have_acted():
    stage = Stage(2)
    stage.give(0, "R3")
    stage.give(1, "R4")
    stage.target("red-4")
    stage.play("bet R3")
    assert not stage.told(events.BetsRevealed)
    stage.game.decide({1: move("bet R4")})
    assert stage.state.need == Open(((0, 1), (1, 1)))


@pytest.mark.parametrize(
    ("bets", "winner"),
    [
        ({0: "R9", 1: "R4 R6"}, 1),
        ({0: "R9 R4", 3: "R7 Rx2"}, 3),
        ({0: "R9 R8 R7 R6 Rx2", 2: "JT"}, 2),
        ({0: "R9 R8", 2: "JT R3"}, 2),
        ({1: "Rx2"}, 1),
        ({1: "Rx2", 2: "R3"}, 2),
    ],
)
def test_the_highest_bet_places_a_bulb_and_every_bet_is_discarded(bets, winner):
    stage = Stage()
    stage.trick("red-4", bets)
    assert stage.bulbs("red-4") == (winner,)
    assert set(" ".join(bets.values()).split()) <= set(stage.state.discards)


def test_with_no_bets_nothing_happens():
    stage = Stage()
    stage.trick("red-4")
    assert stage.state.log[-1] == events.TrickEnded("red-4", None, placed=False, completed=False)
    assert stage.bulbs("red-4") == ()


def test_only_the_highest_bets_tie_and_they_choose_together_against_the_clock(tie):
    assert tie.asked == ("tiebreak", 0, 2)
    assert tie.state.need.lapse == moves.tiebreak()
    assert move("tiebreak R7").act == move("tiebreak").act


def test_a_tie_for_second_place_is_no_tie():
    stage = Stage()
    stage.trick("red-4", {0: "R7", 1: "R3 R4", 2: "R8"})
    assert stage.bulbs("red-4") == (2,)


def test_a_player_with_no_card_for_the_tie_is_asked_all_the_same():
    stage = Stage()
    stage.give(0, "R9 B3 B4 B5 B6 B7 B8")
    stage.trick("red-4", {0: "R9", 1: "R4 R5"})
    assert stage.game.view(0).moves() == [moves.tiebreak()]
    assert stage.state.forced(0) is None


@pytest.mark.parametrize(
    ("first", "second", "bulbs"),
    [("R7", "R8", (2,)), ("R7", "", (0,)), ("Rx2", "R8", (2,)), ("Rx2", "", (0,)), ("", "", ())],
)
def test_the_higher_added_card_wins_and_declining_never_does(tie, first, second, bulbs):
    tie.play(f"tiebreak {first}", f"tiebreak {second}")
    assert tie.bulbs("red-4") == bulbs
    assert {"R9", "R4", "R5", "R3", *first.split(), *second.split()} <= set(tie.state.discards)
    assert tie.state.hand_sizes == [len(hand) for hand in tie.hands]


def test_a_double_in_the_bet_does_not_double_the_added_card():
    stage = Stage()
    stage.give(0, "R5")
    stage.give(1, "R7")
    stage.trick("red-4", {0: "R4 Rx2", 1: "R8"})
    stage.play("tiebreak R5", "tiebreak R7")
    assert stage.bulbs("red-4") == (1,)


@pytest.mark.parametrize(
    ("cards", "code"),
    [("JT", "joker-in-tiebreak"), ("Y5", "wrong-colour"), ("R7 Rx2", "wrong-count")],
)
def test_a_tie_takes_one_card_of_the_colour(tie, cards, code):
    assert tie.refusal(f"tiebreak {cards}") == code
