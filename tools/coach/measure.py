"""Measures the coach against its targets. The whole run takes about ten minutes of one core.

python -m tools.coach.measure [--seed N] [--scale X] [speed] [joker] [stability] [ladder] [reasons]
"""

import argparse
import os
import time
from itertools import count, islice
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


def mean(values):
    value, error = mean_of(values)
    return (
        f"{value:.2f} ({value - 1.96 * error:.2f} to {value + 1.96 * error:.2f}), n={len(values)}"
    )


def share(hits):
    low, high = interval(sum(hits), len(hits))
    return f"{fmean(hits):.1%} ({low:.1%} to {high:.1%}), n={len(hits)}"


def top(game, seat, seed=0):
    return [
        it.decision.count for it in mistakes.review_seat(game, seat, seed=seed).mistakes[:SHOWN]
    ]


def speed(seeds, scale):
    """CPU seconds to review every seat of a game of four `steady`."""
    times = []
    for seed in islice(seeds, max(2, round(5 * scale))):
        game, start = played(FOUR, ["steady"], seed), time.process_time()
        Review(game).marks()
        times.append(time.process_time() - start)
    yield mean(times)


def joker(seeds, scale):
    """A `strong` seat of four throws one Joker away, while its chance to win is 10% to 90%."""
    hits = []
    while len(hits) < 50 * scale:
        seed = next(seeds)
        game = played(FOUR, ["strong"], seed, thrower := _Thrower(seed))
        if thrower.move:
            own = (it for it in game.decisions if it.view.seat == thrower.seat)
            thrown = next(it for it in own if it.move is thrower.move)
            hits.append(thrown.count in top(game, thrower.seat))
    yield share(hits)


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


def stability(seeds, scale):
    """Of a `steady` seat's top three among four, how many are there under another seed too."""
    kept = []
    for seed in islice(seeds, round(30 * scale)):
        game = played(FOUR, ["steady"], seed)
        kept.append(len({*top(game, seed % 4, 0)} & {*top(game, seed % 4, 1)}))
    yield mean(kept)


def ladder(seeds, scale):
    """Points lost a game by each rung, against `steady` with two players."""
    games = list(islice(seeds, round(12 * scale)))
    with patch.object(mistakes, "PASSES", mistakes.PASSES[:1]):  # the figure needs no other
        for rung in LADDER:
            reviews = (
                mistakes.review_seat(played(TWO, [rung.level, "steady"], s), 0) for s in games
            )
            yield f"{rung.number} {rung.name}: {mean([it.points_lost for it in reviews])}"


def reasons_hold(seeds, scale):
    """How often a seat that "probably has no card" has none, among four `strong`."""
    hits = []
    for seed in islice(seeds, round(10 * scale)):
        game = played(FOUR, ["strong"], seed)
        for it in game.decisions:
            if it.move.verb == "bet":
                for seat, chance in facts.chance_of_no_card(it.view).items():
                    if chance >= reasons.PROBABLY:
                        hand = game.after(it.count).hands[seat]
                        hits.append(not facts.playable(hand, it.view.state.contested))
    yield share(hits)


MEASURES = {
    "speed": speed,
    "joker": joker,
    "stability": stability,
    "ladder": ladder,
    "reasons": reasons_hold,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="|".join(MEASURES), default=list(MEASURES))
    parser.add_argument("--seed", type=int, default=730_000, help="of the first game")
    parser.add_argument("--scale", type=float, default=1.0, help="of the number of games")
    arguments = parser.parse_args()
    for name in arguments.measures:
        start = time.process_time()
        print(MEASURES[name].__doc__)
        for line in MEASURES[name](count(arguments.seed), arguments.scale):
            print(f"  {line}", flush=True)
        print(f"  [{time.process_time() - start:.0f} s of CPU]", flush=True)


if __name__ == "__main__":
    main()
