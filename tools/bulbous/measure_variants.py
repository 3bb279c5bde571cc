"""Prints each seat's win share and the game's length in every rule set of Bulbous.

    python -m tools.bulbous.measure_variants

A game's length leaves out the rounds that are passed through once every bulb is placed.
"""

from collections import Counter
from statistics import mean, quantiles

import click

from bulbous_p2p.bots.simulator import Match
from bulbous_p2p.games.bulbous import events
from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.games.bulbous.state import Bulbous

RULE_SETS = {
    f"{name}, {rules}": GAME.setup(players, rules=rules, teams=teams)
    for name, players, teams in [
        ("2", 2, "no"),
        ("3", 3, "no"),
        ("4", 4, "no"),
        ("teams", 4, "yes"),
    ]
    for rules in ("classic", "revised")
}


def row(match: Match, games: int) -> list[str]:
    players = match.setup.players
    by_seat, from_governor = [0.0] * players, [0.0] * players
    rounds, tricks, totals, ran_out = [], 0, 0, 0
    for number in range(games):
        state, result = match.play(number)
        assert isinstance(state, Bulbous)
        seated = state.log[0]
        assert isinstance(seated, events.Seated)
        told = Counter(map(type, state.log))
        for seat in result.winners:
            # A partner's win is the team's, so that an even share in teams is a half.
            share = len(state.rules.sides[0]) / len(result.winners)
            by_seat[seat] += share
            from_governor[(seat - seated.governor) % players] += share
        rounds.append(told[events.RoundBegan])
        tricks += told[events.TrickBegan]
        totals += max(result.totals)
        ran_out += state.settled
    low, *_, high = quantiles(rounds, n=20)
    return [
        *(
            " / ".join(f"{100 * wins[seat] / games:.1f}" for seat in range(players))
            for wins in (by_seat, from_governor)
        ),
        f"{mean(rounds):.1f} ({low:.0f} to {high:.0f})",
        f"{tricks / games:.1f}",
        f"{totals / games:.1f}",
        f"{ran_out / games:.1%}",
    ]


@click.command(help=__doc__)
@click.option("--games", default=10_000, type=click.IntRange(2), help="For each rule set.")
@click.option("--bot", default="steady", help="Plays every seat.")
@click.option("--seed", default=7)
@click.option("--only", type=click.Choice(list(RULE_SETS)), help="One rule set.")
def main(games: int, bot: str, seed: int, only: str | None) -> None:
    print("| Rule set | Wins by seat, % | From the first Governor, % | Rounds | Tricks", end=" ")
    print("| Top score | Bulbs ran out |")
    print("|---" * 7 + "|")
    for name, setup in RULE_SETS.items():
        if only in (None, name):
            match = Match(setup, (bot,) * setup.players, seed)
            print("|", " | ".join([name, *row(match, games)]), "|", flush=True)


if __name__ == "__main__":
    main()
