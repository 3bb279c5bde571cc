"""Improves the network of `strong` from a batch of its own decisions: PPO with Adam, in numpy."""

from typing import NamedTuple

import numpy as np

from bulbous_p2p.games.bulbous.bots.features import Features
from bulbous_p2p.games.bulbous.bots.network import Layers, forward

EPOCHS = 3
MINIBATCH = 512
CLIP = 0.2
VALUE_WEIGHT = 4.0


class Batch(NamedTuple):
    seen: Features
    picks: np.ndarray
    """Which of its options each decision took."""
    odds: np.ndarray
    """The logarithm of the chance that it had of that."""
    values: np.ndarray
    rows: np.ndarray
    """The decisions whose advantage is known."""
    advantages: np.ndarray


def log_softmax(scores: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Over each decision's run of scores."""
    starts = np.cumsum(sizes) - sizes
    scores = scores - np.maximum.reduceat(scores, starts).repeat(sizes)
    logs: np.ndarray = scores - np.log(np.add.reduceat(np.exp(scores), starts)).repeat(sizes)
    return logs


class Learner:
    """The network, with one more output: the reward that a situation still promises."""

    def __init__(self, example: Features, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        shapes = {
            "table": (example.tables.shape[1], 192),
            "situation": (192, 128),
            "context": (128, 64),
            "option": (example.options.shape[1], 64),
            "merit": (64, 32),
            "score": (32, 1),
            "value": (128, 1),
        }
        self.weights = {}
        for name, (inputs, outputs) in shapes.items():
            spread = {"score": 0.1, "value": 0.1, "context": 0.5, "option": 2}.get(name, 1.2)
            matrix = self._rng.normal(0, spread / inputs**0.5, (inputs, outputs))
            self.weights[name] = matrix.astype(np.float32)
            if name not in ("option", "score"):
                self.weights[f"{name}_bias"] = np.zeros(outputs, np.float32)
        self._mean = {name: np.zeros_like(w) for name, w in self.weights.items()}
        self._square = {name: np.zeros_like(w) for name, w in self.weights.items()}
        self._steps = 0

    def value(self, layers: Layers) -> np.ndarray:
        return (layers.situation @ self.weights["value"] + self.weights["value_bias"])[:, 0]

    def learn(self, batch: Batch, rate: float, curiosity: float) -> None:
        """`curiosity` weighs the entropy bonus, which keeps it trying other options."""
        for _ in range(EPOCHS):
            shuffled = self._rng.permutation(batch.rows)
            for rows in np.array_split(shuffled, len(shuffled) // MINIBATCH):
                self._climb(self.gradients(batch, rows, curiosity), rate)

    def gradients(self, batch: Batch, rows: np.ndarray, curiosity: float) -> dict[str, np.ndarray]:
        """Of the clipped objective, plus the entropy bonus, less the error of the value."""
        sizes = batch.seen.sizes[rows]
        starts = np.cumsum(sizes) - sizes
        offsets = (np.cumsum(batch.seen.sizes) - batch.seen.sizes)[rows] - starts
        options = batch.seen.options[offsets.repeat(sizes) + np.arange(sizes.sum())]
        seen = Features(batch.seen.tables[rows], options, sizes)
        layers = forward(self.weights, seen)

        odds = log_softmax(layers.scores, sizes)
        chances, picked = np.exp(odds), starts + batch.picks[rows]
        advantages = batch.advantages[rows]
        error = batch.values[rows] + advantages - self.value(layers)
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-6)
        ratio = np.exp(odds[picked] - batch.odds[rows])
        pull = advantages * ratio * (np.sign(advantages) * (ratio - 1) < CLIP)
        entropy = -np.add.reduceat(chances * odds, starts)
        to_scores = -chances * (pull.repeat(sizes) + curiosity * (odds + entropy.repeat(sizes)))
        to_scores[picked] += pull

        found = {}

        def back(name: str, inputs: np.ndarray, to_outputs: np.ndarray) -> np.ndarray:
            found[name] = inputs.T @ to_outputs
            if f"{name}_bias" in self.weights:
                found[f"{name}_bias"] = np.ones(len(inputs), np.float32) @ to_outputs
            to_inputs: np.ndarray = np.dot(to_outputs, self.weights[name].T)
            to_inputs *= inputs > 0
            return to_inputs

        to_merit = back("score", layers.merit, to_scores[:, None] / len(rows))
        to_option = back("merit", layers.option, to_merit)
        found["option"] = options.T @ to_option
        to_situation = back("context", layers.situation, _run_sums(to_option, starts, sizes))
        to_situation += back("value", layers.situation, VALUE_WEIGHT * error[:, None] / len(rows))
        to_table = back("situation", layers.table, to_situation)
        found["table"], found["table_bias"] = seen.tables.T @ to_table, to_table.sum(0)
        return found

    def _climb(self, gradients: dict[str, np.ndarray], rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, gradient in gradients.items():
            # The small constants keep an idle unit's averages clear of slow, denormal floats.
            self._mean[name] += 0.1 * (gradient + 1e-20 - self._mean[name])
            self._square[name] += 0.001 * (gradient * gradient + 1e-20 - self._square[name])
            self.weights[name] += rate * self._mean[name] / (np.sqrt(self._square[name]) + 1e-7)


def _run_sums(values: np.ndarray, starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """As `np.add.reduceat` over rows, which is several times slower."""
    sums: np.ndarray = values[starts]
    for place in range(1, sizes.max()):
        longer = np.flatnonzero(sizes > place)
        sums[longer] += values[starts[longer] + place]
    return sums
