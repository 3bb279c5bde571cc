"""Deals the cards that a seat cannot see, as its counting says that they may lie."""

from typing import NamedTuple

import numpy as np

from bulbous_p2p.engine.contract import Card, View
from bulbous_p2p.games.bulbous.bots.counting import CARD_INDEX, PILE, Count
from bulbous_p2p.games.bulbous.pieces import DOUBLES, JOKERS, PLAYABLE
from bulbous_p2p.games.bulbous.state import Bulbous

_KEPT_BACK = 0.4
"""How far a bet shakes the belief that its player has more cards of the colour."""
_SELDOM = 0.15


class Guess(NamedTuple):
    """One way that the hidden cards could lie."""

    hands: list[list[Card]]
    bets: dict[int, tuple[Card, ...]]
    """The cards that are face down, by seat."""
    pile: list[Card]
    luck: dict[Card, float]
    """Each card's place in any later shuffle."""


def guesses(
    view: View[Bulbous], count: Count, number: int, rng: np.random.Generator
) -> list[Guess]:
    """For a seat that must decide. `count` has caught up with the view."""
    state = view.state
    unseen = state.unseen(view)
    others = [seat for seat in range(state.players) if seat != view.seat]
    room = np.array([*(state.hand_sizes[s] + state.bets.get(s, 0) for s in others), state.pile])
    chance = count.where[[*others, PILE]][:, [CARD_INDEX[card] for card in unseen]] + 1e-6
    for _ in range(8):
        chance *= room[:, None] / (chance.sum(1, keepdims=True) + 1e-9)
        chance /= chance.sum(0) + 1e-9

    playable = np.array(
        [bool(state.bets) and c in PLAYABLE[state.contested.colour] for c in unseen]
    )
    free = np.ones((number, len(unseen)), bool)
    rows = np.arange(number)[:, None]

    def draw(weights: np.ndarray, size: int, allowed: np.ndarray) -> list[list[Card]]:
        """Without replacement, by ranking the weights under Gumbel noise."""
        keys = np.log(weights + 1e-12) + rng.gumbel(size=free.shape)
        drawn = np.argsort(np.where(allowed, -keys, np.inf), axis=1)[:, :size]
        free[rows, drawn] = False
        return [[unseen[index] for index in row] for row in drawn.tolist()]

    # The bets come first, so that enough cards of their colour are left for them.
    bets = {}
    for seat, size in state.bets.items():
        # A Joker is mostly bet alone, and a Double mostly with a number.
        odd = DOUBLES if size == 1 else JOKERS
        weights = chance[others.index(seat)] * [_SELDOM if card in odd else 1 for card in unseen]
        bets[seat] = draw(weights, size, free & playable)
    hands = {view.seat: [list(view.hand) for _ in range(number)]}
    for place, seat in enumerate(others):
        odds = chance[place] / (chance[place + 1 :].sum(0) + 1e-9)
        if seat in bets:
            odds[playable] *= _KEPT_BACK
        hands[seat] = draw(odds, state.hand_sizes[seat], free)
    piles = draw(np.ones(len(unseen)), state.pile, free)
    luck = rng.random((number, len(state.deck))).tolist()
    return [
        Guess(
            [hands[seat][deal] for seat in range(state.players)],
            {seat: tuple(cards[deal]) for seat, cards in bets.items()},
            piles[deal],
            dict(zip(state.deck, luck[deal], strict=True)),
        )
        for deal in range(number)
    ]
