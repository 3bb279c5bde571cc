"""Games in which a seat's player left, with a hand that nobody ever saw."""

from dataclasses import replace
from random import Random

import pytest

from bulbous_p2p.audit.reviewing import _move_events
from bulbous_p2p.coach import words
from bulbous_p2p.coach.review import Review
from bulbous_p2p.engine.contract import UNKNOWN, Over
from bulbous_p2p.engine.open_game import NEVER_OPENED, Dealt, Decided, Replaced
from bulbous_p2p.session.retry import Retry
from tests.coach.conftest import game_of
from tests.ui.screen.driving import updates_of
from tools.coach.games import played


def unseen(history, cards):
    """The history, with the last deal of each of these cards hidden."""
    history = list(history)
    for card in cards:
        at = max(n for n, it in enumerate(history) if isinstance(it, Dealt) and card in it.cards)
        history[at] = Dealt(tuple(UNKNOWN if it == card else it for it in history[at].cards))
    return history


@pytest.fixture(scope="module")
def left():
    """Seat 1 leaves with a bet face down, after the pile has been rebuilt."""
    whole = game_of()
    bet = next(
        it
        for it in whole.decisions[60:]
        if (it.view.seat, it.move.verb) == (1, "bet") and it.view.state.governor != 2
    )
    start, hand = whole.history[: bet.count + 1], bet.view.hand
    new = Random(0).sample([*whole.after(bet.count).pile, *hand], len(hand))
    game = played(whole.setup, ["casual"], 1, start=[*start, Replaced({1: tuple(new)})])
    sealed = Decided({1: replace(bet.move, secrets=(NEVER_OPENED,))})
    history = [*unseen(start[:-1], hand), sealed, *game.history[len(start) :]]
    return replace(game, history=history, move_events=_move_events(game.setup, history)), len(start)


def test_the_review_is_of_the_newcomer_and_of_those_who_stayed(left, every_move):
    game, count = left
    review = Review(game)
    review.judge([1, 2])
    assert review.costliest(1) and all(it.decision.count > count for it in review.costliest(1))
    assert review.seats[2].judged > review.seats[1].judged
    assert "Better: " in "".join(words.lines(review, [1, 2]))
    assert game.decisions[10].event is not None


@pytest.mark.parametrize("offset", [-9, 0, 1, 9])
def test_play_goes_on_from_any_moment_with_each_card_in_one_place(left, offset):
    game, count = left
    table = game.playable_from(count + offset, Random(0))
    sealed = [card for seals in table.seals for it in seals.values() for card in it.cards]
    cards = [*table.pile, *table.state.discards, *sealed, *(c for it in table.hands for c in it)]
    assert sorted(cards) == sorted(table.state.deck)
    updates, _moves = updates_of(Retry(game, count + offset, 1, Random(0), "casual"))
    assert isinstance(updates[-1].state.need, Over)
