"""What holds at every step of every game, in every legal combination of options."""

import json
from itertools import product
from random import Random

from bulbous_p2p.engine.contract import Illegal, Move, Over, Secret
from bulbous_p2p.games.bulbous import moves
from bulbous_p2p.games.bulbous.game import GAME, OPTIONS
from bulbous_p2p.games.bulbous.pieces import CREATURES, DECK
from tests.games.bulbous.stories import SETUPS, decisions, every_setup, steps, twin

CHOICES = {option.name: [value.name for value in option.values] for option in OPTIONS}


def test_these_tests_cover_every_legal_combination():
    legal = set()
    for players, *values in product(range(7), *CHOICES.values()):
        try:
            legal.add(GAME.setup(players, **dict(zip(CHOICES, values, strict=True))))
        except Illegal:
            continue
    assert legal == set(SETUPS.values())


@every_setup
def test_every_card_and_creature_is_accounted_for_until_the_game_ends(setup):
    for seed in range(6):
        for game, _ in steps(setup, seed):
            state = game.state
            sealed = [card for own in game.seals for seal in own.values() for card in seal.cards]
            places = [*game.hands, game.pile, sealed, state.discards, *state.revealed.values()]
            assert sorted(card for place in places for card in place) == sorted(state.deck)
            assert state.pile == len(game.pile)
            if state.phase != "tiebreak":  # whether a seal holds a card is secret until it opens
                assert state.hand_sizes == [len(hand) for hand in game.hands]
            if state.phase == "target":
                assert max(state.hand_sizes) <= state.rules.hand_limit
                creatures = [*state.bulbs, *(c for own in state.reserves for c in own)]
                assert len(set(creatures)) == len(creatures) == (len(state.deck) - 2) // 2
                assert all(c in state.centre or state.is_complete(c) for c in state.bulbs)
                assert all(len(own) <= creature.slots for creature, own in state.bulbs.items())
        assert isinstance(state.need, Over)
        no_bulbs_left = setup.option("rules") == "revised" and set(state.placed) == {14}
        assert state.round == 100 or not all(state.reserves) or no_bulbs_left
        assert [score.bulbs for score in state.scores()] == state.placed
        assert state.need.totals == state.standing()
        assert not any(game.seals)


@every_setup
def test_no_move_that_is_offered_is_refused(setup):
    for game, _, seat in decisions(setup, seed=10):
        view = game.view(seat)
        offered = view.moves()
        assert len(set(offered)) == len(offered) > 0
        for move in offered:
            view.check(move)
        if forced := game.state.forced(seat):
            assert offered == [forced]


def any_move(view, luck):
    """Anything at all, but often close to a legal move."""
    cards = luck.sample(
        [*view.hand, *view.hand, luck.choice(DECK)], min(len(view.hand), luck.randrange(4))
    )
    names = luck.choices([*CREATURES, "red"], k=luck.randrange(3))
    word = luck.choice(["1", "2", "-1", "²", "", "red-1"])
    return luck.choice(
        [
            *(make(*cards) for make in (moves.bet, moves.swap, moves.discard, moves.tiebreak)),
            *(make(*names) for make in (moves.activate, moves.target)),
            Move(luck.choice(["bet", "pass", "?"]), (word,), secrets=(Secret((word,)),)),
        ]
    )


@every_setup
def test_no_move_is_accepted_unless_it_is_offered(setup):
    luck, accepted = Random(0), 0
    for game, _, seat in decisions(setup, seed=11):
        view = game.view(seat)
        offered = set(view.moves())
        for _ in range(20):
            move = any_move(view, luck)
            try:
                view.check(move)
            except Illegal:
                assert move not in offered
            else:
                assert move in offered
                accepted += 1
    assert accepted > 50


@every_setup
def test_no_view_changes_when_the_cards_hidden_from_it_are_exchanged(setup):
    luck, different = Random(0), 0
    for game, history, _ in decisions(setup, seed=12):
        if luck.random() < 0.15:
            seat = luck.randrange(setup.players)
            other = twin(game, history, seat, luck)
            ours, theirs = game.view(seat), other.view(seat)
            assert (ours.hand, ours.seals) == (theirs.hand, theirs.seals)
            assert vars(ours.state) == vars(theirs.state)
            different += other.hands != game.hands
    assert different > 5


@every_setup
def test_a_written_record_is_judged_to_be_the_same_game(setup):
    for seed in range(20, 23):
        *_, (game, history) = steps(setup, seed)
        judged = GAME.judge(json.loads(json.dumps(GAME.record(setup, history))))
        assert judged.broken is None
        assert judged.state.need == game.state.need
        assert judged.state.log == game.state.log


@every_setup
def test_a_copy_keeps_its_moment(setup):
    kept = [
        (game.state.copy(), json.dumps(game.state.summary()), len(game.state.log))
        for game, history in steps(setup, seed=30)
        if len(history) % 20 == 0
    ]
    for state, summary, events in kept:
        assert (json.dumps(state.summary()), len(state.log)) == (summary, events)
