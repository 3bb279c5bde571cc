"""Describes each decision, and each of its options, as the numbers that the network reads.

Nothing names a colour or a seat, so what is learnt of one holds for all. The weights fit these
numbers in this order. Those of `strong` never change, and read only as many columns as they
were trained on, so add a new number at the end of its row.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bulbous_p2p.games.bulbous.bots.counting import SEATS
from bulbous_p2p.games.bulbous.bots.odds import HOLDS, JOKER_OF, SIZE, SUIT, WORTH, Odds, holdings
from bulbous_p2p.games.bulbous.bots.options import CREATURE_SHIFT, VERB_SHIFT, VERBS
from bulbous_p2p.games.bulbous.bots.position import PHASES, PLENTY, Array, Decision, Position
from bulbous_p2p.games.bulbous.pieces import COLOURS, CREATURES, SIZES, SYMBOL
from bulbous_p2p.games.bulbous.scoring import COLOUR_BONUS, SHARED_MAJORITY, SOLE_MAJORITY

SLOTS = np.array([creature.slots for creature in CREATURES.values()], np.float32)
COLOUR_OF = np.array([COLOURS.index(creature.colour) for creature in CREATURES.values()])
_CIRCLE = np.array([SYMBOL[creature.colour] == "circle" for creature in CREATURES.values()])
ALIKE = [(kind[:, None] == kind).astype(np.float32) for kind in (COLOUR_OF, _CIRCLE, SLOTS)]
_FACES = WORTH[1 << np.arange(SUIT)].astype(np.float32)
FACE_SUM = HOLDS @ _FACES
_PLACES = 4


class Features(NamedTuple):
    tables: Array
    """One row for each decision."""
    options: Array
    """One row for each option, a decision's options together."""
    sizes: Array
    """How many options each decision has."""


def features(decisions: Sequence[Decision]) -> Features:
    scene = _Scene(Position(decisions))
    return Features(scene.tables(), scene.options(), scene.at.sizes)


def columns(*columns: Array) -> Array:
    """Arrays of one shape, as a new last axis."""
    stacked = np.array(columns, np.float32)
    return stacked.transpose(*range(1, stacked.ndim), 0)


