"""Measures how well the league's ratings recover the known order of the bots' levels.

Run from the checkout: python -m tools.measure_ratings --players 4 --leagues 20
"""

from datetime import UTC, datetime, timedelta
from itertools import combinations, cycle
from random import Random
from statistics import correlation, mean, median

import click

from bulbous_p2p.audit.results import GameResult, SeatResult
from bulbous_p2p.bots.simulator import Match
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.league.tables import League

START = datetime(2026, 1, 1, tzinfo=UTC)


def played(setup: Setup, levels: tuple[str, ...], seed: int, number: int) -> GameResult:
    """Without cryptography, which changes no result."""
    _state, game = Match(setup, levels, seed).play(number)
    seats = []
    for level, seat in zip(levels, game.seats, strict=True):
        total, won = game.totals[seat], seat in game.winners
        place = 1 + sum(other > total for other in game.totals)
        seats.append(
            SeatResult(seat, level, level, seat, seat, "won" if won else "lost", place, total)
        )
    return GameResult(str(number), setup.game, START + timedelta(number), True, tuple(seats))


def spearman(setup: Setup, levels: list[str], games: int, seed: int) -> float:
    """Of one league, in which every set of levels takes its turn at the table."""
    tables = list(combinations(levels, setup.players))
    Random(seed).shuffle(tables)
    schedule = zip(range(games * len(levels) // setup.players), cycle(tables))
    [ranking] = League(played(setup, table, seed, number) for number, table in schedule).rankings
    ranks = [-(ranking.entries[level].rank or 0) for level in levels]
    return correlation(range(len(levels)), ranks)


@click.command(help=__doc__)
@click.option("--game", default="bulbous")
@click.option("--players", default=4)
@click.option("--levels", default="random,casual,steady,strong", help="The weakest first.")
@click.option("--games", default=30, help="For each bot.")
@click.option("--leagues", default=20)
def main(game: str, players: int, levels: str, games: int, leagues: int) -> None:
    setup = registry.find(game).setup(players)
    found = [spearman(setup, levels.split(","), games, seed) for seed in range(leagues)]
    print(f"Spearman: mean {mean(found):.2f}, median {median(found):.2f}, least {min(found):.2f}")
    print(f"The exact order in {sum(it > 0.999 for it in found)} of {leagues} leagues")


if __name__ == "__main__":
    main()
