"""Measures the bots of Bulbous against each other, and how long `strong` takes to decide.

    python -m tools.bulbous.measure_bots

Training draws its games from seeds of another form, so it has met none of these.
"""

import time
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import quantiles

import click

from bulbous_p2p.bots.simulator import Match, simulate
from bulbous_p2p.bots.tally import interval
from bulbous_p2p.engine.contract import Move, View
from bulbous_p2p.engine.open_game import OpenGame
from bulbous_p2p.games.bulbous.bots.strong import Strong
from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.games.bulbous.state import Bulbous
from tools.bulbous.measure_variants import RULE_SETS

RIVALS = Path(__file__).with_name("rival_bot.py")
HABITS = ("Passer", "OneCard", "Bluffer", "AllIn")
CLASSES = {"Loner": f"{__file__}:Loner"} | {n: f"{RIVALS}:{n}" for n in ("Thrifty", *HABITS)}
CLASSIC = ("2, classic", "4, classic")
PAIRS = ["strong casual", "strong Thrifty", "steady casual", "Thrifty steady", "casual random"]
PARTS: dict[str, list[tuple[str, ...]]] = {
    "steady": [(name, "strong", "steady") for name in RULE_SETS],
    "others": [(name, *pair.split()) for pair in PAIRS for name in CLASSIC],
    "teamwork": [("teams, classic", "strong", "Loner")],
    "habits": [(name, "strong", habit) for habit in HABITS for name in CLASSIC],
}


class Loner(Strong):
    """`strong`, but not told that it has a partner: what it loses is what teamwork gains."""

    def choose(self, view: View[Bulbous]) -> Move:
        state = view.state  # a copy, as for any user's bot
        state.rules = replace(state.rules, sides=tuple((seat,) for seat in range(state.players)))
        return super().choose(view)


def win_share(
    rule_set: str, bot: str, against: str, *, games: int, seed: int, jobs: int | None
) -> str:
    setup = RULE_SETS[rule_set]
    side = (0, 2) if setup.option("teams") == "yes" else (0,)
    names = [bot if index in side else against for index in range(setup.players)]
    match = Match(setup, tuple(CLASSES.get(name, name) for name in names), seed)
    tally = simulate(match, games, jobs)
    wins = float(sum(tally.wins[index] for index in side))
    low, high = interval(wins, tally.games)
    return f"{wins / tally.games:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def thinking_times(fresh: bool) -> list[float]:
    """In CPU milliseconds. A `fresh` bot reads the whole game first, as one does for a hint."""
    times, kept = [], Strong()

    def choose(view: View[Bulbous]) -> Move:
        began = time.process_time()
        move = (Strong() if fresh else kept).choose(view)
        times.append(1000 * (time.process_time() - began))
        return move

    for seed, setup in enumerate(RULE_SETS.values()):
        OpenGame(GAME.start(setup)).play_out([choose] * setup.players, Random(seed))
    return times


@click.command(help=__doc__)
@click.option("--games", default=1000, type=click.IntRange(1), help="For each match.")
@click.option("--seed", default=602214)
@click.option("--jobs", type=click.IntRange(1), help="Processes.  [default: one for each core]")
@click.option("--only", type=click.Choice(list(PARTS)), help="One group of matches.")
def main(games: int, seed: int, jobs: int | None, only: str | None) -> None:
    for label, fresh in (("playing", False), ("taking over", True)):
        times = thinking_times(fresh)
        p95 = quantiles(times, n=20)[-1]
        print(f"{label}: {len(times)} decisions, 95% in {p95:.1f} ms, all in {max(times):.1f} ms")
    print("\n| Rule set | Bot | Against | Wins (95% interval) |\n|---|---|---|---|")
    for part in [only] if only else PARTS:
        for match in PARTS[part]:
            share = win_share(*match, games=games, seed=seed, jobs=jobs)
            print("|", " | ".join([*match, share]), "|", flush=True)


if __name__ == "__main__":
    main()
