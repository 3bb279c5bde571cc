"""Counts how the network of `master` plays against itself, for docs/strategy.md.

python -m tools.bulbous.measure_habits
"""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import fmean

import click

from bulbous_p2p.engine.contract import Move, View
from bulbous_p2p.games.bulbous.bots import network
from bulbous_p2p.games.bulbous.moves import pieces_of
from bulbous_p2p.games.bulbous.pieces import CREATURES, JOKERS, PLAYABLE, has_joker
from bulbous_p2p.games.bulbous.state import Bulbous
from tools.bulbous.arena import Arena, Policy, Table
from tools.bulbous.measure_variants import RULE_SETS


def habits(view: View[Bulbous], move: Move) -> Iterator[tuple[str, bool]]:
    """Each habit that this decision could have shown, and whether it did."""
    state = view.state
    if state.phase == "activate" and not state.round:
        for name in pieces_of(move):
            yield "opens with a creature of one or two slots", CREATURES[name].slots < 3
    if state.phase != "action":
        return
    creature, bets = state.contested, move.verb == "bet"
    playable = PLAYABLE[creature.colour].intersection(view.hand)
    last = len(state.bulbs[creature]) + 1 == creature.slots
    slot = "the last slot" if last else "an earlier slot"
    free = not state.bets and (view.seat + 1) % state.players == state.governor
    if not bets:
        yield "swaps, when it does not bet", move.verb == "swap"
        if move.verb == "swap":
            yield "swaps two cards, when it swaps", len(move.cards) == 2
    if free and playable - JOKERS:
        yield "takes a free trick", bets
        if bets and len(playable) > 1:
            yield "takes a free trick with one card of several", len(move.spent) == 1
    elif playable and not free:
        yield f"contests {slot}, when it can", bets
        if has_joker(playable):
            yield f"plays its Joker for {slot}", bets and has_joker(move.spent)
        elif bets and len(playable) > 1:
            yield f"bets all of its colour for {slot}", len(move.spent) == len(playable)


@click.command(help=__doc__)
@click.option("--games", default=150, type=click.IntRange(1), help="For each rule set.")
@click.option("--seed", default=314159)
def main(games: int, seed: int) -> None:
    rng, policy = Random(f"measuring {seed}"), Policy(network.trained("master"))
    for name in ("2, classic", "4, classic", "2, revised"):
        setup, shown = RULE_SETS[name], defaultdict[str, list[bool]](list)
        arena = Arena(
            (Table(setup, [policy] * setup.players, rng) for _ in range(games)), 384, seed
        )
        while answered := arena.step():
            for table, _, (view, _, _) in answered[0].asked:
                for habit, did in habits(view, table.moves[view.seat]):
                    shown[habit].append(did)
        for habit, times in sorted(shown.items()):
            print(f"| {name} | {habit} | {fmean(times):.0%} of {len(times)} |")


if __name__ == "__main__":
    main()
