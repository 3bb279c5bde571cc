"""The bots of Bakugan: fair play, and what each is known for."""

from itertools import islice
from random import Random

import pytest

from bulbous_p2p.bots.registry import LEVELS, make_bot
from bulbous_p2p.bots.simulator import Match
from bulbous_p2p.games.bakugan import moves
from bulbous_p2p.games.bakugan.bots.guessing import guess
from bulbous_p2p.games.bakugan.catalogue import PIECES
from bulbous_p2p.games.bakugan.game import GAME
from tests.games.bakugan.playing import TABLES, decisions, every_table, twin
from tests.games.bakugan.scenario import Scenario, battle


def choice(level, game, seat=None):
    view = game.view(game.state.need.seats[0] if seat is None else seat)
    move = make_bot(level, "bakugan", Random(0)).choose(view)
    view.check(move)
    return move


def changed_choices(choose, setup):
    """Whether a choice differs in a twin game that hides other pieces, twice for each topic."""
    luck, changed, topics = Random(1), [], []
    for game, history, seat in decisions(setup, seed=5):
        if topics.count(game.state.phase) < 2 and len(game.view(seat).moves()) > 1:
            topics.append(game.state.phase)
            other = twin(game, history, seat, luck)
            assert other.seals != game.seals
            changed.append(choose(game, seat) != choose(other, seat))
    assert {"place", "throw", "battle"} <= set(topics)
    return changed


@every_table
@pytest.mark.parametrize("level", LEVELS)
def test_no_choice_changes_when_the_hidden_pieces_are_exchanged(level, setup):
    assert not any(changed_choices(lambda game, seat: choice(level, game, seat), setup))


def test_the_exchange_would_catch_a_bot_that_peeks():
    def peek(game, seat):
        hidden = [secret.words for secret in game.seals[seat - 1].values()]
        return Random(repr(hidden)).choice(game.view(seat).moves())

    assert any(changed_choices(peek, TABLES["2"]))


@every_table
def test_a_guess_agrees_with_all_that_was_shown_and_declared_whatever_the_kits(setup):
    rng = Random(0)
    for game, _story, seat in islice(decisions(setup, seed=6), 0, None, 5):
        state = game.state
        for kit, player in zip(guess(game.view(seat), rng), state.players, strict=True):
            assert tuple(piece.kind for piece in kit) == state.rules.kinds
            for piece, shown, declared in zip(kit, player.shown, player.declared, strict=True):
                assert shown in (None, piece)
                assert not declared or declared == (piece.attribute, piece.accuracy)


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_gives_one_whole_game(level):
    match = Match(GAME.setup(3, season="2"), (level, "steady", "casual"), seed=3)
    assert match.play(0)[0].log == match.play(0)[0].log


@pytest.mark.parametrize("level", LEVELS)
def test_the_rare_decisions_are_made_legally(level):
    assert choice(level, battle("glazik", "vitrel").game).verb == "attribute"
    crowded = Scenario("", "", "").stand("sootle", 0).miss().miss().stand("rillo", 0)
    assert choice(level, crowded.game).verb == "move"


@pytest.mark.parametrize("level", ["casual", "steady", "strong"])
def test_no_card_is_spent_on_a_battle_that_is_being_won(level):
    assert choice(level, battle("sootle", "kindrel").game) == moves.PASS


def test_steady_throws_its_strongest_figure_at_a_weaker_one():
    game = Scenario("", "kindrel audacia").stand("sootle", 1)
    assert choice("steady", game.game) == moves.throw(game.slot(1, "kindrel"), PIECES["kindrel"], 1)


def test_steady_spends_its_best_card_on_a_lost_battle_and_strong_keeps_it():
    game = battle("vulkarn hearthen", "rillo")
    assert choice("steady", game.game) == moves.play(game.slot(1, "nullia"))
    assert choice("strong", game.game) == moves.PASS


def test_strong_wins_with_a_support_which_comes_back_rather_than_an_ability():
    game = battle("rillo", "sootle").play("nullia").passes()
    assert game.totals() == (350, 340)
    assert choice("strong", game.game) == moves.play(game.slot(1, "rivetto"))


def test_strong_sends_its_weakest_figure_to_its_own_gate_where_the_lowest_wins():
    game = Scenario("", "sootle kindrel brinna topsyra audacia").stand("sootle", 0)
    game.stand("brinna", 0).settle().stand("rillo", 1)
    assert choice("strong", game.game) == moves.throw(game.slot(1, "sootle"), PIECES["sootle"], 1)


def test_each_baseline_beats_the_one_below_it():
    for pair in (("casual", "random"), ("steady", "casual")):
        results = Match(GAME.setup(), pair, seed=1).results(range(200))
        assert sum(result.seats[0] in result.winners for result in results) > 105


def test_what_a_replaced_seat_had_shown_no_longer_shapes_the_guess():
    game = battle("sootle", "kindrel").game

    def guessed_kits():
        return [guess(game.view(0), Random(seed))[1] for seed in range(12)]

    assert all(PIECES["kindrel"] in kit for kit in guessed_kits())
    game.replace({1: ()})
    game.decide({1: game.view(1).moves()[0]})
    assert not all(PIECES["kindrel"] in kit for kit in guessed_kits())
    game.advance(Random(0))
    choice("strong", game)
