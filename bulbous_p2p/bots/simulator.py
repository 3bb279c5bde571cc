"""Plays bots against bots with no cryptography, on every core, and adds up the results."""

import multiprocessing
import os
import random
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import redirect_stdout
from dataclasses import dataclass
from multiprocessing.connection import wait
from typing import Any, Self

from bulbous_p2p import i18n
from bulbous_p2p.bots.registry import LEVELS, make_bot
from bulbous_p2p.bots.tally import Result, Tally
from bulbous_p2p.errors import Problem
from bulbous_p2p.games import registry
from bulbous_p2p.games.contract import Move, Setup, State, View
from bulbous_p2p.games.open_game import OpenGame
from bulbous_p2p.i18n import _

_BATCH = 20
_MOST_WORKERS = 61  # the limit on Windows


@dataclass(frozen=True, slots=True)
class Match:
    """One bot for each seat. A game depends on the seed and its number, and on nothing else."""

    setup: Setup
    bots: tuple[str, ...]
    seed: int

    @classmethod
    def between(cls, listed: str, setup: Setup, seed: int) -> Self:
        """From names with commas between them. One name takes every seat. Raises `Problem`."""
        names = tuple(
            name.lower() if name.lower() in LEVELS else name
            for name in map(str.strip, listed.split(","))
        )
        with redirect_stdout(sys.stderr):
            for name in names:
                make_bot(name, setup.game, random.Random())
        if len(names) not in (1, setup.players):
            raise Problem(
                _(
                    "The number of bots, {bots}, is not the number of players, {players}.\n"
                    "Name one bot for each seat, or one for all."
                ).format(bots=len(names), players=setup.players)
            )
        return cls(setup, names * (setup.players // len(names)), seed)

    def play(self, number: int) -> tuple[State, Result]:
        """One game. From each to the next, every bot moves on by a seat."""
        players = self.setup.players
        seats = tuple((index + number) % players for index in range(players))
        label = f"{self.seed} {number}"
        random.seed(label)  # for a user's bot, which gets no generator of its own
        bots = {
            seat: make_bot(name, self.setup.game, random.Random(f"{label} {seat}"))
            for name, seat in zip(self.bots, seats, strict=True)
        }
        moves = 0

        def choose(view: View[Any]) -> Move:
            nonlocal moves
            if forced := game.state.forced(view.seat):
                return forced
            moves += 1
            return bots[view.seat].choose(view)

        game = OpenGame(registry.start(self.setup))
        over = game.play_out([choose] * players, random.Random(f"{label} table"))
        return game.state, Result(seats, over.totals, over.winners, moves)

    def results(self, numbers: range) -> list[Result]:
        # What a user's bot prints must not get into the report.
        with redirect_stdout(sys.stderr):
            return [self.play(number)[1] for number in numbers]


def simulate(
    match: Match,
    games: int,
    jobs: int | None = None,
    progress: Callable[[int], None] = lambda played: None,
) -> Tally:
    """Play games 0 to `games` - 1 in `jobs` processes, by default one for each core."""
    batches = (range(first, min(first + _BATCH, games)) for first in range(0, games, _BATCH))
    workers = min(jobs or _cores(), games // _BATCH, _MOST_WORKERS)
    tally = Tally(match.setup.players)
    for results in _spread(match, batches, workers) if workers > 1 else map(match.results, batches):
        for result in results:
            tally.add(result)
        progress(tally.games)
    return tally


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _spread(match: Match, batches: Iterator[range], workers: int) -> Iterator[Sequence[Result]]:
    """The batches' results in order. Only a few are under way at once, so memory stays flat."""
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _begin_work, (i18n.language(), lifeline))
    under_way: deque[Future[list[Result]]] = deque()
    try:
        for batch in batches:
            under_way.append(pool.submit(match.results, batch))
            if len(under_way) > 3 * workers:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
        pool.shutdown()
    except BrokenExecutor:
        raise Problem(
            _("A process of the simulation died.\nRun it again with --jobs 1 to see why.")
        ) from None
    finally:
        our_end.close()
        pool.shutdown()
        lifeline.close()


def _begin_work(language: str, lifeline: Any) -> None:
    i18n.speak(language)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent speaks for all
    # Each core has a process already. This comes before anything imports numpy.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()


def _end_with(lifeline: Any) -> None:
    """Stop when the parent lets go or is killed, even inside a bot that never answers."""
    wait([lifeline])
    os._exit(0)
