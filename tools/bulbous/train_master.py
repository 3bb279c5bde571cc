"""Makes the weights of `master` and of the value, by reinforcement learning (PPO).

    python -m tools.bulbous.train_master

It starts from the weights of `strong`, and plays the real engine, in every rule set, against
itself, `strong`, `steady` and bots that wait. The work is fixed and seeded, so one machine makes
the same files each time. With --exploit, it trains an opponent against the network of `master`.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import gc
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import click
import numpy as np

from bulbous_p2p.bots.registry import Bot, make_bot
from bulbous_p2p.engine.contract import Card
from bulbous_p2p.games.bulbous.bots import network
from bulbous_p2p.games.bulbous.bots.features import Features
from bulbous_p2p.games.bulbous.bots.options import options
from bulbous_p2p.games.bulbous.pieces import JOKERS, NUMBER, PLAYABLE, has_joker, worth
from tools.bulbous.arena import Arena, Policy
from tools.bulbous.descent import Average, save
from tools.bulbous.measure_variants import RULE_SETS
from tools.bulbous.policy_gradient import Batch, Learner, log_softmax
from tools.bulbous.value_learning import RecordedTable, ValueLearner, judge
from tools.bulbous.waiting import Waiting

TABLES = 384
STEPS = 32
"""Each update learns from this many decisions at each table."""

Diet = dict[tuple[str, str], float]
"""How often the learner meets each rule set, with each kind of fellow player."""

MASTERS: Diet = {
    ("2, classic", "strong"): 27,
    ("2, classic", "learner"): 13,
    ("2, classic", "mixed"): 1.5,
    ("2, revised", "waiter"): 19,
    ("2, revised", "learner"): 5,
    ("2, revised", "mixed"): 1.5,
    ("3, classic", "learner"): 2,
    ("3, revised", "learner"): 2,
    ("4, classic", "learner"): 9,
    ("4, classic", "mixed"): 2,
    ("4, revised", "learner"): 2.5,
    ("teams, classic", "learner"): 2.5,
    ("teams, revised", "learner"): 2,
}
EXPLOITERS: dict[str, Diet] = {
    "classic": {("2, classic", "master"): 1},
    "waiting": {("2, revised", "master"): 1},
}
MIXED = ("strong", "steady")

TRACE = 0.65
"""How far back a surprise is credited (the lambda of generalised advantage estimation)."""
POINT = 0.022
"""The reward for a point of lead, where a win brings 1. Points teach faster than wins."""
ROUND_COST, LATE_COST, LATE = 0.005, 0.05, 10
"""So that it never drags a game out. Each round after the tenth costs more."""
WARMING = 12
"""For these first updates only the critic and the value learn, which start from nothing."""
SECRETS = 19

_CARD_WORTH = {card: 2.5 if card in JOKERS else (n or 9) / 8 for card, n in NUMBER.items()}


class Choice(NamedTuple):
    """A decision that has not been learnt from yet."""

    row: int
    moment: int
    """The table's latest open moment."""
    round: int


