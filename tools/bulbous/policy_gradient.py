"""Improves the policy from a batch of its own decisions: PPO, in numpy."""

from typing import NamedTuple

import numpy as np

from bulbous_p2p.games.bulbous.bots.features import Features
from bulbous_p2p.games.bulbous.bots.network import Weights, forward
from tools.bulbous.descent import Adam, Gradients, new_layers

EPOCHS = 3
MINIBATCH = 768
CLIP = 0.2
VALUE_WEIGHT = 4.0
CRITIC_RATE = 0.0007


class Batch(NamedTuple):
    seen: Features
    secrets: np.ndarray
    """What only the critic is told of each decision."""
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
    """The policy, with a critic that tells how much more a situation promises than the value said.

    The critic also sees the hidden cards, so it can tell a good move from a lucky one.
    """

    def __init__(self, start: Weights, example: Features, secrets: int, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self.weights = {name: weights.copy() for name, weights in start.items()}
        for name, inputs in (("table", example.tables), ("option", example.options)):
            unread = inputs.shape[1] - len(start[name])
            self.weights[name] = np.pad(start[name], ((0, unread), (0, 0)))
        self._policy = list(self.weights)
        shapes = {"critic": (len(start["context"]) + secrets, 96, 0.5), "value": (96, 1, 0.1)}
        self.weights |= new_layers(shapes, self._rng)
        self._adam = Adam(self.weights)

    def policy(self) -> Weights:
        return {name: self.weights[name] for name in self._policy}

    def criticise(self, situations: np.ndarray, secrets: np.ndarray) -> tuple[np.ndarray, ...]:
        """The critic's inputs, its hidden layer and its values."""
        weights, inputs = self.weights, np.hstack([situations, secrets])
        hidden = np.maximum(inputs @ weights["critic"] + weights["critic_bias"], 0)
        return inputs, hidden, (hidden @ weights["value"] + weights["value_bias"])[:, 0]

    def learn(self, batch: Batch, rate: float, curiosity: float) -> None:
        """`curiosity` weighs the entropy bonus, which keeps it trying other options."""
        rates = dict.fromkeys(self.weights, max(rate, CRITIC_RATE))
        rates |= dict.fromkeys(self._policy, rate)
        for _ in range(EPOCHS):
            shuffled = self._rng.permutation(batch.rows)
            for rows in np.array_split(shuffled, max(1, len(shuffled) // MINIBATCH)):
                self._adam.climb(self.gradients(batch, rows, curiosity), rates)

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
        told, hidden, values = self.criticise(layers.situation, batch.secrets[rows])
        error = batch.values[rows] + advantages - values
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-6)
        ratio = np.exp(odds[picked] - batch.odds[rows])
        pull = advantages * ratio * (np.sign(advantages) * (ratio - 1) < CLIP)
        entropy = -np.add.reduceat(chances * odds, starts)
        to_scores = -chances * (pull.repeat(sizes) + curiosity * (odds + entropy.repeat(sizes)))
        to_scores[picked] += pull

        found = Gradients(self.weights)
        to_merit = found.back("score", layers.merit, to_scores[:, None] / len(rows))
        to_option = found.back("merit", layers.option, to_merit)
        found.note("option", options, to_option)
        to_situation = found.back("context", layers.situation, _run_sums(to_option, starts, sizes))
        to_hidden = found.back("value", hidden, VALUE_WEIGHT * error[:, None] / len(rows))
        to_situation += found.back("critic", told, to_hidden)[:, : to_situation.shape[1]]
        found.note("table", seen.tables, found.back("situation", layers.table, to_situation))
        return found.by_name


def _run_sums(values: np.ndarray, starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """As `np.add.reduceat` over rows, which is several times slower."""
    sums: np.ndarray = values[starts]
    for place in range(1, sizes.max()):
        longer = np.flatnonzero(sizes > place)
        sums[longer] += values[starts[longer] + place]
    return sums