class _Scene:
    def __init__(self, at: Position) -> None:
        self.at = at
        self.free = SLOTS - at.bulbs.sum(1)
        # The contested creature, then those that wait, then the rest; the fuller ones first.
        rank = 8 * (4 * at.target + 2 * at.waiting + at.centre * (self.free > 0)) + at.centre * (
            5 - self.free
        )
        self.order = np.argsort(-rank, axis=1, kind="stable")[:, :_PLACES]
        self.colour = COLOUR_OF[self.order[:, 0]]
        self.odds = Odds(at, self.colour)
        self.suits = holdings(at.hand_bits)
        self.power = self.odds.power[at.rows, np.arange(len(COLOURS)), WORTH[self.suits]]

        control = (self.free[:, None] == 0) & (at.bulbs == at.bulbs.max(1, keepdims=True))
        controlled = control.reshape(-1, len(CREATURES)).astype(np.float32)
        # By seat and creature: whether it has none yet of that colour, symbol or size.
        self.lacks = [(controlled @ alike == 0).reshape(control.shape) for alike in ALIKE]
        out_of_play = (at.players == 3)[:, None]
        self.colours_lacked = self.lacks[0].sum(2) / len(SIZES) - out_of_play
        self.symbols_lacked = self.lacks[1].sum(2) / (2 * len(SIZES))
        self.sizes_lacked = self.lacks[2].sum(2) / len(COLOURS)

    def _creatures(self, rows: Array, which: Array) -> Array:
        """A row for each creature named, in the decision named beside it."""
        at, odds, colour = self.at, self.odds, COLOUR_OF[which]
        free, bulbs, suit = (
            self.free[rows, which],
            at.bulbs[rows, :, which],
            self.suits[rows, colour],
        )
        # What control of it brings each seat: a bonus, or a step towards one.
        stakes = at.present[rows] * sum(
            lacks[rows, :, which] * points / np.maximum(lacked[rows], 1) ** 2 / 5
            for lacks, lacked, points in zip(
                self.lacks,
                (self.colours_lacked, self.symbols_lacked, self.sizes_lacked),
                (COLOUR_BONUS, at.symbol_bonus[rows, None], at.size_bonus[rows, None]),
                strict=True,
            )
        )
        prizes = self._prizes(rows, bulbs, stakes) * ((free > 0) / np.maximum(free, 1))[:, None]
        lead = bulbs[:, 0] - bulbs[:, 1:].max(1)
        own = columns(
            SLOTS[which] / 2,
            free == 0,
            free == 1,
            free == 2,
            free / 2,
            at.waiting[rows, which],
            lead / 2,
            lead >= 0,
            (free == 1) & (lead >= 0),
            (free == 1) & (lead >= -1),
            lead + free < 0,
            lead > free,
            at.teams[rows] * (prizes[:, 0] - prizes[:, 2]),
            SIZE[suit] / 2,
            WORTH[suit] / 20,
            HOLDS[suit, -1],
            at.hand[rows, JOKER_OF[colour]],
            self.power[rows, colour],
            (at.centre @ ALIKE[0])[rows, which] - 1,
            odds.pile[:, :-2].reshape(-1, len(COLOURS), SUIT).sum(2)[rows, colour] / 2,
        )
        return np.hstack([own, bulbs / 2, stakes, prizes], dtype=np.float32)

    def _prizes(self, rows: Array, bulbs: Array, stakes: Array) -> Array:
        """For each seat: what the decider's side nets if that seat's next bulb is the last."""
        at = self.at
        after = bulbs.T[:, None] + np.eye(SEATS, dtype=np.float32)[..., None]
        control = after == after.max(0)
        majority = np.where(control.sum(0) == 1, SOLE_MAJORITY, SHARED_MAJORITY) / 5
        rival_sides = np.where(at.teams, 1, at.players - 1)[:, None]
        ours = np.where(at.rival, -1 / rival_sides, at.present)[rows]
        net = (control * (majority + stakes.T[:, None]) * ours.T[:, None]).sum(0).T
        return np.where(at.present[rows], net, 0)

    def _supply(self, rows: Array, which: Array) -> Array:
        """As `_creatures`: whose it is, what follows it, and who has the bulbs to complete it."""
        at, colour, free = self.at, COLOUR_OF[which], self.free[rows, which]
        owner = at.owners[rows, colour]
        reserve = at.reserve[rows, owner]
        followers = at.in_reserve.reshape(-1, len(COLOURS), len(SIZES))[rows, colour]
        left = at.bulbs_left[rows]
        rivals = at.rival[rows, 1:]
        return columns(
            owner == 0,
            at.rival[rows, owner],
            reserve / 4,
            reserve == 1,
            (owner == 0) * (6 - reserve) / 4,
            *followers.T,
            left[:, 0] < free,
            left[:, 0] == free,
            (left[:, 1:] * rivals).max(1) < free,
            (self.odds.suits[rows, :, colour] @ _FACES * rivals).max(1) / 12,
            (self.odds.jokers[rows, :, colour] * rivals).sum(1),
        )

    def _ways_to_end(self) -> Array:
        """For each seat: the slots that stand before its last creature, and its bulbs for them."""
        at = self.at
        by_colour = (-1, len(COLOURS), len(SIZES))
        reserve = (at.in_reserve * SLOTS).reshape(by_colour)
        active = (at.centre * self.free).reshape(by_colour).sum(2)
        slots = (reserve.sum(2) - reserve.max(2) + active) * reserve.any(2)
        ahead = (slots[:, None] * (at.owners[:, None] == np.arange(SEATS)[:, None])).sum(2)
        spare = np.clip(at.bulbs_left - ahead, -4, 4) * at.declared[:, None]
        ways = columns(ahead / 8, spare / 3, at.bulbs_left <= 2)
        return np.where(at.present[..., None], ways, 0)

    def tables(self) -> Array:
        at, odds, rows = self.at, self.odds, self.at.rows[:, 0]
        centre = self._creatures(rows.repeat(_PLACES), self.order.ravel())
        centre *= at.centre[at.rows, self.order].reshape(-1, 1)
        turns = at.habits[..., :3].sum(2) + 2
        suit = odds.suits[rows, :, self.colour]
        seats = at.present[..., None] * columns(
            (at.total - at.total[:, :1]) / 8,
            at.held / 4,
            at.bet / 2,
            at.bet > 0,
            at.tied,
            at.to_act,
            at.governor[:, None] == np.arange(SEATS),
            at.reserve / 4,
            at.reserve == 1,
            1 - at.bulbs_left / PLENTY,
            at.bulbs_left == 0,
            self.colours_lacked / 2,
            self.symbols_lacked / 2,
            self.sizes_lacked / 2 * (at.size_bonus[:, None] > 0),
            at.habits[..., 0] / turns * 2,
            at.habits[..., 2] / turns * 2,
            (at.habits[..., 3] + 2) / (at.habits[..., 0] + 1) - 1.5,
        )
        others = columns(suit @ _FACES / 12, suit[..., -1], odds.jokers[rows, :, self.colour])
        ours = (at.total * ~at.rival).sum(1)
        theirs = at.total * at.rival
        lead = ours - np.where(at.teams, theirs.sum(1), theirs.max(1))
        table = columns(
            *(at.phase == phase for phase in range(len(PHASES))),
            at.players == 2,
            at.players == 3,
            at.teams,
            at.declared,
            at.last_round,
            np.minimum(at.round, 15) / 5,
            np.minimum(at.pile, 16) / 8,
            at.waiting.sum(1) / 2,
            (at.centre * (self.free == 0)).any(1),  # a refill is certain
            (at.waiting * (self.free == 1)).any(1),
            (at.centre * self.free).sum(1) / 6,
            at.held[:, 0] >= at.limit,
            at.hand[:, -2:].sum(1),
            odds.pile[:, -2:].sum(1) / (at.pile + 1) * 4,
            odds.pile[:, :-2] @ np.tile(_FACES, len(COLOURS)) / (at.pile + 1) / 5,
            WORTH[self.suits].sum(1) / 40,
            self.power.sum(1),
            lead / 8,
            np.tanh(lead / 4) * at.last_round,
            (at.bet * at.rival).max(1) / 2,
            (at.to_act & at.rival).sum(1) / 2,
            2 * odds.partner_wins,
        )
        supply = self._supply(rows.repeat(_PLACES), self.order.ravel())
        supply *= at.centre[at.rows, self.order].reshape(-1, 1)
        parts = (centre, seats, others, table, supply, self._ways_to_end())
        return np.hstack([part.reshape(len(rows), -1) for part in parts], dtype=np.float32)

    def options(self) -> Array:
        at, odds = self.at, self.odds
        rows = at.rows[:, 0].repeat(at.sizes)
        each, verb, colour = np.arange(len(rows)), at.codes >> VERB_SHIFT, self.colour[rows]
        spent = holdings(at.codes)
        joker = at.codes >> SUIT * len(COLOURS) & 3 > 0
        bets = verb == VERBS.index("bet")
        worth = WORTH[spent[each, colour]]

        beats = np.where(joker[:, None], 1, odds.beats[rows, :, worth]) * bets[:, None]
        levels = np.where(joker[:, None], 1, odds.beats[rows, :, worth + 1])
        rival = at.rival[rows, 1:]
        wins = bets * np.where(rival, beats, 1).prod(1)
        robs = bets * np.where(joker, odds.partner_wins[rows], odds.robs[rows, worth])

        kept = self.suits[rows] & ~spent
        power = odds.power[rows[:, None], np.arange(len(COLOURS)), WORTH[kept]]
        lost = self.power[rows] - power
        by_colour = (-1, len(COLOURS), len(SIZES))
        waiting = at.waiting.reshape(by_colour).sum(2)[rows]
        lasting = (at.centre * (self.free > 0)).reshape(by_colour).sum(2)[rows]
        faces = FACE_SUM[spent]
        cards = columns(
            *(verb == index for index in range(len(VERBS))),
            SIZE[spent].sum(1) + joker,
            faces.sum(1) / 8,
            HOLDS[spent, -1].sum(1),
            joker,
            worth / 16,
            WORTH[kept[each, colour]] / 16,
            wins - robs,
            robs,
            bets * odds.partner_wins[rows],
            bets * np.where(rival, levels, 1).prod(1) - wins,
            bets * np.where(rival & (at.bet[rows, 1:] > 0), beats, 1).prod(1),
            *beats.T,
            (WORTH[self.suits[rows]] - WORTH[kept]).sum(1) / 16,
            (faces * waiting).sum(1) / 8,
            (faces * lasting).sum(1) / 8,
            2 * (lost * waiting).sum(1),
            2 * lost.sum(1),
            ((kept == 0) & (spent > 0)).sum(1),
            *(2 * lost[each[:, None], COLOUR_OF[self.order[rows]]].T),
        )
        names = np.flatnonzero(verb >= VERBS.index("target"))
        creatures = at.codes[names] >> CREATURE_SHIFT & 15
        named = self._creatures(rows[names], creatures)
        named = np.hstack([named, self._supply(rows[names], creatures)])
        result = np.zeros((len(rows), cards.shape[1] + named.shape[1]), np.float32)
        result[:, : cards.shape[1]] = cards
        result[names, cards.shape[1] :] = named
        return result
