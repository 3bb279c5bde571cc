"""Replaces a seat at every step of a whole game, for each game and rule set.

Each run checks that the stayers keep their hands and seals, and that every card is in one place.
It then plays to the end, audits the transcript, and scores its open record. The proofs are the real
ones, but on a toy group, unless --curve is given.
"""

import argparse
from contextlib import nullcontext
from itertools import count

from tests.table.departures import Departures, check_ending, replace_at
from tools.simulation.memo import memoised
from tools.simulation.toy_group import toy_group

SETUPS = {
    "classic-2": ("bulbous", 2, {}),
    "classic-3": ("bulbous", 3, {}),
    "classic-4": ("bulbous", 4, {}),
    "teams": ("bulbous", 4, {"teams": True}),
    "revised-2": ("bulbous", 2, {"rules": "revised"}),
    "revised-3": ("bulbous", 3, {"rules": "revised"}),
    "revised-teams": ("bulbous", 4, {"rules": "revised", "teams": True}),
    "revised-4": ("bulbous", 4, {"rules": "revised"}),
    "season-1": ("bakugan", 2, {"season": 1}),
    "season-2": ("bakugan", 3, {"season": 2}),
    "season-3": ("bakugan", 4, {"season": 3}),
    "big": ("bakugan", 2, {"big": True}),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setups", nargs="*", help=", ".join(SETUPS))
    parser.add_argument("--every", type=int, default=1, help="try one step in this many")
    parser.add_argument("--curve", action="store_true", help="use the real group, which is slow")
    given = parser.parse_args()
    for name in given.setups or SETUPS:
        game, players, options = SETUPS[name]
        with nullcontext() if given.curve else toy_group(), memoised():
            for run, step in enumerate(count(1, given.every)):
                table = Departures(game, players, **options)
                try:
                    if not replace_at(table, step, leaver=run % players):
                        break
                    check_ending(table)
                except Exception as error:
                    error.add_note(f"{name}, step {step}, seat {run % players}")
                    raise
        print(f"{name}: {run} replacements, each played to a valid result", flush=True)


if __name__ == "__main__":
    main()
