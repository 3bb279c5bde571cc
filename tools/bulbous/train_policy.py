"""Makes the weights of `master`, by reinforcement learning (PPO) from those of `strong`.

    python -m tools.bulbous.train_policy

It plays the real engine, in every rule set, against itself, `strong`, the baselines and bots that
wait. The work is fixed and seeded, so one machine makes the same file each time. With --exploit,
it trains an opponent against the weights of `master` instead, for two under the classic rules.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import gc
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import click
import numpy as np

from bulbous_p2p.bots.registry import Bot, make_bot
from bulbous_p2p.engine.contract import Card
from bulbous_p2p.games.bulbous.bots import network
from bulbous_p2p.games.bulbous.bots.features import Features
from bulbous_p2p.games.bulbous.bots.options import options
from bulbous_p2p.games.bulbous.pieces import JOKERS, NUMBER, PLAYABLE, has_joker, worth
from tools.bulbous.arena import Arena, Policy, Table
from tools.bulbous.descent import save
from tools.bulbous.measure_variants import RULE_SETS
from tools.bulbous.policy_gradient import Batch, Learner, log_softmax
from tools.bulbous.waiting import Waiting

TABLES = 384
STEPS = 32
"""Each update learns from this many decisions at each table."""

Diet = dict[tuple[str, str], float]
"""How often the learner meets each rule set, with each kind of fellow player."""

MASTERS: Diet = {
    ("2, classic", "strong"): 23,
    ("2, classic", "learner"): 17,
    ("2, classic", "mixed"): 3,
    ("2, revised", "waiter"): 14,
    ("2, revised", "learner"): 7,
    ("2, revised", "mixed"): 3,
    ("3, classic", "learner"): 2,
    ("3, revised", "learner"): 2,
    ("4, classic", "learner"): 8,
    ("4, classic", "mixed"): 4,
    ("4, revised", "learner"): 3,
    ("teams, classic", "learner"): 3,
    ("teams, classic", "mixed"): 1,
    ("teams, revised", "learner"): 2,
}
EXPLOITERS: Diet = {("2, classic", "master"): 1}
MIXED = ("strong", "strong", "strong", "steady", "steady", "casual")

TRACE = 0.8
"""How far back a surprise is credited (the lambda of generalised advantage estimation)."""
ROUND_COST, LATE_COST, LATE = 0.005, 0.05, 10
"""So that it never drags a game out. Each round after the tenth costs more."""
WARMING = 5
"""For these first updates only the critic learns, because it starts from nothing."""
SECRETS = 17

_CARD_WORTH = {card: 2.5 if card in JOKERS else (n or 9) / 8 for card, n in NUMBER.items()}


@dataclass
class Thread:
    """One learning seat's decisions in one game, that have not been learnt from yet."""

    rows: list[int] = field(default_factory=list)
    earned: list[float] = field(default_factory=list)
    """The reward so far, at each of them and then at the end of the game."""


class TrainingTable(Table):
    longest = 17

    def __init__(self, diet: Diet, learner: network.Weights, rng: Random) -> None:
        [(rule_set, company)] = rng.choices(list(diet), list(diet.values()))
        setup = RULE_SETS[rule_set]
        names = [rng.choice(MIXED) if company == "mixed" else company for _ in range(setup.players)]
        self.first = rng.randrange(setup.players)
        names[self.first] = "learner"
        super().__init__(setup, [_player(name, learner, rng) for name in names], rng)
        self.label = f"{rule_set}, {company}" if company not in ("learner", "mixed") else None
        self.threads = defaultdict[int, Thread](Thread)
        self._names = names

    def earned(self, seat: int, point: float) -> float:
        """The reward short of winning: `point` for each point of its side's lead on the mean."""
        state = self.state
        sides = state.rules.sides
        ours = sum(state.placed[s] + self.count.bonuses[s] for s in sides[seat % len(sides)])
        theirs = (sum(state.placed) + sum(self.count.bonuses) - ours) / (len(sides) - 1)
        delay = ROUND_COST * state.round + LATE_COST * max(0, state.round - LATE)
        return point * (ours - theirs) - delay

    def secrets(self, seat: int) -> list[float]:
        """For the critic: the other hands and bets, and who plays them."""
        state, hands, players = self.state, self.game.hands, self.state.players
        playable = PLAYABLE[state.target.colour] if state.target else frozenset[Card]()
        own = _might([card for card in hands[seat] if card in playable])
        told = [0.0] * SECRETS
        for step in range(1, players):
            other = (seat + step) % players
            if other in state.bets:
                [seal] = self.game.seals[other].values()
                might = _might(seal.cards)
            elif (other - state.governor) % players > (seat - state.governor) % players:
                might = _might([card for card in hands[other] if card in playable])
            else:
                might = 0
            cards = sum(map(_CARD_WORTH.__getitem__, hands[other])) / 2 - 2.5
            told[4 * step - 4 : 4 * step] = cards, might, might >= own, other in state.bets
            told[12] += self._names[other] in ("steady", "casual")
            told[13] += self._names[other] == "casual"
            told[14] += self._names[other] == "strong"
            told[15] += self._names[other] == "waiter"
        told[16] = own
        return told


