"""Measures what was learnt: the ladder's steps, the waiting bots, and the value's calibration.

    python -m tools.bulbous.measure_learning ladder

It plays many games in step, with each bot's own weights, options and temperature. Training draws
its games from seeds of another form, so it has met none of these.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import gc
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

import click
import numpy as np

from bulbous_p2p.bots.registry import Bot, make_bot
from bulbous_p2p.bots.tally import interval
from bulbous_p2p.engine.contract import Move, Setup, View
from bulbous_p2p.games.bulbous.bots import TEMPERATURES, network, value
from bulbous_p2p.games.bulbous.bots.racing import racing_options
from bulbous_p2p.games.bulbous.bots.strong import strongs_weights
from bulbous_p2p.games.bulbous.state import Bulbous
from tools.bulbous.arena import Arena, Policy, Table
from tools.bulbous.measure_variants import RULE_SETS
from tools.bulbous.waiting import Waiting

WAITERS = {
    "until the other has no bulb": Waiting(),
    "the same, and it never swaps": Waiting(swaps=False),
    "the same, laying its smallest creatures": Waiting(lays="small"),
    "the same, laying its largest creatures": Waiting(lays="large"),
    "the same, but it bets for last slots": Waiting(lays="large", takes_last_slots=True),
    "until the other has 4 bulbs": Waiting(until_bulbs=4, lays="large"),
    "until round 6": Waiting(until_round=6, lays="large"),
    "after its first 2 bulbs": Waiting(opens_with=2, lays="large"),
    "the same, but for last slots": Waiting(opens_with=2, lays="large", takes_last_slots=True),
}

_loaded = cache(network.load)
"""Tables share a batch only if they share the very same weights."""


@dataclass
class Timed:
    bot: Bot
    times: list[float]
    """Of its decisions that left a choice, in CPU seconds."""

    def choose(self, view: View[Bulbous]) -> Move:
        began = time.process_time()
        move = self.bot.choose(view)
        if len(racing_options(view)) > 1:
            self.times.append(time.process_time() - began)
        return move


def player(name: str, setup: Setup, rng: Random) -> Policy | Bot:
    if name == "strong":
        return Policy(network.trained(strongs_weights(setup)), options=racing_options)
    if name == "network":
        return Policy(network.trained("master"), options=racing_options)
    if name in TEMPERATURES:
        return Policy(network.trained("master"), TEMPERATURES[name], racing_options)
    if name in WAITERS:
        return Policy(network.trained("master"), options=WAITERS[name])
    if name.endswith("waiting.npz"):
        return Policy(_loaded(Path(name)), options=Waiting())
    if name.endswith(".npz"):
        return Policy(_loaded(Path(name)))
    return make_bot(name, "bulbous", rng)


def match(rule_set: str, bot: str, against: str, games: int, seed: int) -> str:
    """One bot at a table of the other, as a row. A bot that is not played in step is timed."""
    setup, rng = RULE_SETS[rule_set], Random(f"measuring {seed}")
    times: list[float] = []

    def seated(name: str) -> Policy | Bot:
        made = player(name, setup, rng)
        return made if isinstance(made, Policy) else Timed(made, times)

    seats = range(setup.players)
    names = [[bot if s == n % setup.players else against for s in seats] for n in range(games)]
    tables = [Table(setup, [*map(seated, row)], Random(rng.getrandbits(64))) for row in names]
    searches = bool({bot, against} & {"master", "8"})
    ended, told = set(), 0
    for table in Arena(iter(tables), 16 if searches else 384, seed).play_all():
        ended.add(table)
        if searches and told + 50 < games and ended.issuperset(tables[: told + 50]):
            told += 50
            print("So far:", _figures(tables[:told], times), file=sys.stderr, flush=True)
    return f"| {rule_set} | {bot} | {against} | {_figures(tables, times)} |"


def _figures(tables: Sequence[Table], times: Sequence[float]) -> str:
    games, rounds = len(tables), np.array([table.state.round for table in tables])
    wins = sum(table.win_shares()[n % table.state.players] for n, table in enumerate(tables))
    low, high = interval(wins, games)
    cells = [
        f"{wins / games:.1%} ({100 * low:.1f} to {100 * high:.1f}) of {games}",
        f"{np.mean(rounds <= 15):.1%} over by round 15, all by {rounds.max()}",
    ]
    if times:
        p95, slowest = 1000 * np.quantile(times, (0.95, 1))
        cells += [f"95% of {len(times)} decisions in {p95:.0f} ms, all in {slowest:.0f} ms"]
    return " | ".join(cells)


class WatchedTable(Table):
    def __init__(self, setup: Setup, players: Sequence[Policy | Bot], rng: Random) -> None:
        super().__init__(setup, players, rng)
        self.seen: list[Bulbous] = []

    def before_decision(self) -> None:
        if self._rng.random() < 0.15:
            self.seen.append(self.state.copy())


def calibration_error(said: Sequence[np.ndarray], won: Sequence[Sequence[float]]) -> str:
    """The gap between chance and outcome in ten bins, each weighed by its size, in points.

    Each game gives its chances by moment and seat, and its shares of the win. A game's moments
    are not independent, so the interval comes from drawing whole games again.
    """
    gaps = np.array(
        [
            np.bincount(np.minimum(it * 10, 9).astype(int).ravel(), (it - shares).ravel(), 10)
            for it, shares in zip(said, won, strict=True)
        ]
    )
    size, rng = sum(it.size for it in said), np.random.default_rng(0)
    error = 100 * np.abs(gaps.sum(0)).sum() / size
    draws = rng.multinomial(len(gaps), np.full(len(gaps), 1 / len(gaps)), 400)
    luck = np.quantile(100 * np.abs((draws - 1) @ gaps).sum(1) / size, 0.95)
    return f"{error:.1f} ({max(0, error - luck):.1f} to {error + luck:.1f})"


@click.group(help=__doc__)
@click.option("--games", default=400, type=click.IntRange(2), help="For each row.")
@click.option("--seed", default=314159)
@click.pass_context
def main(context: click.Context, games: int, seed: int) -> None:
    gc.set_threshold(100_000)
    context.obj = games, seed


@main.command()
@click.argument("bot")
@click.argument("against")
@click.option("--rules", default="2, classic", type=click.Choice(list(RULE_SETS)))
@click.pass_obj
def pair(size: tuple[int, int], bot: str, against: str, rules: str) -> None:
    """One bot at a table of another. Each is a level, `network` or a file of weights."""
    print(match(rules, bot, against, *size))


@main.command()
@click.option("--rules", default="2, classic", type=click.Choice(list(RULE_SETS)))
@click.pass_obj
def ladder(size: tuple[int, int], rules: str) -> None:
    """Each rung against the one below, up to the last that does not search."""
    for below, above in pairwise(TEMPERATURES):
        print(match(rules, above, below, *size), flush=True)


@main.command()
@click.option("--against", default="strong")
@click.option("--only", type=click.IntRange(1, len(WAITERS)), multiple=True, help="These rows.")
@click.pass_obj
def waiting(size: tuple[int, int], against: str, only: tuple[int, ...]) -> None:
    """Bots that wait, and then play with the weights of master."""
    for row, waiter in enumerate(WAITERS, 1):
        if row in only or not only:
            print(match("2, revised", waiter, against, *size), flush=True)


@main.command()
@click.option("--bot", default="strong", help="Plays every seat.")
@click.pass_obj
def calibration(size: tuple[int, int], bot: str) -> None:
    """The win chance of a public state against the outcome, in each rule set."""
    games, seed = size
    for name, setup in RULE_SETS.items():
        rng = Random(f"measuring {seed}")
        players = [player(bot, setup, rng) for _ in range(setup.players)]
        tables = (WatchedTable(setup, players, rng) for _ in range(games))
        said, won = [], []
        for table in Arena(tables, 384, seed).play_all():
            if outlooks := value.outlooks([value.Moment(state) for state in table.seen]):
                said.append(np.array([outlook.win_chance for outlook in outlooks]))
                won.append(table.win_shares())
        print(f"| {name} | {calibration_error(said, won)} |", flush=True)


if __name__ == "__main__":
    main()
