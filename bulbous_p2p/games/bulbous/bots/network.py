"""A small neural network that gives each option of a decision a score."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

import numpy as np

from bulbous_p2p.games.bulbous.bots.features import Features, features
from bulbous_p2p.games.bulbous.bots.options import Option
from bulbous_p2p.games.bulbous.bots.position import Array, Decision

Weights = Mapping[str, Array]
"""A matrix under each layer's name, and its bias under the name and `_bias`."""

FORMAT = 1


class Layers(NamedTuple):
    """What each layer gave. Play needs only the scores; training needs them all."""

    table: Array
    situation: Array
    option: Array
    merit: Array
    scores: Array


def forward(weights: Weights, seen: Features) -> Layers:
    def layer(name: str, inputs: Array) -> Array:
        outputs: Array = inputs[:, : len(weights[name])] @ weights[name]
        outputs += weights[f"{name}_bias"]
        return outputs

    def rectified(values: Array) -> Array:
        return np.maximum(values, 0, out=values)

    table = rectified(layer("table", seen.tables))
    situation = rectified(layer("situation", table))
    option = layer("context", situation).repeat(seen.sizes, axis=0)
    option += seen.options[:, : len(weights["option"])] @ weights["option"]
    merit = rectified(layer("merit", rectified(option)))
    return Layers(table, situation, option, merit, (merit @ weights["score"])[:, 0])


def ranked(
    weights: Weights, decisions: Sequence[Decision], noise: Array | float = 0
) -> list[list[Option]]:
    """Each decision's options, the best first. `noise` is added to their scores."""
    seen = features(decisions)
    scores = forward(weights, seen).scores + noise
    order = iter(np.lexsort((-scores, np.arange(len(decisions)).repeat(seen.sizes))).tolist())
    every = [option for decision in decisions for option in decision.options]
    return [[every[next(order)] for _ in decision.options] for decision in decisions]


@cache
def trained(name: str) -> Weights:
    """The weights that the package ships: `strong`, `master` or `value`. See docs/bots.md."""
    return load(files(__package__) / f"{name}.npz")


def load(path: Traversable) -> Weights:
    with path.open("rb") as file, np.load(file) as stored:
        assert stored["format"] == FORMAT
        return {name: stored[name].astype(np.float32) for name in stored if name != "format"}
