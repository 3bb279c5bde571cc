"""Gathers what deciding seats know into arrays, turned so that each decider is seat 0.

The first axis of every array runs over the decisions: training weighs hundreds at once.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bulbous_p2p.engine.contract import Card, View
from bulbous_p2p.games.bulbous.bots.counting import CARD_INDEX, CREATURE_INDEX, PILE, SEATS, Count
from bulbous_p2p.games.bulbous.bots.options import Option
from bulbous_p2p.games.bulbous.pieces import COLOURS, CREATURES, DECK, Creature
from bulbous_p2p.games.bulbous.ruleset import Seating
from bulbous_p2p.games.bulbous.state import Bulbous

Array = NDArray[Any]

PHASES = ("action", "discard", "tiebreak", "target", "activate")
PLENTY = 14
"""Stands for the bulbs left, where their supply has no limit."""

_CARD_BIT = {card: 1 << index for card, index in CARD_INDEX.items()}
_CREATURE_BIT = {CREATURES[name]: 1 << index for name, index in CREATURE_INDEX.items()}


class Decision(NamedTuple):
    view: View[Bulbous]
    notes: Count
    options: Sequence[Option]


def bits(numbers: Array, width: int) -> Array:
    return (numbers[..., None] >> np.arange(width) & 1).astype(np.float32)


class Position:
    """Many decisions side by side. A seat that the table lacks holds zeros."""

    def __init__(self, decisions: Sequence[Decision]) -> None:
        facts = np.array([_facts(view) for view, _, _ in decisions]).T
        seat, players, governor, phase, hand, centre, waiting, target = facts[:8]
        self.round, self.last_round, self.pile, self.limit = facts[8:12].astype(np.float32)
        self.teams, self.declared, self.symbol_bonus, self.size_bonus = facts[12:16].astype(
            np.float32
        )
        self.rows = np.arange(len(decisions))[:, None]
        self.players, self.phase, self.hand_bits = players, phase, hand
        self.hand = bits(hand, len(DECK))
        self.centre, self.waiting, self.target, self.in_reserve = bits(
            np.stack([centre, waiting, target, facts[16]]), len(CREATURES)
        )
        self.owners = ((facts[17:] - seat) % players).T
        """By colour: the seat whose creatures have it."""

        places = np.arange(SEATS)
        self.present = places < players[:, None]
        self.partner = (places == 2) & (self.teams[:, None] > 0)
        self.rival = self.present & ~self.partner & (places > 0)
        self.governor = (governor - seat) % players
        turned = np.where(self.present, (seat[:, None] + places) % players[:, None], places)
        # In a trick, the seats from the decider's left up to the Governor have still to act.
        until = np.where(self.governor == 0, players, self.governor)
        self.to_act = (places > 0) & (places < until[:, None]) & (phase[:, None] < 2)

        seats = np.array([_seats(view.state, count) for view, count, _ in decisions], np.float32)
        self.held, self.bet, self.tied, self.total, self.reserve, self.bulbs_left = seats.reshape(
            -1, SEATS, 6
        )[self.rows, turned].transpose(2, 0, 1)
        counts = [count for _, count, _ in decisions]
        self.habits = np.array([count.habits for count in counts])[self.rows, turned]
        self.bulbs = np.array([count.bulbs.T for count in counts])[self.rows, turned]
        others_and_pile = np.column_stack([turned[:, 1:], np.full(len(decisions), PILE)])
        self.where = np.array([count.where for count in counts])[self.rows, others_and_pile]

        self.sizes = np.array([len(options) for _, _, options in decisions])
        self.codes = np.array([option.code for _, _, options in decisions for option in options])


def _facts(view: View[Bulbous]) -> tuple[int, ...]:
    state, book = view.state, view.state.rules.book
    return (
        view.seat,
        state.players,
        state.governor,
        PHASES.index(state.phase),
        card_bits(view.hand),
        sum(map(_CREATURE_BIT.__getitem__, state.centre)),
        sum(map(_CREATURE_BIT.__getitem__, state.waiting)),
        _CREATURE_BIT[state.target] if state.target else 0,
        state.round,
        state.last_round,
        state.pile,
        state.rules.hand_limit,
        len(state.rules.sides) < state.players,
        book.order_declared,
        book.symbol_bonus,
        book.size_bonus,
        sum(map(creature_bits, state.reserves)),
        *owners(state.colours),
    )


def card_bits(cards: Sequence[Card]) -> int:
    return sum(map(_CARD_BIT.__getitem__, cards))


@lru_cache(maxsize=4096)
def creature_bits(creatures: tuple[Creature, ...]) -> int:
    return sum(map(_CREATURE_BIT.__getitem__, creatures))


@cache
def owners(seating: Seating) -> tuple[int, ...]:
    owner = {colour: seat for seat, owned in enumerate(seating) for colour in owned}
    return tuple(owner.get(colour, 0) for colour in COLOURS)


def _seats(state: Bulbous, count: Count) -> list[int]:
    numbers: list[int] = []
    for seat in range(state.players):
        left = state.bulbs_left(seat)
        numbers += (
            state.hand_sizes[seat],
            state.bets.get(seat, 0),
            seat in state.revealed,
            state.placed[seat] + count.bonuses[seat],
            len(state.reserves[seat]),
            PLENTY if left is None else left,
        )
    return numbers + [0] * 6 * (SEATS - state.players)
