"""Replaces a seat at every step of a whole game, for each game and rule set.

Each run checks that the stayers keep their hands and seals, and that every card is in one place.
It then plays to the end, audits the transcript, and scores its open record. With --ends N only
one run in N does that second part, which costs many times as much as the first.
"""

import argparse
from itertools import count

from tests.table.departures import Departures, check_ending, replace_at
from tools.simulation.memo import memoised

SETUPS = {
    "classic-2": ("bulbous", 2, {}),
    "classic-3": ("bulbous", 3, {}),
    "classic-4": ("bulbous", 4, {}),
    "teams": ("bulbous", 4, {"teams": True}),
    "revised": ("bulbous", 4, {"rules": "revised"}),
    "season-1": ("bakugan", 2, {"season": 1}),
    "season-2": ("bakugan", 3, {"season": 2}),
    "season-3": ("bakugan", 4, {"season": 3}),
    "big": ("bakugan", 2, {"big": True}),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setups", nargs="*", help=", ".join(SETUPS))
    parser.add_argument("--every", type=int, default=1, help="try one step in this many")
    parser.add_argument("--ends", type=int, default=1)
    given = parser.parse_args()
    for name in given.setups or SETUPS:
        game, players, options = SETUPS[name]
        ends = 0
        with memoised():
            for run, step in enumerate(count(1, given.every)):
                table = Departures(game, players, **options)
                try:
                    if not replace_at(table, step, leaver=run % players):
                        break
                    if run % given.ends == 0:
                        check_ending(table)
                        ends += 1
                except Exception as error:
                    error.add_note(f"{name}, step {step}, seat {run % players}")
                    raise
        print(f"{name}: {run} replacements, {ends} of them played to a valid result", flush=True)


if __name__ == "__main__":
    main()
