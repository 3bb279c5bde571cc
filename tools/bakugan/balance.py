"""Plays each ready kit of Bakugan against each other one, and prints the table of wins.

python -m tools.bakugan.balance --games 400 --bot steady
"""

import sys
from collections import Counter
from itertools import combinations

import click

from bulbous_p2p.bots.registry import LEVELS
from bulbous_p2p.bots.simulator import Match
from bulbous_p2p.games.bakugan.game import GAME
from bulbous_p2p.games.bakugan.kits import ready as ready_kits
from bulbous_p2p.games.bakugan.ruleset import rule_set
from bulbous_p2p.games.bakugan.trial import share_won

FAIR = (0.42, 0.58)


@click.command(help=__doc__)
@click.option("--games", default=400, type=click.IntRange(1), help="For each pair of kits.")
@click.option("--bot", default="steady", type=click.Choice(LEVELS), help="Plays both seats.")
@click.option("--season", default="3", type=click.Choice(["1", "2", "3"]))
@click.option("--big-game", is_flag=True)
@click.option("--seed", default=1)
def main(games: int, bot: str, season: str, big_game: bool, seed: int) -> None:
    setup = GAME.setup(2, season=season, big=big_game)
    kits = ready_kits(rule_set(setup))
    wins: Counter[tuple[str, str]] = Counter()
    for number, (one, other) in enumerate(combinations(kits, 2)):
        match = Match(setup, (bot, bot), 100 * seed + number, (kits[one], kits[other]))
        won = round(games * share_won(match, games))
        wins[one, other], wins[other, one] = won, games - won

    print("| Kit | " + " | ".join(name.title() for name in kits) + " | The field |")
    print("|---" * (len(kits) + 2) + "|")
    shares = {one: sum(wins[one, o] for o in kits) / games / (len(kits) - 1) for one in kits}
    for one, share in shares.items():
        cells = ("" if one == other else f"{wins[one, other] / games:.0%}" for other in kits)
        print(f"| {one.title()} | " + " | ".join(cells) + f" | {share:.1%} |")
    if not all(FAIR[0] <= share <= FAIR[1] for share in shares.values()):
        sys.exit("A kit wins less than 42% or more than 58% against the field.")


if __name__ == "__main__":
    main()
