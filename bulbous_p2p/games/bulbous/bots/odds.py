"""The chance that a bet of each worth beats each other seat.

A colour has eight cards, so a holding in it is one of 256, and all of them can be weighed.
"""

import numpy as np

from bulbous_p2p.games.bulbous.bots.counting import CARD_INDEX
from bulbous_p2p.games.bulbous.bots.position import Array, Position, bits
from bulbous_p2p.games.bulbous.pieces import COLOURS, DECK, JOKER, SYMBOL, worth

SUIT = 8
HOLDS = bits(np.arange(2**SUIT), SUIT)
SIZE = HOLDS.sum(1)
WORTH = np.array([worth([DECK[i] for i in np.flatnonzero(holding)]) for holding in HOLDS])
JOKER_OF = np.array([CARD_INDEX[JOKER[SYMBOL[colour]]] for colour in COLOURS])

_HOLDS_AND_LACKS = np.hstack([HOLDS, 1 - HOLDS]).T
_BELOW = (WORTH[:, None] < np.arange(WORTH.max() + 2)).astype(np.float32)


def holdings(cards: Array) -> Array:
    """Cards given as bits, as their holding in each colour."""
    held: Array = (cards[:, None] >> SUIT * np.arange(len(COLOURS))) & (2**SUIT - 1)
    return held


class Odds:
    def __init__(self, position: Position, colour: Array) -> None:
        """`colour` is that of each decision's contested creature."""
        rows = position.rows[:, 0]
        chance = _chances(position)
        self.pile = chance[:, -1]
        self.suits = chance[:, :-1, : SUIT * len(COLOURS)].reshape(
            len(rows), -1, len(COLOURS), SUIT
        )
        """By other seat, colour and card: the chance that the seat has it."""
        self.jokers = chance[:, :-1, JOKER_OF]

        present = position.present[:, 1:]
        all_in = np.zeros((*self.jokers.shape, _BELOW.shape[1]), np.float32)
        all_in[present] = (_likely(self.suits[present]) @ _BELOW).reshape(-1, *all_in.shape[2:])
        all_in *= 1 - self.jokers[..., None]
        self.power = np.where(position.rival[:, 1:, None, None], all_in, 1).prod(1)
        """By colour and worth: the chance to beat every rival, if each bets all that it has."""

        betting = position.bet[:, 1:] > 0
        bet = position.bet[:, 1:][betting][:, None]
        down = _likely(self.suits[rows, :, colour][betting])
        joker = self.jokers[rows, :, colour][betting][:, None]
        # A Joker is taken to be bet alone.
        lone_joker = (bet == 1) * joker * down[..., :1]
        down = down * (bet == SIZE) * (1 - joker * (bet == 1))
        down /= down.sum(1, keepdims=True) + lone_joker + 1e-30
        self.beats = np.where(position.to_act[:, 1:, None], all_in[rows, :, colour], 1)
        """By other seat and worth: the chance to beat it in this trick."""
        self.beats[betting] = down @ _BELOW

        field = np.where(position.rival[:, 1:, None], self.beats, 1).prod(1)
        partner = self.beats[:, 1]
        # From worth 1, because at 0 it most likely has no card to bet.
        wins_with = np.diff(partner[:, 1:]) * field[:, 1:-1] * position.teams[:, None]
        self.robs = np.zeros_like(partner)
        self.robs[:, 2:] = wins_with.cumsum(1)
        """By worth: the chance to beat a partner who would have won the trick."""
        self.partner_wins = self.robs[:, -1] + position.teams * (1 - partner[:, -1])


def _likely(suits: Array) -> Array:
    """From the chance of each card of a colour, a row with the chance of each holding."""
    sure = np.clip(suits, 1e-4, 1 - 1e-3).reshape(-1, SUIT)
    likely: Array = np.log(np.hstack([sure, 1 - sure])) @ _HOLDS_AND_LACKS
    return np.exp(likely, out=likely)


def _chances(position: Position) -> Array:
    """Scale the count's weights, so that each card is in one place and each place is full."""
    hidden = position.where.any(1) * (1 - position.hand)
    room = np.column_stack([(position.held + position.bet)[:, 1:], position.pile])[..., None]
    chance: Array = (position.where + 1e-4) * hidden[:, None]
    for _ in range(3):
        chance *= room / (chance.sum(2, keepdims=True) + 1e-9)
        chance /= chance.sum(1, keepdims=True) + 1e-9
    return chance
