"""Describes a moment of a game, for each seat, as the numbers that the value reads.

The weights fit these numbers in this order: after any change here, train them again.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bulbous_p2p.engine.contract import Card, Setup
from bulbous_p2p.games.bulbous import scoring
from bulbous_p2p.games.bulbous.bots.counting import CREATURE_INDEX, SEATS
from bulbous_p2p.games.bulbous.bots.features import ALIKE, COLOUR_OF, FACE_SUM, SLOTS, columns
from bulbous_p2p.games.bulbous.bots.odds import HOLDS, JOKER_OF, SIZE, WORTH, holdings
from bulbous_p2p.games.bulbous.bots.position import (
    PLENTY,
    Array,
    bits,
    card_bits,
    creature_bits,
    owners,
)
from bulbous_p2p.games.bulbous.pieces import COLOURS, CREATURES, SIZES, Creature
from bulbous_p2p.games.bulbous.ruleset import Seating, rule_set
from bulbous_p2p.games.bulbous.state import Bulbous

Hands = Sequence[Sequence[Card]]
Bulbs = tuple[tuple[Creature, tuple[int, ...]], ...]

_PLACES = 4
_SEAT = np.arange(SEATS)
_PARTNER = (_SEAT + 2) % SEATS
_OTHERS = (_SEAT[:, None] + np.arange(1, SEATS)) % SEATS
_OPPOSITE = np.arange(1, SEATS) == 2
_JOKERS_WORTH = 45


class Described(NamedTuple):
    """The first two axes of each array run over the moments and the seats."""

    creatures: Array
    """A row for each place in the centre. That of an empty place holds zeros."""
    seats: Array
    totals: Array
    present: Array
    teams: Array


def facts(state: Bulbous, hands: Hands | None) -> list[int]:
    """All that `described` needs of a moment, which is little enough to keep for training."""
    book, absent = state.rules.book, [0] * (SEATS - state.players)
    acted = (state.turn - state.governor) % state.players
    return [
        state.players,
        len(state.rules.sides) < state.players,
        hands is not None,
        book.order_declared,
        book.symbol_bonus,
        book.size_bonus,
        state.rules.hand_limit,
        state.round,
        state.last_round,
        state.pile,
        state.governor,
        state.players if state.revealed else acted * (state.target is not None),
        creature_bits(tuple(state.centre)),
        creature_bits(tuple(state.waiting)),
        creature_bits((state.target,)) if state.target else 0,
        sum(map(creature_bits, state.reserves)),
        *owners(state.colours),
        *state.hand_sizes,
        *absent,
        *[state.bets.get(seat, 0) for seat in range(SEATS)],
        *(map(card_bits, hands) if hands else [0] * state.players),
        *absent,
        *_board(state.setup, state.colours, tuple(state.bulbs.items())),
    ]


@lru_cache(maxsize=1024)
def _board(setup: Setup, colours: Seating, bulbs: Bulbs) -> list[int]:
    """Each seat's total, and then its bulbs, with three bits for each creature."""
    numbers = [0] * 2 * SEATS
    complete = tuple(it for it in bulbs if len(it[1]) == it[0].slots)
    numbers[: setup.players] = _bonuses(setup, colours, complete)
    for creature, seats in bulbs:
        for seat in seats:
            numbers[seat] += 1
            numbers[SEATS + seat] += 1 << 3 * CREATURE_INDEX[creature.name]
    return numbers


@lru_cache(maxsize=1024)
def _bonuses(setup: Setup, colours: Seating, complete: Bulbs) -> list[int]:
    """Most tricks complete no creature, and so leave these as they were."""
    if not complete:
        return [0] * setup.players
    return [it.total - it.bulbs for it in scoring.scores(rule_set(setup), colours, dict(complete))]


def described(table: Array) -> Described:
    """From a row of `facts` for each moment."""
    scene = _Scene(table)
    return Described(scene.creatures(), scene.seats(), scene.total, scene.present, scene.teams)


