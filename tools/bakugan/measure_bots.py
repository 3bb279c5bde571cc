"""Measures the bots of Bakugan against each other, and how long `strong` takes to decide.

python -m tools.bakugan.measure_bots --games 1000
"""

import time
from itertools import product
from random import Random
from statistics import quantiles

import click

from bulbous_p2p.bots.simulator import Match, simulate
from bulbous_p2p.bots.tally import interval
from bulbous_p2p.engine.contract import Move, Setup, View
from bulbous_p2p.engine.open_game import OpenGame
from bulbous_p2p.games.bakugan.bots.strong import Strong
from bulbous_p2p.games.bakugan.game import GAME
from bulbous_p2p.games.bakugan.state import Bakugan

MATCHES = [
    ("strong", "steady", 2),
    ("steady", "casual", 2),
    ("casual", "random", 2),
    ("strong", "steady", 4),
]


def thinking_times(setup: Setup, count: int, rng: Random) -> list[float]:
    """In CPU milliseconds, for the decisions that leave a choice."""
    times: list[float] = []

    def choose(view: View[Bakugan]) -> Move:
        began = time.process_time()
        move = Strong(rng).choose(view)
        if len(view.moves()) > 1:
            times.append(1000 * (time.process_time() - began))
        return move

    while len(times) < count:
        OpenGame(GAME.start(setup)).play_out([choose] * setup.players, rng)
    return times


@click.command(help=__doc__)
@click.option("--games", default=1000, type=click.IntRange(0), help="For each match of two.")
@click.option("--decisions", default=200, type=click.IntRange(2), help="To time, for each table.")
@click.option("--seed", default=2718)
@click.option("--jobs", type=click.IntRange(1), help="Processes.  [default: one for each core]")
def main(games: int, decisions: int, seed: int, jobs: int | None) -> None:
    print("| Players | Big Game | Median | 95th percentile | Slowest |\n" + "|---" * 5 + "|")
    for big, players in product(("no", "yes"), (2, 3, 4)):
        times = thinking_times(GAME.setup(players, big=big), decisions, Random(seed))
        cuts = quantiles(times, n=20)
        figures = " | ".join(f"{ms:.0f} ms" for ms in (cuts[9], cuts[-1], max(times)))
        print(f"| {players} | {big} | {figures} |", flush=True)
    if games:
        print("\n| Bot | Against | Players | Games | Wins | 95% interval |\n" + "|---" * 6 + "|")
    for bot, against, players in MATCHES if games else ():
        match = Match(GAME.setup(players), (bot, *[against] * (players - 1)), seed)
        count = games if players == 2 else max(1, games // 4)
        wins = simulate(match, count, jobs).wins[0]
        low, high = interval(wins, count)
        share = f"{count} | {float(wins / count):.1%} | {low:.1%} to {high:.1%}"
        print(f"| {bot} | {against} | {players} | {share} |", flush=True)


if __name__ == "__main__":
    main()
