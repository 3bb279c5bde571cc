"""Makes the weights of Bulbous's value, from games that `strong` plays against itself.

    python -m tools.bulbous.train_value

It learns by temporal differences: each moment is fitted to what the next ones promise. Some games
are played with more noise or by `steady`, so that it also knows the positions of weaker players.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import gc
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

import click
import numpy as np

from bulbous_p2p.bots.registry import Bot, make_bot
from bulbous_p2p.games.bulbous.bots import network, value
from bulbous_p2p.games.bulbous.bots.counting import SEATS
from bulbous_p2p.games.bulbous.bots.value_features import Described, described, facts
from tools.bulbous.arena import Arena, Policy, Table
from tools.bulbous.descent import Adam, Gradients, new_layers, save
from tools.bulbous.measure_variants import RULE_SETS

SHARES = dict(zip(RULE_SETS, (3, 3, 1.5, 1.5, 3, 1.5, 1.5, 1.5), strict=True))
HEATS = (0.5, 0.5, 1, 1, 1.5, 2.5, None)
"""The temperatures of the tables. None stands for `steady`."""
PUBLIC = 0.1
"""The share of the decisions that are also kept as a spectator sees them."""
TRACES = (1, 0.8, 0.7, 0.6, 0.6, 0.6)
"""For each pass over the games, how far ahead a moment's target looks (the lambda of TD)."""
MINIBATCH = 256


class RecordedTable(Table):
    longest = 20

    def __init__(self, policy: network.Weights, rng: Random) -> None:
        [name] = rng.choices(list(SHARES), list(SHARES.values()))
        heat = rng.choice(HEATS)
        player: Policy | Bot = Policy(policy, heat) if heat else make_bot("steady", "bulbous", rng)
        super().__init__(RULE_SETS[name], [player] * RULE_SETS[name].players, rng)
        self.open: list[list[int]] = []
        """The moments between tricks, with every hand."""
        self.public: list[tuple[int, list[int]]] = []
        """Moments without the hands, each after the index of the next open one."""

    def before_decision(self) -> None:
        state = self.state
        if self._rng.random() < PUBLIC:
            self.public.append((len(self.open), facts(state, None)))
        first = state.phase == "action" and state.turn == state.governor
        if state.phase in ("activate", "target") or (first and state.rules.book.order_declared):
            self.open.append(facts(state, self.game.hands))

    def ending(self) -> list[list[float]]:
        """Each seat's share of the win, and its total."""
        absent, partners = [0.0] * (SEATS - self.state.players), len(self.state.rules.sides[0])
        shares = [share / partners for share in self.win_shares()]
        return [shares + absent, [*self.state.standing(), *absent]]


class Games(NamedTuple):
    moments: np.ndarray
    """The `facts` of every open moment, and then of every public one."""
    follows: np.ndarray
    """For each, the open moment that it leads to. An index past those means an ending."""
    depths: np.ndarray
    """For each open moment, how many more its game has."""
    endings: np.ndarray


def play(policy: network.Weights, games: int, seed: int) -> Games:
    rng = Random(f"value {seed}")
    arena = Arena((RecordedTable(policy, rng) for _ in range(games)), 384, seed)
    open_, public, endings = [], [], []
    follows: list[int] = []
    precedes: list[int] = []
    depths: list[int] = []
    for table in arena.play_all():
        # An ending has a negative number until the open moments have been counted.
        line = [*range(len(follows), len(follows) + len(table.open)), ~len(endings)]
        follows += line[1:]
        precedes += [line[index] for index, _ in table.public]
        depths += reversed(range(len(table.open)))
        open_.append(np.array(table.open))
        public += [np.array([moment]) for _, moment in table.public]
        endings.append(table.ending())
    leads = np.array(follows + precedes)
    leads = np.where(leads < 0, len(follows) + ~leads, leads)
    return Games(np.vstack(open_ + public), leads, np.array(depths), np.array(endings, np.float32))


def described_once(moments: np.ndarray) -> Described:
    """This takes about a gigabyte, and makes each pass three times as fast."""
    whole = [np.empty((len(moments), *it.shape[1:]), it.dtype) for it in described(moments[:1])]
    for first in range(0, len(moments), MINIBATCH):
        rows = slice(first, first + MINIBATCH)
        for array, part in zip(whole, described(moments[rows]), strict=True):
            array[rows] = part
    return Described(*whole)


def some(seen: Described, rows: np.ndarray | slice) -> Described:
    return Described(*(array[rows] for array in seen))


def targets(games: Games, seen: Described, weights: network.Weights, trace: float) -> np.ndarray:
    """For each moment: a mean of what the later ones promise, with the nearer counting more."""
    count = len(games.depths)
    promised = np.concatenate([np.zeros((count, 2, SEATS), np.float32), games.endings])
    for first in range(0, count if trace < 1 else 0, MINIBATCH):
        rows = slice(first, min(first + MINIBATCH, count))
        layers = value.forward(weights, some(seen, rows))
        promised[rows] = np.stack([layers.shares, layers.points], axis=1)
    for depth in range(games.depths.max() + 1):
        these = np.flatnonzero(games.depths == depth)
        promised[these] += trace * (promised[games.follows[these]] - promised[these])
    found: np.ndarray = promised[games.follows]
    return found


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


def fit(games: Games, seed: int) -> network.Weights:
    rng = np.random.default_rng(seed)
    seen = described_once(games.moments)
    shapes = {
        "creature": (seen.creatures.shape[-1], 40, 0.7),
        "seat": (40 + seen.seats.shape[-1], 80, 1.0),
        "summary": (80, 40, 1.0),
        "outlook": (40, 3, 0.1),
    }
    # With no bias, an empty place adds nothing.
    weights = {k: v for k, v in new_layers(shapes, rng).items() if k != "creature_bias"}
    adam = Adam(weights)
    for done, trace in enumerate(TRACES):
        aims = targets(games, seen, weights, trace)
        batches = np.array_split(rng.permutation(len(aims)), len(aims) // MINIBATCH)
        for step, rows in enumerate(batches):
            left = 1 - (done + step / len(batches)) / len(TRACES)
            found = gradients(weights, some(seen, rows), aims[rows])
            adam.climb(found, dict.fromkeys(weights, 0.00002 + 0.003 * left**2))
        print(f"pass {done + 1}, {time.process_time():.0f} s", flush=True)
    return weights


@click.command(help=__doc__)
@click.option("--games", default=7000, show_default=True, type=click.IntRange(10))
@click.option("--seed", default=1)
@click.option(
    "--out",
    default=Path(network.__file__).with_name("value.npz"),
    type=click.Path(dir_okay=False, path_type=Path),
    help="By default, the weights that the package ships.",
)
def main(games: int, seed: int, out: Path) -> None:
    gc.set_threshold(100_000)
    save(fit(play(network.trained("strong"), games, seed), seed), out)


if __name__ == "__main__":
    main()
