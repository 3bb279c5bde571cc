"""Fits the value to the games of a training run, as they are played.

It learns by temporal differences: each moment is fitted to what the next ones promised.
"""

from collections.abc import Sequence
from random import Random

import numpy as np

from bulbous_p2p.bots.registry import Bot
from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.games.bulbous.bots import network, value
from bulbous_p2p.games.bulbous.bots.counting import SEATS
from bulbous_p2p.games.bulbous.bots.value_features import Described, described, facts
from tools.bulbous.arena import Policy, Table
from tools.bulbous.descent import Adam, Gradients, new_layers

PUBLIC = 0.06
"""The share of the decisions that are also kept as a spectator sees them."""
MEMORY = 60_000
"""It learns from this many of the latest moments."""
REPEATS = 2.5
"""How often it meets each, on average."""
MINIBATCH = 256


class RecordedTable(Table):
    def __init__(self, setup: Setup, players: Sequence[Policy | Bot], rng: Random) -> None:
        super().__init__(setup, players, rng)
        self.open: list[list[int]] = []
        """The moments between tricks, with every hand."""
        self.public: list[tuple[int, list[int]]] = []
        """Moments without the hands, each after the index of the next open one."""
        self.promised: list[np.ndarray] = []
        """At each open moment that has been judged: each seat's share of the win, and its total."""

    def before_decision(self) -> None:
        state = self.state
        if self._rng.random() < PUBLIC:
            self.public.append((len(self.open), facts(state, None)))
        first = state.phase == "action" and state.turn == state.governor
        if state.phase in ("activate", "target") or (first and state.rules.book.order_declared):
            self.open.append(facts(state, self.game.hands))

    def ending(self) -> np.ndarray:
        """In the form of `promised`."""
        absent, partners = [0.0] * (SEATS - self.state.players), len(self.state.rules.sides[0])
        shares = [share / partners for share in self.win_shares()]
        return np.array([shares + absent, [*self.state.standing(), *absent]], np.float32)


class ValueLearner:
    def __init__(self, example: RecordedTable, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        seen = described(np.array(example.open))
        shapes = {
            "creature": (seen.creatures.shape[-1], 56, 0.7),
            "seat": (56 + seen.seats.shape[-1], 112, 1.0),
            "summary": (112, 56, 1.0),
            "outlook": (56, 3, 0.1),
        }
        self.weights = dict(new_layers(shapes, self._rng))
        del self.weights["creature_bias"]  # so that an empty place adds nothing
        self._adam = Adam(self.weights)
        self._seen = Described(*(np.empty((MEMORY, *it.shape[1:]), it.dtype) for it in seen))
        self._aims = np.empty((MEMORY, 2, SEATS), np.float32)
        self._kept = 0

    def learn(self, ended: Sequence[RecordedTable], trace: float, rate: float) -> None:
        """`trace` is how far ahead a moment's target looks (the lambda of TD)."""
        moments, aims = [], []
        for table in ended:
            ahead = [table.ending()]
            for promised in reversed(table.promised):
                ahead.append(promised + trace * (ahead[-1] - promised))
            ahead.reverse()
            moments += [*table.open, *(moment for _, moment in table.public)]
            aims += [*ahead[1:], *(ahead[index] for index, _ in table.public)]
        for part in _parts(len(moments)):
            rows = (self._kept + np.arange(len(moments))[part]) % MEMORY
            self._aims[rows] = aims[part]
            for kept, new in zip(self._seen, described(np.array(moments[part])), strict=True):
                kept[rows] = new
        self._kept += len(moments)
        for _ in range(round(REPEATS * len(moments) / MINIBATCH)):
            rows = self._rng.integers(min(self._kept, MEMORY), size=MINIBATCH)
            seen = Described(*(array[rows] for array in self._seen))
            found = gradients(self.weights, seen, self._aims[rows])
            self._adam.climb(found, dict.fromkeys(self.weights, rate))


def judge(tables: Sequence[RecordedTable], weights: network.Weights) -> None:
    """Bring each table's `promised` up to date."""
    new = [(table, moment) for table in tables for moment in table.open[len(table.promised) :]]
    for part in _parts(len(new)):
        layers = value.forward(weights, described(np.array([moment for _, moment in new[part]])))
        promised = np.stack([layers.shares, layers.points], axis=1).astype(np.float32)
        for (table, _), row in zip(new[part], promised, strict=True):
            table.promised.append(row)


def _parts(count: int) -> list[slice]:
    return [slice(first, first + MINIBATCH) for first in range(0, count, MINIBATCH)]


def gradients(weights: network.Weights, seen: Described, aims: np.ndarray) -> network.Weights:
    """Of the likelihood of the shares, less the squared error of the points."""
    layers = value.forward(weights, seen)
    players = seen.present.sum(1, keepdims=True, dtype=np.float32)
    to_favour = value.with_partners(aims[:, 0] - layers.shares, seen.teams)
    to_points = (aims[:, 1] - layers.points) / value.POINTS
    to_keenness = (to_favour * layers.sharpness * layers.points).sum(1, keepdims=True) / players
    to_outputs = np.stack(np.broadcast_arrays(to_points, to_keenness, to_favour), axis=2)
    to_outputs *= seen.present[..., None] / np.float32(len(aims))

    found = Gradients(weights)
    to_summary = found.back("outlook", layers.summary, to_outputs.reshape(-1, 3))
    to_pooled = found.back("seat", layers.pooled, found.back("summary", layers.seat, to_summary))
    to_creature = to_pooled[:, : layers.creature.shape[1]].repeat(seen.creatures.shape[2], axis=0)
    to_creature *= layers.creature > 0
    found.note("creature", seen.creatures.reshape(len(to_creature), -1), to_creature)
    return found.by_name
