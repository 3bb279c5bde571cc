"""The pieces, the seating and the first deal."""

from collections import Counter

import pytest

from bulbous_p2p.engine.contract import Deal, Illegal, Secret
from bulbous_p2p.games.bulbous import events
from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.games.bulbous.pieces import COLOURS, CREATURES, DECK, SYMBOL
from tests.games.bulbous.staging import Stage, move


def tosses(players, **options):
    """The state after each value that the opening toss can take."""
    setup = GAME.setup(players, **options)
    for value in range(GAME.start(setup).need.bound):
        state = GAME.start(setup)
        state.tossed(value)
        yield state


def test_the_deck_has_3_to_9_and_a_double_in_each_colour_and_two_jokers():
    faces = ["3", "4", "5", "6", "7", "8", "9", "x2"]
    assert list(DECK) == [letter + face for letter in "RBGY" for face in faces] + ["JC", "JT"]


def test_each_colour_has_a_creature_of_each_size():
    assert sorted((c.colour, c.slots) for c in CREATURES.values()) == [
        (colour, slots) for colour in ("blue", "green", "red", "yellow") for slots in (1, 2, 3, 4)
    ]


def test_the_default_is_classic_for_four():
    assert GAME.setup() == GAME.setup(4, rules="classic", teams="no", symbol="tossed")


@pytest.mark.parametrize(
    ("players", "hand", "pile", "active", "reserve"),
    [(4, 7, 6, 4, 3), (3, 7, 5, 3, 3), (2, 9, 16, 4, 6)],
)
def test_the_table_as_the_first_round_begins(players, hand, pile, active, reserve):
    stage = Stage(players)
    assert [len(cards) for cards in stage.hands] == stage.state.hand_sizes == [hand] * players
    assert stage.state.pile == pile
    assert len(stage.state.centre) == active
    assert [len(own) for own in stage.state.reserves] == [reserve] * players


@pytest.mark.parametrize(("players", "seatings"), [(4, 24), (3, 24), (2, 2)])
def test_the_toss_gives_every_seating_with_every_governor_once(players, seatings):
    outcomes = Counter((state.colours, state.governor) for state in tosses(players))
    assert list(outcomes.values()) == [1] * (seatings * players)


def test_each_of_two_players_owns_a_symbol():
    assert {frozenset(state.colours) for state in tosses(2)} == {
        frozenset({("red", "yellow"), ("blue", "green")})
    }


@pytest.mark.parametrize(
    ("symbol", "colours"), [("circle", ("blue", "green")), ("triangle", ("red", "yellow"))]
)
def test_the_host_of_two_may_choose_a_symbol_but_not_the_governor(symbol, colours):
    outcomes = [(state.colours[0], state.governor) for state in tosses(2, symbol=symbol)]
    assert outcomes == [(colours, 0), (colours, 1)]


@pytest.mark.parametrize(("teams", "always"), [("no", False), ("yes", True)])
def test_in_teams_the_symbols_alternate(teams, always):
    seatings = {tuple(SYMBOL[own] for (own,) in s.colours) for s in tosses(4, teams=teams)}
    assert (seatings == {("circle", "triangle") * 2, ("triangle", "circle") * 2}) == always


def test_three_players_leave_a_tossed_colour_out_with_its_cards_and_creatures():
    left_out = Counter()
    for state in tosses(3):
        [colour] = set(COLOURS) - {own for (own,) in state.colours}
        left_out[colour] += 1
        assert set(state.need.cards) == {card for card in DECK if card[0] != colour[0].upper()}
        assert colour not in {creature.colour for own in state.reserves for creature in own}
    assert left_out == dict.fromkeys(COLOURS, 18)


@pytest.mark.parametrize("rules", ["classic", "revised"])
def test_the_deal_goes_from_seat_0_a_whole_hand_at_a_time(rules):
    state = GAME.start(GAME.setup(4, rules=rules))
    state.tossed(2)
    state.shuffled()
    assert state.governor == 2
    assert state.need == Deal((0,) * 7 + (1,) * 7 + (2,) * 7 + (3,) * 7)


def test_activations_follow_the_deal_and_are_simultaneous_and_sealed():
    stage = Stage(active=())
    assert stage.state.hand_sizes == [7] * 4
    assert stage.asked == ("activate", 0, 1, 2, 3)
    choices = {seat: move(f"activate {colour}-2") for seat, colour in enumerate(COLOURS)}
    with pytest.raises(Illegal, match="together"):
        stage.game.decide({0: choices[0]})
    stage.game.decide(choices)
    assert "red-2" not in repr([choices[0].act, stage.state.log, stage.state.centre])
    assert stage.game.view(0).seals == {0: Secret(words=("red-2",))}
    stage.game.open()
    assert stage.told(events.Activated)[0] == events.Activated(0, ("red-2",))


@pytest.mark.parametrize(
    ("players", "names"),
    [(4, "blue-1"), (4, "red-1 red-2"), (4, ""), (4, "red-9"), (2, "red-1"), (2, "red-1 red-1")],
)
def test_an_activation_fills_the_empty_places_from_the_own_reserve(players, names):
    assert Stage(players, active=()).refusal(f"activate {names}") == "bad-activation"


@pytest.mark.parametrize(
    ("players", "options", "reason"),
    [
        (3, {"teams": "yes"}, "teams needs this many players: 4"),
        (2, {"teams": "yes"}, "teams needs this many players: 4"),
        (4, {"symbol": "circle"}, "symbol needs this many players: 2"),
        (1, {}, "one of: 2, 3, 4"),
        (5, {}, "one of: 2, 3, 4"),
        (4, {"rules": "modern"}, "classic, revised"),
        (4, {"speed": "fast"}, "no option 'speed'"),
    ],
)
def test_a_combination_that_makes_no_sense_is_refused_with_the_reason(players, options, reason):
    with pytest.raises(Illegal, match=reason):
        GAME.setup(players, **options)