class _Scene:
    def __init__(self, table: Array) -> None:
        single = table[:, :12].T[..., None].astype(np.float32)
        self.players, self.teams, self.known, self.declared, symbol_bonus, size_bonus = single[:6]
        self.limit, self.round, self.last_round, self.pile, governor, acted = single[6:]
        self.centre, self.waiting, self.target, reserve = bits(table[:, 12:16].T, len(CREATURES))
        self.owners, held, bet, hands, total, bulbs = np.split(table[:, 16:], 6, axis=1)
        self.held, self.bet, self.total = np.array([held, bet, total], np.float32)
        self.bulbs = (bulbs[..., None] >> 3 * np.arange(len(CREATURES)) & 7).astype(np.float32)
        self.rows = np.arange(len(table))[:, None]

        self.present = self.players > _SEAT
        self.rivals = self.present[:, _OTHERS] & ~((self.teams > 0)[..., None] & _OPPOSITE)
        self.place = (_SEAT - governor) % self.players
        self.acted = self.place < acted
        self.free = SLOTS - self.bulbs.sum(1)
        self.left = PLENTY - self.declared * self.bulbs.sum(2)

        self.suits = holdings(hands.ravel()).reshape(*hands.shape, -1)
        self.jokers = (hands[..., None] >> JOKER_OF & 1).astype(np.float32)

        by_colour = (-1, len(COLOURS), len(SIZES))
        reserved = (reserve * SLOTS).reshape(by_colour)
        active = (self.centre * self.free).reshape(by_colour).sum(2)
        self.to_fill = reserved.sum(2) + active
        owned = self.owners[:, None] == _SEAT[:, None]
        self.reserve = (owned * (reserved > 0).sum(2)[:, None]).sum(2)
        # The slots that stand before a seat's last creature, if it keeps its largest for last.
        ahead = (self.to_fill - reserved.max(2)) * reserved.any(2)
        self.ahead = np.where(self.present, (owned * ahead[:, None]).sum(2), 20)

        control = (self.free[:, None] == 0) & (self.bulbs == self.bulbs.max(1, keepdims=True))
        controlled = control.reshape(-1, len(CREATURES)).astype(np.float32)
        lacks = [(controlled @ alike == 0).reshape(control.shape) for alike in ALIKE]
        self.lacked = [
            lacks[0].sum(2) / 4 - (self.players == 3),
            lacks[1].sum(2) / 8 * (symbol_bonus > 0),
            lacks[2].sum(2) / 4 * (size_bonus > 0),
        ]
        # By seat and creature: what control of it brings, as a bonus or a step towards one.
        steps = [
            lack * (points / np.maximum(lacked, 1) ** 2 / 5).astype(np.float32)[..., None]
            for lack, lacked, points in zip(
                lacks, self.lacked, (scoring.COLOUR_BONUS, symbol_bonus, size_bonus), strict=True
            )
        ]
        self.stakes = np.sum(steps, axis=0)
        self.hopes = (self.stakes * reserve[:, None]).sum(2)

    def _best_rival(self, values: Array) -> Array:
        """For each seat, the highest among its rivals. No value may be negative."""
        rivals = self.rivals.reshape(*self.rivals.shape, *[1] * (values.ndim - 2))
        first, second, third = (values[:, _OTHERS[:, n]] * rivals[:, :, n] for n in range(3))
        best: Array = np.maximum(np.maximum(first, second), third)
        return best

    def creatures(self) -> Array:
        rows = self.rows
        which = np.argsort(-self.centre, axis=1, kind="stable")[:, :_PLACES]
        colour = COLOUR_OF[which]

        def by_seat(values: Array, index: Array) -> Array:
            return values[rows, :, index].transpose(0, 2, 1)

        free, target = self.free[rows, which][:, None], self.target[rows, which][:, None]
        bulbs, stakes = by_seat(self.bulbs, which), by_seat(self.stakes, which)
        suit, joker = by_seat(self.suits, colour), by_seat(self.jokers, colour)
        teams, owner = self.teams[..., None], self.owners[rows, colour]
        lead = bulbs - np.maximum(self._best_rival(bulbs), teams * bulbs[:, _PARTNER])
        might = np.maximum(WORTH[suit], _JOKERS_WORTH * joker).astype(np.float32)
        edge = might - self._best_rival(might)
        bet = self.bet[..., None] * target
        open_ = free > 0
        row = columns(
            *np.broadcast_arrays(
                1,
                *(free == count for count in range(4)),
                SLOTS[which][:, None] / 3,
                self.waiting[rows, which][:, None] + target,
                target,
                (self.centre * (self.free > 0) @ ALIKE[0])[rows, which][:, None] - 1,
                owner[:, None] == _SEAT[:, None],
                (self.reserve[rows, owner] == 1)[:, None],
                self.last_round[..., None],
                self.players[..., None] - 3,
                teams,
                self.left[..., None] < free,
                self.left[..., None] == 0,
                self._best_rival(self.left)[..., None] == 0,
                bulbs * open_ / 2,
                lead * open_ / 2,
                (free == 1) & (lead >= 0),
                (free == 1) & (lead >= -1),
                open_ & (lead + free < 0),
                open_ & (lead >= free),
                stakes * open_,
                self._best_rival(stakes) * open_,
                WORTH[suit] / 20,
                SIZE[suit] / 2,
                joker,
                np.tanh(edge / 8),
                edge > 0,
                teams * (edge[:, _PARTNER] > 0),
                bet / 2,
                self._best_rival(bet) / 2,
                self.acted[..., None] * target,
                self.known[..., None],
            )
        )
        shown: Array = row * self.centre[rows, which][:, None, :, None]
        return shown

    def seats(self) -> Array:
        side = self.total + self.teams * self.total[:, _PARTNER]
        lead = side - self._best_rival(side)
        faces, lasting = FACE_SUM[self.suits], np.minimum(self.to_fill, 5)[:, None] / 5
        refill = (self.centre * (self.free == 0)).any(1, keepdims=True)
        hand = [
            self.held / 4,
            faces.sum(2) / 20,
            (faces * lasting).sum(2) / 20,
            np.sqrt(WORTH[self.suits]).sum(2) / 6,
            WORTH[self.suits].max(2) / 25,
            HOLDS[self.suits, -1].sum(2),
            self.jokers.sum(2) / 2,
            (self.jokers * lasting).sum(2) / 2,
            (self.limit - self.held) * refill / 3,
        ]
        means = [(it * self.present).sum(1, keepdims=True) / self.players for it in hand]
        soonest, next_soonest = np.sort(self.ahead, axis=1).T[:2, :, None]
        return columns(
            *np.broadcast_arrays(
                self.players == 2,
                self.players == 3,
                self.teams,
                self.known,
                self.declared,
                self.last_round,
                np.minimum(self.round, 15) / 6,
                np.minimum(self.pile, 16) / 12,
                refill,
                (self.waiting + self.target).sum(1, keepdims=True) / 2,
                self.to_fill.sum(1, keepdims=True) / 20,
                soonest / 4,
                soonest == 0,
                np.minimum(next_soonest, 12) / 5,
                self.ahead / 6,
                self.place == 0,
                self.place == 1,
                self.place == self.players - 1,
                lead / 10,
                np.tanh(lead / 4),
                1 - self.left / PLENTY,
                np.minimum(self.left, 4) / 2 - 2,
                1 - self._best_rival(self.left) / PLENTY,
                *(lacked == count for lacked in self.lacked for count in (1, 2, 3)),
                self.hopes / 2,
                *(own - mean for own, mean in zip(hand, means, strict=True)),
                *(mean / 2 for mean in means),
            )
        )
