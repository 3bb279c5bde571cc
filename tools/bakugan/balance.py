"""Plays each ready kit of Bakugan against each other one, and prints the table of wins.

python -m tools.bakugan.balance --games 400 --bot steady
"""

import sys
from collections import Counter
from itertools import combinations
from random import Random

import click

from bulbous_p2p.bots.registry import LEVELS, make_bot
from bulbous_p2p.engine.contract import Decide, Move, Setup
from bulbous_p2p.engine.open_game import OpenGame
from bulbous_p2p.games.bakugan.game import GAME
from bulbous_p2p.games.bakugan.kits import ready as ready_kits
from bulbous_p2p.games.bakugan.ruleset import rule_set

FAIR = (0.4, 0.6)


def first_seat_share(setup: Setup, kits: tuple[Move, Move], level: str, rng: Random) -> float:
    game = OpenGame(GAME.start(setup))
    need = game.state.need
    assert isinstance(need, Decide)
    game.decide({seat: need.mixed(kit, rng.shuffle) for seat, kit in enumerate(kits)})
    winners = game.play_out([make_bot(level, GAME.name, rng).choose] * 2, rng).winners
    return (0 in winners) / len(winners)


@click.command(help=__doc__)
@click.option("--games", default=400, type=click.IntRange(1), help="For each pair of kits.")
@click.option("--bot", default="steady", type=click.Choice(LEVELS), help="Plays both seats.")
@click.option("--season", default="3", type=click.Choice(["1", "2", "3"]))
@click.option("--big-game", is_flag=True)
@click.option("--seed", default=1)
def main(games: int, bot: str, season: str, big_game: bool, seed: int) -> None:
    setup, rng = GAME.setup(2, season=season, big="yes" if big_game else "no"), Random(seed)
    kits = ready_kits(rule_set(setup))
    wins: Counter[tuple[str, str]] = Counter()
    for one, other in combinations(kits, 2):
        pair = kits[one], kits[other]
        won = round(sum(first_seat_share(setup, pair, bot, rng) for _ in range(games)))
        wins[one, other], wins[other, one] = won, games - won

    print("| Kit | " + " | ".join(name.title() for name in kits) + " | The field |")
    print("|---" * (len(kits) + 2) + "|")
    shares = {one: sum(wins[one, o] for o in kits) / games / (len(kits) - 1) for one in kits}
    for one, share in shares.items():
        cells = ("" if one == other else f"{wins[one, other] / games:.0%}" for other in kits)
        print(f"| {one.title()} | " + " | ".join(cells) + f" | {share:.1%} |")
    if not all(FAIR[0] <= share <= FAIR[1] for share in shares.values()):
        sys.exit("A kit wins less than 40% or more than 60% against the field.")


if __name__ == "__main__":
    main()
