"""A turn of Bakugan: each row of the throw table, and the rulings around it."""

from collections import Counter

import pytest

from bulbous_p2p.engine.contract import Decide, Move, Open, Over, Toss
from bulbous_p2p.games.bakugan import events, moves
from bulbous_p2p.games.bakugan.catalogue import PIECES
from bulbous_p2p.games.bakugan.ruleset import LAST_TURN
from tests.games.bakugan.scenario import Scenario, refused


def landings(game):
    return Counter(map(game.state.throw.landing, range(game.state.need.bound)))


def take_a_gate_alone(game, place):
    """Seat 0 stands twice on the only gate, while the others miss."""
    while place in game.state.field:
        if game.asked:
            game.miss()
        else:
            game.stand(game.names(0, game.state.throwable(0)[:1]).pop(), place)


def test_the_first_player_is_tossed_for_unless_the_host_names_them():
    game = Scenario("", "", "", first="tossed", place=False)
    assert game.state.need == Toss(3)
    assert game.toss(2).place(*["planura"] * 3).asked == 2
    assert Scenario("", "", "", first="1").asked == 1


def test_everyone_places_a_gate_at_once_and_it_stays_sealed():
    game = Scenario("", "", "", place=False)
    assert game.state.need == Decide((0, 1, 2), "place")
    game.place("ashgard", "planura", "barrenor")
    assert list(game.state.field) == [0, 1, 2]
    assert not any(piece for player in game.state.players for piece in player.shown)


def test_turns_go_clockwise():
    game = Scenario("", "", "", first="1")
    assert [game.miss().asked for _ in range(4)] == [2, 0, 1, 2]


@pytest.mark.parametrize(
    ("figure", "hit", "stray", "miss"),
    [("sootle", 16, 2, 2), ("pyrrox", 13, 3, 4), ("ignavar", 10, 4, 6)],
)
def test_the_toss_is_weighted_by_accuracy_and_strays_evenly(figure, hit, stray, miss):
    game = Scenario(figure, "", "", "").aim(figure, 2)
    assert landings(game) == {2: 3 * hit, 0: stray, 1: stray, 3: stray, None: 3 * miss}


def test_a_stray_is_a_miss_when_there_is_no_other_gate():
    game = Scenario("", "").stand("sootle", 0).stand("rillo", 0).settle().aim("rillo", 1)
    assert landings(game) == {1: 16, None: 4}


def test_a_miss_goes_to_the_used_pile_still_sealed():
    game = Scenario("", "").miss("sootle")
    assert game.used(0) == {"sootle"}
    assert not any(game.state.players[0].shown)
    assert game.state.players[0].declared[0] == ("fire", "sure")


def test_a_figure_on_an_empty_gate_is_opened_and_stays():
    game = Scenario("", "").stand("rillo", 1)
    assert (game.on(0), game.on(1)) == (None, (0, "rillo"))
    assert [piece.name for piece in game.state.players[0].shown if piece] == ["rillo"]
    assert game.asked == 1


def test_a_stray_stands_on_another_gate():
    game = Scenario("", "").aim("rillo", 1).toss(16)
    assert game.on(0) == (0, "rillo")
    assert events.Stood(0, "rillo", 0, strayed=True) in game.state.log


def test_a_figure_that_stands_with_an_opponents_battles():
    game = Scenario("", "").stand("sootle", 1).stand("rillo", 1)
    assert game.state.need == Decide((1,), "battle")


def test_with_your_own_and_no_other_gate_you_take_it_unseen():
    game = Scenario("", "").stand("sootle", 0).stand("rillo", 0).settle()
    game.stand("rillo", 1).miss().stand("pebbix", 1)
    assert game.state.standing() == (1, 1)
    assert game.used(0) == {"sootle", "rillo", "pebbix"}
    assert game.state.players[1].shown[game.slot(1, "planura")] is None


def test_with_your_own_while_you_stand_on_every_other_gate_you_take_it():
    game = Scenario("", "").stand("sootle", 0).miss().stand("rillo", 1).miss().stand("pebbix", 0)
    assert game.state.standing() == (1, 0)
    assert game.used(0) == {"sootle", "pebbix"}
    assert game.on(1) == (0, "rillo")


