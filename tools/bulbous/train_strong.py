"""Makes the weights of Bulbous's `strong` bot, by reinforcement learning (PPO) from nothing.

    python -m tools.bulbous.train_strong

It plays the real engine, in every rule set, against itself and the baselines. The work is fixed
and seeded, so one machine makes the same file each time.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import gc
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

import click
import numpy as np

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.engine.contract import Decide, Move
from bulbous_p2p.engine.open_game import Decided, OpenGame
from bulbous_p2p.games.bulbous import scoring
from bulbous_p2p.games.bulbous.bots import network
from bulbous_p2p.games.bulbous.bots.counting import Count
from bulbous_p2p.games.bulbous.bots.features import Features, features
from bulbous_p2p.games.bulbous.bots.options import move_from, options
from bulbous_p2p.games.bulbous.bots.position import Decision
from bulbous_p2p.games.bulbous.game import GAME
from tools.bulbous.policy_gradient import Batch, Learner, log_softmax

TABLES = 192
STEPS = 36
"""Each update learns from this many decisions at each table."""

SETUPS = {(4, "no"): 0.4, (2, "no"): 0.22, (3, "no"): 0.12, (4, "yes"): 0.26}
REVISED = 0.35
COMPANY = {
    ("steady",): 0.3,
    ("learner",): 0.35,
    ("learner", "learner", "steady", "steady", "casual", "casual", "random"): 0.35,
}
"""Whom the learner's fellow players are drawn from, and how often."""

TRACE = 0.8
"""How far back a surprise is credited (the lambda of generalised advantage estimation)."""
ROUND_COST = 0.01
"""So that it never drags a game out."""
LONGEST = 25


@dataclass
class Thread:
    """One learning seat's decisions in one game, that have not been learnt from yet."""

    rows: list[int] = field(default_factory=list)
    earned: list[float] = field(default_factory=list)
    """The reward so far, at each of them and then at the end of the game."""


class Table:
    """A game that stops whenever a learning seat has a choice."""

    def __init__(self, rng: Random) -> None:
        [(players, teams)] = rng.choices(list(SETUPS), list(SETUPS.values()))
        rules = "revised" if rng.random() < REVISED else "classic"
        [company] = rng.choices(list(COMPANY), list(COMPANY.values()))
        names = ["learner", *rng.choices(company, k=players - 1)]
        rng.shuffle(names)
        self.game = OpenGame(GAME.start(GAME.setup(players, rules=rules, teams=teams)))
        self.label = f"{'teams' if teams == 'yes' else players}{rules[0]}"
        self.against_steady = company == ("steady",)
        self.bots = {s: make_bot(n, "bulbous", rng) for s, n in enumerate(names) if n != "learner"}
        self.threads = {seat: Thread() for seat in range(players) if seat not in self.bots}
        self.count = Count()
        self.moves: dict[int, Move] = {}
        self._rng = rng

    def next_decision(self) -> Decision | None:
        game, state = self.game, self.game.state
        while isinstance(need := game.advance(self._rng), Decide):
            if state.settled or state.round > LONGEST:
                break
            for seat in need.seats:
                if seat in self.moves:
                    continue
                view = game.view(seat)
                if seat in self.bots:
                    self.moves[seat] = self.bots[seat].choose(view)
                elif len(choices := options(view)) == 1:
                    self.moves[seat] = move_from(view, choices)
                else:
                    self.count.catch_up(state)
                    return Decision(view, self.count, choices)
            game.resolve(Decided(self.moves))
            self.moves = {}
        self.count.catch_up(state)
        return None

    def earned(self, seat: int, point: float) -> float:
        """The reward short of winning: `point` for each point of its side's lead on the mean."""
        state = self.game.state
        sides = state.rules.sides
        ours = sum(state.placed[s] + self.count.bonuses[s] for s in sides[seat % len(sides)])
        theirs = (sum(state.placed) + sum(self.count.bonuses) - ours) / (len(sides) - 1)
        return point * (ours - theirs) - ROUND_COST * state.round

    def win_shares(self) -> dict[int, float]:
        state = self.game.state
        winners = scoring.winners(state.rules, state.standing())
        share = len(state.rules.sides[0]) / len(winners)
        return {seat: share * (seat in winners) for seat in self.threads}


