"""What it takes to fit rectified layers in numpy: first weights, gradients, Adam, and a file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from bulbous_p2p.games.bulbous.bots.network import FORMAT, Weights


def new_layers(shapes: Mapping[str, tuple[int, int, float]], rng: np.random.Generator) -> Weights:
    """Each shape gives a layer's inputs, its outputs and the spread of its weights."""
    weights = {}
    for name, (inputs, outputs, spread) in shapes.items():
        weights[name] = rng.normal(0, spread / inputs**0.5, (inputs, outputs)).astype(np.float32)
        weights[f"{name}_bias"] = np.zeros(outputs, np.float32)
    return weights


class Gradients:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self.by_name: dict[str, np.ndarray] = {}

    def note(self, name: str, inputs: np.ndarray, to_outputs: np.ndarray) -> None:
        self.by_name[name] = inputs.T @ to_outputs
        if f"{name}_bias" in self._weights:
            self.by_name[f"{name}_bias"] = np.ones(len(inputs), np.float32) @ to_outputs

    def back(self, name: str, inputs: np.ndarray, to_outputs: np.ndarray) -> np.ndarray:
        """Note a layer's gradient, and pass it on through the rectifier that made its inputs."""
        self.note(name, inputs, to_outputs)
        to_inputs: np.ndarray = np.dot(to_outputs, self._weights[name].T)
        to_inputs *= inputs > 0
        return to_inputs


class Adam:
    """Changes the weights in place."""

    def __init__(self, weights: Weights) -> None:
        self._weights = dict(weights)
        self._mean = {name: np.zeros_like(w) for name, w in weights.items()}
        self._square = {name: np.zeros_like(w) for name, w in weights.items()}
        self._steps = 0

    def climb(self, gradients: Weights, rates: Mapping[str, float]) -> None:
        self._steps += 1
        unbiased = (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, gradient in gradients.items():
            # The small constants keep an idle unit's averages clear of slow, denormal floats.
            self._mean[name] += 0.1 * (gradient + 1e-20 - self._mean[name])
            self._square[name] += 0.001 * (gradient * gradient + 1e-20 - self._square[name])
            step = self._mean[name] / (np.sqrt(self._square[name]) + 1e-7)
            self._weights[name] += rates[name] * unbiased * step


class Average:
    """Of the latest weights. It is better than any of them, because their noise cancels."""

    def __init__(self, weights: Weights) -> None:
        self._weights, self._count = weights, 0
        self.mean = {name: it.copy() for name, it in weights.items()}

    def add(self) -> None:
        """The weights as they are now. About the last eighth of all that were added counts."""
        self._count += 1
        for name, mean in self.mean.items():
            mean += (self._weights[name] - mean) / (1 + self._count / 12)


def save(weights: Weights, path: Path) -> None:
    halved: dict[str, Any] = {name: it.astype(np.float16) for name, it in weights.items()}
    with path.open("wb") as file:
        np.savez_compressed(file, format=FORMAT, **halved)