def test_with_your_own_otherwise_you_move_to_a_gate_where_you_do_not_stand():
    game = Scenario("", "", "").stand("sootle", 0).miss().miss().stand("rillo", 0)
    assert game.game.view(0).moves() == [moves.move_to(1), moves.move_to(2)]
    with refused("no-such-gate"):
        game.make(moves.move_to(0))
    game.make(moves.move_to(2))
    assert [game.on(place) for place in range(3)] == [(0, "sootle"), None, (0, "rillo")]


def test_a_figure_that_moves_onto_an_opponent_battles_as_the_thrower():
    game = Scenario("", "").stand("sootle", 0).stand("rillo", 1).stand("pebbix", 0)
    assert game.state.forced(0) == moves.move_to(1)
    fight = game.make(moves.move_to(1)).state.fight
    assert (fight.place, fight.thrower.figure.name, fight.defender.seat) == (1, "pebbix", 1)


def test_only_an_unused_figure_is_thrown_and_only_at_a_gate_on_the_field():
    game = Scenario("", "").miss("sootle").miss().stand("rillo", 0).miss()
    for gone in ("sootle", "rillo"):
        with refused("piece-not-available"):
            game.aim(gone, 1)
    with refused("no-such-gate"):
        game.aim("pebbix", 2)
    with refused("wrong-move"):
        game.passes()


def test_with_no_unused_figure_you_take_back_figures_and_supports_but_not_abilities():
    game = Scenario("", "").stand("sootle", 0).stand("rillo", 0)
    game.passes().play("rivetto").passes().play("vigora").settle()
    game.stand("rillo", 1).miss().miss("pebbix")
    assert game.used(0) == {"sootle", "pebbix", "rivetto", "vigora"}
    game.miss()
    assert game.used(0) == {"vigora"}
    assert game.names(0, game.state.throwable(0)) == {"sootle", "pebbix"}
    assert game.on(1) == (0, "rillo")


def test_with_all_your_figures_standing_you_pick_one_up():
    game = Scenario("", "", "")
    for place, figure in enumerate(("sootle", "rillo", "pebbix")):
        game.stand(figure, place).miss().miss()
    game.aim("rillo", 0)
    assert game.on(1) is None
    game.toss(19)
    assert game.used(0) == {"rillo"}


def test_gates_are_placed_again_when_a_turn_begins_with_none():
    game = Scenario("", "").stand("sootle", 0).stand("rillo", 0).settle()
    take_a_gate_alone(game, 1)
    assert game.state.need == Decide((0, 1), "place")
    with refused("piece-not-available"):
        game.place("planura", "ashgard")
    assert game.place("ashgard", "ashgard").asked == 1


@pytest.mark.parametrize(("big", "gates"), [("no", 3), ("yes", 6)])
def test_the_first_to_hold_enough_gates_wins_and_alone_opens_their_kit(big, gates):
    game = Scenario("", "", big=big)
    while game.state.phase != "over":
        if game.state.phase in ("place", "move"):
            game.decide({seat: game.game.view(seat).moves()[0] for seat in game.state.need.seats})
        elif game.asked:
            game.miss()
        else:
            game.stand(game.names(0, game.state.throwable(0)[:1]).pop(), min(game.state.field))
    assert game.state.need == Over((gates, 0), (0,))
    assert all(game.state.players[0].shown)
    assert not any(game.state.players[1].shown)


def test_after_300_turns_most_gates_wins_and_a_tie_is_shared():
    game = Scenario("", "", "").stand("sootle", 0).stand("rillo", 0).settle()
    game.stand("sootle", 1).stand("rillo", 1).settle()
    while game.state.turns < LAST_TURN:
        game.miss()
    game.make(game.game.view(game.asked).moves()[0])
    game.state.tossed(19)
    assert isinstance(game.state.need, Open)
    assert {seat for seat, _slot in game.state.need.slots} == {0, 1}
    game.game.open()
    assert game.state.need == Over((1, 1, 0), (0, 1))


def test_a_declaration_must_be_true_and_never_changes():
    game = Scenario("", "")
    lie = Move("throw", ("0", "0", "water", "sure"))
    game.state.check_act(0, lie.act)
    with refused("false-declaration"):
        game.make(lie)
    game.miss("sootle").miss().miss().miss().miss().miss()
    game.state.check_act(0, moves.throw(0, PIECES["sootle"], 0).act)
    with refused("false-declaration"):
        game.state.check_act(0, lie.act)