class Arena:
    """Many tables in step, so that the network sees their decisions together."""

    def __init__(self, seed: int) -> None:
        self._rng = Random(f"training {seed}")
        self._noise = np.random.default_rng(seed)
        self._tables = [Table(self._rng) for _ in range(TABLES)]
        self._ended: list[Thread] = []
        self.games = 0
        self.wins = defaultdict[str, list[float]](list)

    def decisions(self, point: float) -> list[Decision]:
        found = []
        for index, table in enumerate(self._tables):
            while (decision := table.next_decision()) is None:
                for seat, share in table.win_shares().items():
                    table.threads[seat].earned.append(table.earned(seat, point) + share)
                    self._ended.append(table.threads[seat])
                    if table.against_steady:
                        self.wins[table.label].append(share)
                self.games += 1
                table = self._tables[index] = Table(self._rng)
            found.append(decision)
        return found

    def play(self, learner: Learner, point: float) -> Batch:
        steps = []
        for step in range(STEPS):
            decisions = self.decisions(point)
            seen = features(decisions)
            layers = network.forward(learner.weights, seen)
            odds = log_softmax(layers.scores, seen.sizes)
            # Ranking by score plus Gumbel noise draws the first option with just these odds.
            drawn = (-odds - self._noise.gumbel(size=len(odds))).tolist()
            start, picks = 0, []
            for index, (view, _, choices) in enumerate(decisions):
                table = self._tables[index]
                order = sorted(
                    range(len(choices)), key=drawn[start : start + len(choices)].__getitem__
                )
                table.moves[view.seat] = move_from(view, [choices[i] for i in order])
                table.threads[view.seat].rows.append(step * TABLES + index)
                table.threads[view.seat].earned.append(table.earned(view.seat, point))
                picks.append(order[0])
                start += len(choices)
            chosen = odds[np.cumsum(seen.sizes) - seen.sizes + picks]
            steps.append((*seen, picks, chosen, learner.value(layers)))
        *all_seen, all_picks, all_chosen, values = map(np.concatenate, zip(*steps, strict=True))
        rows, advantages = self._advantages(values.tolist())
        return Batch(Features(*all_seen), all_picks, all_chosen, values, rows, advantages)

    def _advantages(self, values: list[float]) -> tuple[np.ndarray, np.ndarray]:
        """How much better each decision turned out than was expected, where that is known."""
        advantages = np.full(len(values), np.nan, np.float32)
        going = [thread for table in self._tables for thread in table.threads.values()]
        for thread in self._ended + going:
            expected = [values[row] for row in thread.rows] + [0.0]
            advantage = 0.0
            for at in reversed(range(len(thread.earned) - 1)):
                reward = thread.earned[at + 1] - thread.earned[at]
                advantage = reward + expected[at + 1] - expected[at] + TRACE * advantage
                advantages[thread.rows[at]] = advantage
            thread.rows, thread.earned = [], []
        self._ended = []
        return np.flatnonzero(~np.isnan(advantages)), advantages


def save(weights: network.Weights, path: Path) -> None:
    played: dict[str, Any] = {
        name: it.astype(np.float16) for name, it in weights.items() if not name.startswith("value")
    }
    with path.open("wb") as file:
        np.savez_compressed(file, format=network.FORMAT, **played)


@click.command(help=__doc__)
@click.option("--updates", default=800, show_default=True, type=click.IntRange(1))
@click.option("--seed", default=1)
@click.option(
    "--out",
    default=Path(network.__file__).with_name(network.WEIGHTS_FILE),
    type=click.Path(dir_okay=False, path_type=Path),
    help="By default, the weights that the package ships.",
)
def main(updates: int, seed: int, out: Path) -> None:
    gc.set_threshold(100_000)
    arena = Arena(seed)
    learner = Learner(features(arena.decisions(0)), seed)
    for update in range(1, updates + 1):
        left = 1 - (update - 1) / updates
        # Points teach faster than wins, but winning is the aim: they count for less as it learns.
        batch = arena.play(learner, point=0.015 + 0.035 * left)
        learner.learn(batch, rate=0.00003 + 0.001 * left, curiosity=0.003 + 0.02 * left)
        if update % 50 == 0 or update == updates:
            wins = " ".join(f"{k} {np.mean(v):.0%}" for k, v in sorted(arena.wins.items()))
            print(
                f"update {update}, {arena.games} games, {time.process_time():.0f} s."
                f" Against steady: {wins}",
                flush=True,
            )
            arena.wins.clear()
            save(learner.weights, out.with_suffix(".partial"))
    out.with_suffix(".partial").replace(out)


if __name__ == "__main__":
    main()