def _might(bet: "list[Card] | tuple[Card, ...]") -> float:
    return 3 if has_joker(bet) else min(worth(bet), 40) / 16


def _player(name: str, learner: network.Weights, rng: Random) -> Policy | Bot:
    match name:
        case "learner":
            return Policy(learner, temperature=1)
        case "waiter":
            return Policy(learner, temperature=1, options=Waiting.any(rng))
        case "strong":
            return Policy(network.trained("strong"), options=options)
        case "master":
            return Policy(network.trained("master"), temperature=0.3)
    return make_bot(name, "bulbous", rng)


class Training:
    def __init__(self, start: network.Weights, diet: Diet, seed: int) -> None:
        rng = Random(f"training {seed}")
        [example] = Arena(iter([TrainingTable(MASTERS, start, rng)]), 1, seed).step()
        self.learner = Learner(start, example.seen, SECRETS, seed)

        def tables() -> Iterator[TrainingTable]:
            while True:
                yield TrainingTable(diet, self.learner.weights, rng)

        self._arena = Arena(tables(), TABLES, seed)
        self.games = 0
        self.wins = defaultdict[str, list[float]](list)

    def play(self, point: float) -> Batch:
        steps, row = [], 0
        for _ in range(STEPS):
            for asked, seen, layers, picks in self._arena.step():
                if asked[0].policy.weights is not self.learner.weights:
                    continue
                for table, policy, (view, _, _) in asked:
                    # A seat that is made to wait learns only how to play once it is free.
                    if not (isinstance(policy.options, Waiting) and policy.options.waits(view)):
                        table.threads[view.seat].rows.append(row)
                        table.threads[view.seat].earned.append(table.earned(view.seat, point))
                    row += 1
                told = [it.table.secrets(it.decision.view.seat) for it in asked]
                secrets = np.array(told, np.float32)
                odds = log_softmax(layers.scores, seen.sizes)
                chosen = odds[np.cumsum(seen.sizes) - seen.sizes + picks]
                *_, values = self.learner.criticise(layers, secrets)
                steps.append((*seen, secrets, picks, chosen, values))
        *all_seen, secrets, picks, chosen, values = map(np.concatenate, zip(*steps, strict=True))
        self._settle(point)
        rows, advantages = self._advantages(values.tolist())
        return Batch(Features(*all_seen), secrets, picks, chosen, values, rows, advantages)

    def _settle(self, point: float) -> None:
        for table in self._arena.ended:
            # Nobody wins a game that was cut short, or the leader would learn to drag it out.
            shares = [it * (table.state.round <= table.longest) for it in table.win_shares()]
            for seat, thread in table.threads.items():
                thread.earned.append(table.earned(seat, point) + shares[seat])
            if table.label:
                self.wins[table.label].append(shares[table.first])
            self.games += 1

    def _advantages(self, values: list[float]) -> tuple[np.ndarray, np.ndarray]:
        """How much better each decision turned out than was expected, where that is known."""
        advantages = np.full(len(values), np.nan, np.float32)
        for table in self._arena.ended + self._arena.tables:
            for thread in table.threads.values():
                expected = [values[row] for row in thread.rows] + [0.0]
                advantage = 0.0
                for at in reversed(range(len(thread.earned) - 1)):
                    reward = thread.earned[at + 1] - thread.earned[at]
                    advantage = reward + expected[at + 1] - expected[at] + TRACE * advantage
                    advantages[thread.rows[at]] = advantage
            table.threads.clear()
        self._arena.ended = []
        return np.flatnonzero(~np.isnan(advantages)), advantages


@click.command(help=__doc__)
@click.option("--updates", default=80, show_default=True, type=click.IntRange(1))
@click.option("--seed", default=1)
@click.option("--exploit", is_flag=True, help="Train an opponent for master. It needs --out.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="By default, the weights that the package ships.",
)
def main(updates: int, seed: int, exploit: bool, out: Path | None) -> None:
    if exploit and not out:
        raise click.UsageError("Say with --out where to keep the opponent's weights.")
    out = out or Path(network.__file__).with_name("master.npz")
    gc.set_threshold(100_000)
    start, diet = ("master", EXPLOITERS) if exploit else ("strong", MASTERS)
    training = Training(network.trained(start), diet, seed)
    for update in range(1, updates + 1):
        left = 1 - 0.4 * (update - 1) / updates
        # Points teach faster than wins, but winning is the aim: they count for less as it learns.
        batch = training.play(point=0.015 + 0.015 * left)
        rate = (0.00002 + 0.0006 * left) * np.clip(update / WARMING - 1, 0, 1)
        training.learner.learn(batch, float(rate), curiosity=0.005 + 0.015 * left)
        if update % 20 == 0 or update == updates:
            wins = "; ".join(f"{k}: {np.mean(v):.0%}" for k, v in sorted(training.wins.items()))
            spent = f"update {update}, {training.games} games, {time.process_time():.0f} s."
            print(spent, "Wins in", wins, flush=True)
            training.wins.clear()
            save(training.learner.policy(), out.with_suffix(".partial"))
    out.with_suffix(".partial").replace(out)


if __name__ == "__main__":
    main()
