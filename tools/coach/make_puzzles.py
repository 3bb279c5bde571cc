"""Makes the puzzles that come with Bulbous, from games among bots of every rule set.

python -m tools.coach.make_puzzles [--count N] [--seed N]

A position is kept if one move beats every other legal move by a wide margin, under two seeds.
"""

import argparse
import json
import os
from collections import Counter
from itertools import count, cycle

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from bulbous_p2p.bots.evaluation import Question
from bulbous_p2p.coach.advisers import move_evaluator_for
from bulbous_p2p.coach.puzzles import MARGIN, clearly_best, puzzle_at
from bulbous_p2p.games.bulbous.coach import ADVISER, PUZZLES
from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.games.bulbous.pieces import has_joker
from tools.coach.games import played

SETUPS = (
    GAME.setup(2),
    GAME.setup(4),
    GAME.setup(3),
    GAME.setup(2),
    GAME.setup(4, rules="revised"),
    GAME.setup(4, teams="yes"),
    GAME.setup(2, rules="revised"),
)
LAST_ROUND = 12
"""A longer record would only make the file larger."""
TRIED_A_GAME = 4
MOST_OF_A_KIND = 0.35


def promising(game):
    """Where the bot went wrong among several moves, and a quick look finds one far ahead."""
    evaluator = move_evaluator_for("bulbous")
    asked = []
    for it in game.decisions:
        suits = it.can_be_judged and ADVISER.suits_a_puzzle(it.view)
        if suits and it.view.state.round <= LAST_ROUND and len(it.view.moves()) > 2:
            candidates = evaluator.candidates(it.view, 3)
            if len(candidates) > 1 and candidates[0] != it.move:
                asked.append((it, Question(it.view, candidates)))
    found = evaluator.estimate([question for _, question in asked], deals=6, seed=100)
    leads = []
    for (decision, _), estimates in zip(asked, found, strict=True):
        first, second, *_ = sorted((it.win_chance.value for it in estimates), reverse=True)
        leads.append((first - second, decision))
    leads.sort(key=lambda it: -it[0])
    return [decision for lead, decision in leads[:TRIED_A_GAME] if lead > 1.5 * MARGIN]


def puzzles(wanted, seed):
    kinds = Counter()
    for number, setup in zip(count(seed), cycle(SETUPS)):
        game = played(setup, ["steady", "4", "5"], number)
        for decision in promising(game):
            answer = clearly_best(decision.view, 1.5 * MARGIN)
            if answer is None or answer == decision.move:
                continue
            kind = answer.verb, has_joker(answer.spent), len(answer.spent) > 1
            room = kinds[kind] < MOST_OF_A_KIND * wanted
            if room and answer == clearly_best(decision.view, seed=10):
                kinds[kind] += 1
                yield puzzle_at(game, decision, answer)
                if kinds.total() == wanted:
                    return


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--seed", type=int, default=910_000)
    arguments = parser.parse_args()
    rows = []
    for puzzle in puzzles(arguments.count, arguments.seed):
        rows.append(json.dumps(puzzle.stored(), separators=(",", ":")))
        print(len(rows), puzzle.stored()["answer"], flush=True)
        text = '{"format": 1, "puzzles": [\n' + ",\n".join(rows) + "\n]}\n"
        PUZZLES.write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
