"""Measures how often whoever starts wins a game of Bakugan, with one level in every seat.

python -m tools.bakugan.first_turn --games 1000 random casual steady
"""

import click

from bulbous_p2p.bots.registry import ALL_LEVELS
from bulbous_p2p.bots.simulator import Match, simulate
from bulbous_p2p.bots.tally import interval
from bulbous_p2p.games.bakugan.game import GAME


@click.command(help=__doc__)
@click.argument("levels", nargs=-1, required=True, type=click.Choice(ALL_LEVELS))
@click.option("--games", default=1000, type=click.IntRange(1), help="For each table.")
@click.option("--seed", default=1)
def main(levels: tuple[str, ...], games: int, seed: int) -> None:
    print("| Level | Games | 2 players | 3 players | 4 players |\n" + "|---" * 5 + "|")
    for level in levels:
        cells = []
        for players in GAME.player_counts:
            match = Match(GAME.setup(players, first="0"), (level,) * players, seed)
            wins = simulate(match, games, jobs=1).seat_wins[0]
            low, high = interval(wins, games)
            cells.append(f"{float(wins / games):.0%} ± {50 * (high - low):.0f}")
        print(f"| `{level}` | {games:,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
