"""Measures the coach against its targets. The whole run takes about seven minutes of one core.

python -m tools.coach.measure [--seed N] [--games N] [speed] [joker] [stability] [ladder] [no_card]

It prints the figures so far after each game, so it can be stopped at any time.
"""

import argparse
import os
import time
from collections import defaultdict
from random import Random
from statistics import fmean
from unittest.mock import patch

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the command does

from bulbous_p2p.bots.evaluation import evaluator_for, mean_of
from bulbous_p2p.bots.ladder import LADDER
from bulbous_p2p.bots.tally import interval
from bulbous_p2p.coach import mistakes
from bulbous_p2p.coach.review import SHOWN, Review
from bulbous_p2p.games.bulbous import moves
from bulbous_p2p.games.bulbous.coach import facts, reasons
from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.games.bulbous.pieces import JOKERS
from tools.coach.games import played

FOUR, TWO = GAME.setup(4), GAME.setup(2)
UNDECIDED = (0.1, 0.9)


def summary(values):
    """With its 95% interval."""
    if isinstance(values[0], bool):
        low, high = interval(sum(values), len(values))
        return f"{fmean(values):.1%} ({low:.1%} to {high:.1%}), n={len(values)}"
    value, error = mean_of(values)
    low, high = value - 1.96 * error, value + 1.96 * error
    return f"{value:.2f} ({low:.2f} to {high:.2f}), n={len(values)}"


def top(game, seat, seed=0):
    return [
        it.decision.count for it in mistakes.review_seat(game, seat, seed=seed).mistakes[:SHOWN]
    ]


def speed(seed):
    """CPU seconds to review every seat of a game of four `steady`."""
    game, start = played(FOUR, ["steady"], seed), time.process_time()
    Review(game).marks()
    yield "seconds", time.process_time() - start


def joker(seed):
    """A `strong` seat of four throws one Joker away, while its chance to win is 10% to 90%."""
    game = played(FOUR, ["strong"], seed, thrower := _Thrower(seed))
    if thrower.move:
        own = (it for it in game.decisions if it.view.seat == thrower.seat)
        thrown = next(it for it in own if it.move is thrower.move)
        yield "in its top three", thrown.count in top(game, thrower.seat)


class _Thrower:
    def __init__(self, seed):
        self.seat, self.move, self._rng = seed % 4, None, Random(seed)

    def __call__(self, view):
        held, phase = sorted(JOKERS & set(view.hand)), view.state.phase
        if self.move or view.seat != self.seat or not held or phase not in ("action", "discard"):
            return None
        [outlook] = evaluator_for("bulbous").outlooks([view.state])
        if (
            UNDECIDED[0] <= outlook.win_chance[self.seat] <= UNDECIDED[1]
            and self._rng.random() < 0.3
        ):
            self.move = (moves.swap if phase == "action" else moves.discard)(held[0])
        return self.move


def stability(seed):
    """Of a `steady` seat's top three among four, how many are there under another seed too."""
    game = played(FOUR, ["steady"], seed)
    yield "kept", len({*top(game, seed % 4, 0)} & {*top(game, seed % 4, 1)})


def ladder(seed):
    """Points lost a game by each rung, against `steady` with two players."""
    with patch.object(mistakes, "PASSES", mistakes.PASSES[:1]):  # the figure needs no other
        for rung in LADDER:
            game = played(TWO, [rung.level, "steady"], seed)
            yield f"{rung.number} {rung.name}", mistakes.review_seat(game, 0).points_lost


def no_card(seed):
    """How often a seat that "probably has no card" has none, among four `strong`."""
    game = played(FOUR, ["strong"], seed)
    for it in (it for it in game.decisions if it.move.verb == "bet"):
        for seat, chance in facts.chance_of_no_card(it.view).items():
            if chance >= reasons.PROBABLY:
                hand = game.after(it.count).hands[seat]
                yield "true", not facts.playable(hand, it.view.state.contested)


GAMES = {speed: 5, joker: 60, stability: 60, ladder: 15, no_card: 10}


def main():
    measures = {it.__name__: it for it in GAMES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="|".join(measures), default=list(measures))
    parser.add_argument("--seed", type=int, default=740_000, help="of the first game")
    parser.add_argument("--games", type=int, help="for each measure")
    arguments = parser.parse_args()
    for measure in map(measures.__getitem__, arguments.measures):
        print(measure.__doc__)
        found = defaultdict(list)
        for number in range(arguments.games or GAMES[measure]):
            for label, value in measure(arguments.seed + number):
                found[label].append(value)
            print("; ".join(f"{k}: {summary(it)}" for k, it in found.items()), flush=True)


if __name__ == "__main__":
    main()
