"""What a reason claims is checked against the hands that the player could not see."""

import re
from random import Random

import pytest

from bulbous_p2p.bots.evaluation import Estimate
from bulbous_p2p.coach import hints
from bulbous_p2p.engine.contract import Decide
from bulbous_p2p.games.bulbous import events, moves
from bulbous_p2p.games.bulbous.coach import ADVISER, facts
from tests.coach.conftest import game_of
from tests.ui.screen.gallery import speaking


def won_with(game, decision, move, rng):
    """The others bet all that they can, with the cards that they really held."""
    table, told = game.playable_from(decision.count, rng), len(decision.view.state.log)
    while not (ended := [it for it in table.state.log[told:] if isinstance(it, events.TrickEnded)]):
        need = table.state.need
        assert isinstance(need, Decide)
        made = {}
        for seat in need.seats:
            legal = table.view(seat).moves()
            made[seat] = max(legal, key=lambda it: (bool(it.secrets), len(it.spent)))
        table.decide(made | ({decision.view.seat: move} if move else {}))
        move = None
        table.advance(rng)
    return ended[0].winner == decision.view.seat


def test_a_bet_that_cannot_lose_does_not_and_scores_what_was_said(game):
    certain = doubtful = 0
    for decision in game.decisions[:120]:
        view = decision.view
        if decision.move.verb == "bet":
            won = won_with(game, decision, decision.move, Random(0))
            if facts.cannot_lose(view, decision.move.spent):
                certain += 1
                assert won
            doubtful += not won
    assert certain and doubtful
    for before, after in zip(game.decisions, game.decisions[1:], strict=False):
        state, later = before.view.state, after.view.state
        ended = [it for it in later.log[len(state.log) :] if isinstance(it, events.TrickEnded)]
        if ended and ended[0].winner is not None:
            gains = [b - a for a, b in zip(state.standing(), later.standing(), strict=True)]
            assert facts.points_from_trick(state, ended[0].winner) == gains


@pytest.mark.parametrize("language", ["en", "pt", "uk"])
def test_any_two_moves_get_a_reason_that_names_only_their_own_cards(game, language):
    rng = Random(language)
    with speaking(language):
        for decision in [it for it in game.decisions if it.can_be_judged][::4]:
            view = decision.view
            takers = (rng.choice([view.seat, None]),) * 2
            pair = [Estimate(it, (), (), takers) for it in rng.sample(view.moves(), 2)]
            reason = ADVISER.reason(view, *pair, game.names)
            assert reason.endswith(".") and "{" not in reason
            assert set(re.findall(r"\b[RGBY](?:\d|x2)\b", reason)) <= set(view.hand)


def reason_between(view, better, other):
    pair = [Estimate(it, (), (), (view.seat,)) for it in (better, other)]
    return ADVISER.reason(view, *pair, ["Ana", "Rui", "Taras", "Olha"])


def test_two_creatures_of_one_colour_are_told_apart_by_their_size():
    view = game_of().decisions[0].view
    colour = view.state.colours[view.seat][0]
    both, small, large = (f"{colour}-{size}" for size in (1, 2, 4))
    one, other = (
        next(it for it in view.moves() if set(moves.pieces_of(it)) in ({name}, {both, name}))
        for name in (small, large)
    )
    assert f"completed sooner than {colour.title()} Leader." in reason_between(view, one, other)
    assert f"left to win than {colour.title()} Adult." in reason_between(view, other, one)


def test_a_needless_second_card_is_owned_up_to_and_a_promised_refill_comes(game):
    for decision in game.decisions:
        view = decision.view
        if view.state.phase != "action" or not facts.is_unopposed(view):
            continue
        for bet in [it for it in view.moves() if it.verb == "bet" and len(it.spent) == 2][:1]:
            reason = reason_between(view, bet, moves.PASS)
            assert "any one card would win" in reason
            if "Hands fill up" in reason and decision.move.verb == "bet":
                log = game.decisions[-1].view.state.log[len(view.state.log) :]
                ended = next(it for it in log if isinstance(it, events.RoundEnded))
                assert ended.completed


def test_in_the_last_trick_all_ways_of_keeping_out_are_equal():
    view = next(
        it.view
        for it in reversed(game_of().decisions)
        if it.view.state.phase == "action" and any(m.verb == "bet" for m in it.view.moves())
    )
    bet, swap = view.moves()[0], moves.swap(view.hand[0])
    assert not view.state.waiting and ADVISER.are_equal(view, swap, moves.PASS)
    assert not ADVISER.are_equal(view, bet, moves.PASS)
    early = next(it.view for it in game_of().decisions if it.view.state.phase == "action")
    assert not ADVISER.are_equal(early, moves.swap(early.hand[0]), moves.PASS)


def test_a_hint_is_legal_steady_and_has_a_reason():
    game = game_of()
    view = next(it.view for it in game.decisions if it.move.verb == "bet")
    hint = hints.hint(view, game.names)
    view.check(hint.move)
    assert hint.reason and hint == hints.hint(view, game.names)


def test_a_bot_that_plays_at_random_gives_no_hint(monkeypatch):
    monkeypatch.setattr("bulbous_p2p.games.bulbous.bots.BOTS", {})
    assert hints.hint(game_of().decisions[0].view, game_of().names) is None


def test_advice_to_keep_out_does_not_praise_the_trick(game):
    rich = 0
    for view in (it.view for it in game.decisions if it.move.verb == "bet"):
        gains = facts.points_from_trick(view.state, view.seat)
        bet = next(it for it in view.moves() if it.verb == "bet")
        if gains[view.seat] == max(gains) > 1:
            rich += 1
            assert "Winning it" not in reason_between(view, moves.PASS, bet)
    assert rich
