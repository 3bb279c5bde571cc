"""What holds in every game of Bakugan."""

import json
from random import Random

from hypothesis import given, settings

from bulbous_p2p.engine.contract import Decide, Illegal, Move, Open, Over, Secret
from bulbous_p2p.games.bakugan import moves
from bulbous_p2p.games.bakugan.catalogue import PIECES
from bulbous_p2p.games.bakugan.pieces import ATTRIBUTES, Figure
from bulbous_p2p.games.bakugan.ruleset import LAST_TURN
from tests.games.bakugan.playing import decisions, played, seeds, setups, steps, twin


def games(count):
    quick = settings(max_examples=count, derandomize=True, deadline=None, database=None)
    return lambda test: quick(given(setups, seeds)(test))


@games(120)
def test_every_game_ends_with_a_winner_whose_kit_is_open(setup, seed):
    game, _story = played(setup, seed)
    state, over = game.state, game.state.need
    assert isinstance(over, Over)
    assert max(over.totals) == state.rules.gates_to_win or state.turns == LAST_TURN
    assert over.winners and all(over.totals[seat] == max(over.totals) for seat in over.winners)
    assert not any(game.seals[seat] for seat in over.winners)
    for seat, left in enumerate(game.seals):
        state.check_opening(seat, left)


@games(60)
def test_every_piece_is_always_in_exactly_one_place(setup, seed):
    for game, _story in steps(setup, seed):
        state = game.state
        places = [*state.supports, *((place, spot.slot) for place, spot in state.field.items())]
        places += [spot.stand[:2] for spot in state.field.values() if spot.stand]
        places += [(state.turn, state.throw.slot)] if state.throw else []
        for seat, player in enumerate(state.players):
            places += [*player.won, *((seat, slot) for slot in (*player.unused, *player.used))]
        slots = range(len(state.rules.kinds))
        assert sorted(places) == [(seat, slot) for seat in state.seats for slot in slots]


@games(15)
def test_the_moves_on_offer_are_exactly_the_legal_ones(setup, seed):
    for game, _story in steps(setup, seed):
        state = game.state
        if not isinstance(state.need, Decide) or state.phase == "kit":
            continue
        view = game.view(state.need.seats[0])
        tried = [moves.PASS, *map(moves.choose, ATTRIBUTES), *map(moves.move_to, range(4))]
        for slot, piece in moves.kit_in(view).items():
            tried += [moves.place(slot), moves.play(slot)]
            figure = piece if isinstance(piece, Figure) else PIECES["sootle"]
            tried += [moves.throw(slot, figure, at) for at in range(4)]
        assert {move for move in tried if allowed(view, move)} == set(view.moves())
        assert state.forced(view.seat) is None or view.moves() == [state.forced(view.seat)]


def allowed(view, move):
    try:
        view.check(move)
    except Illegal:
        return False
    return True


@games(15)
def test_any_words_are_refused_or_accepted_without_a_crash_or_a_change(setup, seed):
    rng = Random(seed)
    verbs = ["kit", "place", "throw", "move", "attribute", "play", "pass", "bet", ""]
    words = ["0", "1", "7", "9", "21", "99", "-1", "01", "²", "", "fire", "sure", "sootle", "certa"]
    for game, _story in steps(setup, seed):
        state, before = game.state, game.state.summary()
        for _ in range(5):
            some = tuple(rng.choices(words, k=rng.choice([0, 1, 1, 4])))
            secrets = (Secret(some),) * rng.choice([0, 0, 0, len(state.rules.kinds)])
            seat, move = rng.choice(state.seats), Move(rng.choice(verbs), some, (), secrets)
            assert not allowed(game.view(seat), move) or move in game.view(seat).moves()
        assert state.summary() == before


@games(20)
def test_a_copy_keeps_its_moment(setup, seed):
    kept = [
        (game.state.copy(), json.dumps(game.state.summary()), len(game.state.log))
        for game, _story in steps(setup, seed)
    ]
    for copy, summary, told in kept:
        assert (json.dumps(copy.summary()), len(copy.log)) == (summary, told)


@games(12)
def test_nothing_in_a_view_depends_on_a_piece_that_is_sealed_from_it(setup, seed):
    def seen(game, seat):
        view = game.view(seat)
        forced = [view.state.forced(other) for other in view.state.need.seats]
        return vars(view.state), view.seals, view.hand, view.moves(), forced

    rng = Random(seed)
    for game, history, seat in decisions(setup, seed):
        if rng.random() < 0.25:
            assert seen(twin(game, history, seat, rng), seat) == seen(game, seat)


@games(30)
def test_a_piece_is_opened_only_when_the_rules_show_it(setup, seed):
    for game, _story in steps(setup, seed):
        state = game.state
        if not isinstance(state.need, Open):
            continue
        for seat, slot in state.need.slots:
            stood = state.phase == "roll" and (seat, slot) == (state.turn, state.throw.slot)
            fought_on = state.phase == "gate" and (seat, slot) == (
                state.fight.place,
                state.field[state.fight.place].slot,
            )
            won = state.phase == "over" and seat in state.leaders()
            assert stood or fought_on or won or (seat, slot) == state.playing
