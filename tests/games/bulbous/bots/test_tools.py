"""The tools that train and measure `strong` still fit it."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from bulbous_p2p.bots.simulator import Match, simulate
from bulbous_p2p.games.bulbous.bots import network
from tests.games.bulbous.stories import SETUPS

CHECKOUT = Path(__file__).resolve().parents[4]
RIVALS = CHECKOUT / "tools" / "bulbous" / "rival_bot.py"


def test_training_makes_weights_of_the_shipped_shape(tmp_path):
    out = tmp_path / "weights.npz"
    command = [sys.executable, "-m", "tools.bulbous.train_strong", "--updates", "1", "--out", out]
    subprocess.run(command, cwd=CHECKOUT, check=True, capture_output=True)
    with np.load(out) as made:
        assert made["format"] == network.FORMAT
        shapes = {name: made[name].shape for name in made if name != "format"}
    assert shapes == {name: weights.shape for name, weights in network.trained().items()}


@pytest.mark.parametrize("habit", ["Passer", "OneCard", "Bluffer", "AllIn"])
def test_no_simple_habit_beats_strong(habit):
    bots = ("strong", f"{RIVALS}:{habit}")
    assert simulate(Match(SETUPS["two-classic"], bots, seed=0), 6).wins[0] >= 5


def test_the_second_heuristic_is_a_real_opponent():
    bots = (f"{RIVALS}:Thrifty", "casual")
    assert simulate(Match(SETUPS["two-classic"], bots, seed=0), 10).wins[0] >= 8
