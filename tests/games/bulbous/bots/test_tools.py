"""The tools that train and measure the bots still fit them."""

from pathlib import Path

import numpy as np
import pytest

from bulbous_p2p.bots.simulator import Match, simulate
from bulbous_p2p.games.bulbous.bots import network
from tests.games.bulbous.stories import SETUPS
from tools.bulbous import train_master
from tools.bulbous.measure_learning import calibration_error

CHECKOUT = Path(__file__).resolve().parents[4]
RIVALS = CHECKOUT / "tools" / "bulbous" / "rival_bot.py"


def test_training_makes_weights_of_the_shipped_shape(tmp_path, monkeypatch):
    monkeypatch.setattr(train_master, "TABLES", 4)
    monkeypatch.setattr(train_master, "WARMING", 1)
    monkeypatch.setattr(train_master.gc, "set_threshold", lambda _: None)
    train_master.main(["--updates=8", f"--out={tmp_path}"], standalone_mode=False)
    for name in ("master", "value"):
        made, shipped = network.load(tmp_path / f"{name}.npz"), network.trained(name)
        assert {k: it.shape for k, it in made.items()} == {k: it.shape for k, it in shipped.items()}
        assert all(np.isfinite(weights).all() for weights in made.values())
    learnt = network.load(tmp_path / "master.npz")["merit"] - network.trained("strong")["merit"]
    assert np.abs(learnt).max() > 0.001


def test_the_calibration_error_is_the_gap_between_chance_and_outcome():
    said = [np.array([[0.75, 0.25]])] * 100
    assert calibration_error(said, [[1, 0]] * 75 + [[0, 1]] * 25).startswith("0.0 ")
    assert calibration_error(said, [[1, 0], [0, 1]] * 50).startswith("25.0 ")


@pytest.mark.parametrize("habit", ["Passer", "OneCard", "Bluffer", "AllIn"])
def test_no_simple_habit_beats_strong(habit):
    bots = ("strong", f"{RIVALS}:{habit}")
    assert simulate(Match(SETUPS["two-classic"], bots, seed=0), 6).wins[0] >= 5


def test_the_second_heuristic_is_a_real_opponent():
    bots = (f"{RIVALS}:Thrifty", "casual")
    assert simulate(Match(SETUPS["two-classic"], bots, seed=0), 10).wins[0] >= 8