class TrainingTable(RecordedTable):
    longest = 17

    def __init__(self, diet: Diet, learner: network.Weights, rng: Random) -> None:
        [(rule_set, company)] = rng.choices(list(diet), list(diet.values()))
        setup = RULE_SETS[rule_set]
        names = [rng.choice(MIXED) if company == "mixed" else company for _ in range(setup.players)]
        self.first = rng.randrange(setup.players)
        names[self.first] = "waiter" if diet is EXPLOITERS["waiting"] else "learner"
        super().__init__(setup, [_player(name, learner, rng) for name in names], rng)
        self.label = f"{rule_set}, {company}" if company not in ("learner", "mixed") else None
        self.choices = defaultdict[int, list[Choice]](list)
        self._names = names

    def prospects(self, seat: int, promised: np.ndarray, round_: int) -> tuple[float, float]:
        """The seat's chance to win, and the whole reward that it can expect."""
        sides, (shares, points) = self.state.rules.sides, promised.tolist()
        side = sides[seat % len(sides)]
        chance, ours = sum(shares[s] for s in side), sum(points[s] for s in side)
        lead = ours - (sum(points) - ours) / (len(sides) - 1)
        delay = ROUND_COST * round_ + LATE_COST * max(0, round_ - LATE)
        return chance, chance + POINT * lead - delay

    def reward(self, seat: int) -> float:
        """Nobody wins a game that was cut short, or the leader would learn to drag it out."""
        chance, reward = self.prospects(seat, self.ending(), self.state.round)
        return reward - chance * (self.state.round > self.longest)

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
            told[12] += self._names[other] == "steady"
            told[13] += self._names[other] == "strong"
            told[14] += self._waits(other)
        told[15:17] = self._waits(seat), own
        return told

    def _waits(self, seat: int) -> bool:
        player = self.players[seat]
        allowed = player.options if isinstance(player, Policy) else None
        return isinstance(allowed, Waiting) and allowed.waits(self.game.view(seat))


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
        first = TrainingTable(MASTERS, start, rng)
        [example] = Arena(iter([first]), 1, seed).step()
        self.value = ValueLearner(first, seed)
        self.learner = Learner(start, example.seen, SECRETS, seed)

        def tables() -> Iterator[TrainingTable]:
            while True:
                yield TrainingTable(diet, self.learner.weights, rng)

        self._arena = Arena(tables(), TABLES, seed)
        self.games = 0
        self.wins = defaultdict[str, list[float]](list)

    def play(self, value: network.Weights) -> tuple[Batch, list[TrainingTable]]:
        """The decisions of some more steps, and the tables that ended in them."""
        steps, row = [], 0
        for _ in range(STEPS):
            for asked, seen, layers, picks in self._arena.step():
                if asked[0].policy.weights is not self.learner.weights:
                    continue
                for table, _, (view, _, _) in asked:
                    choice = Choice(row, len(table.open) - 1, table.state.round)
                    table.choices[view.seat].append(choice)
                    row += 1
                told = [it.table.secrets(it.decision.view.seat) for it in asked]
                odds = log_softmax(layers.scores, seen.sizes)
                chosen = odds[np.cumsum(seen.sizes) - seen.sizes + picks]
                steps.append((*seen, np.array(told, np.float32), picks, chosen, layers.situation))
        *seen_, secrets, picks, chosen, situations = map(np.concatenate, zip(*steps, strict=True))
        ended, self._arena.ended = self._arena.ended, []
        judge(ended + self._arena.tables, value)
        prospects = np.zeros((row, 2), np.float32)
        for table in ended + self._arena.tables:
            for seat, choices in table.choices.items():
                for row, moment, round_ in choices:
                    prospects[row] = table.prospects(seat, table.promised[moment], round_)
        chances, promised = prospects.T
        secrets[:, -2], secrets[:, -1] = 2 * chances - 1, 4 * chances * (1 - chances)
        *_, values = self.learner.criticise(situations, secrets)
        advantages = self._advantages((promised + values).tolist(), ended)
        self.games += len(ended)
        for table in ended:
            if table.label:
                self.wins[table.label].append(table.win_shares()[table.first])
        known = np.flatnonzero(~np.isnan(advantages))
        return Batch(Features(*seen_), secrets, picks, chosen, values, known, advantages), ended

    def _advantages(self, expected: list[float], ended: list[TrainingTable]) -> np.ndarray:
        """How much better each decision turned out than was expected, where that is known."""
        advantages = np.full(len(expected), np.nan, np.float32)
        for number, table in enumerate(ended + self._arena.tables):
            for seat, choices in table.choices.items():
                ahead = table.reward(seat) if number < len(ended) else expected[choices.pop().row]
                for row, _, _ in reversed(choices):
                    advantages[row] = ahead - expected[row]
                    ahead = expected[row] + TRACE * (ahead - expected[row])
            table.choices.clear()
        return advantages


@click.command(help=__doc__)
@click.option("--updates", default=100, show_default=True, type=click.IntRange(1))
@click.option("--seed", default=1)
@click.option(
    "--exploit",
    type=click.Choice(list(EXPLOITERS)),
    help="Train any opponent under the classic rules, or one that waits under the revised ones.",
)
@click.option(
    "--out",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder for the weights. By default, that of the package.",
)
def main(updates: int, seed: int, exploit: str | None, out: Path | None) -> None:
    if exploit and not out:
        raise click.UsageError("Say with --out where to keep the opponent's weights.")
    gc.set_threshold(100_000)
    start, diet = ("master", EXPLOITERS[exploit]) if exploit else ("strong", MASTERS)
    training = Training(network.trained(start), diet, seed)
    made = {exploit or "master": Average(training.learner.policy())}
    if not exploit:
        made["value"] = Average(training.value.weights)
    for update in range(1, updates + 1):
        # No rate depends on the number of updates, so a longer run goes through a shorter one.
        batch, ended = training.play(network.trained("value") if exploit else made["value"].mean)
        if not exploit:
            trace = 0.7 + 0.3 * 0.975**update
            training.value.learn(ended, trace, rate=0.003 / (1 + update / 80))
        rate = 0.0005 / (1 + update / 300) * np.clip(update / WARMING - 1, 0, 1)
        training.learner.learn(batch, float(rate), curiosity=0.012)
        for average in made.values():
            average.add()
        if update % 20 == 0 or update == updates:
            wins = "; ".join(f"{k}: {np.mean(v):.0%}" for k, v in sorted(training.wins.items()))
            spent = f"update {update}, {training.games} games, {time.process_time():.0f} s."
            print(spent, "Wins in", wins, flush=True)
            training.wins.clear()
            for name, average in made.items():
                save(average.mean, (out or Path(network.__file__).parent) / f"{name}.npz")


if __name__ == "__main__":
    main()
