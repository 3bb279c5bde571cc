"""Plays bots against bots with no cryptography, on every core, and adds up the results."""

import random
import sys
from collections.abc import Callable
from contextlib import closing, redirect_stdout
from dataclasses import dataclass, replace
from typing import Any, Self

from bulbous_p2p import cores
from bulbous_p2p.bots.registry import ALL_LEVELS, make_bot
from bulbous_p2p.bots.tally import Result, Tally
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Decide, Move, Setup, State, View
from bulbous_p2p.engine.open_game import OpenGame
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _

_BATCH = 20


@dataclass(frozen=True, slots=True)
class Match:
    """One bot for each seat. A game depends on the seed and its number, and on nothing else."""

    setup: Setup
    bots: tuple[str, ...]
    seed: int
    prepared: tuple[Move, ...] = ()
    """A move for each bot that is made in its place, such as its kit in Bakugan."""

    def bringing(self, listed: str) -> Self:
        """With prepared moves, named as the bots are. Raises `Problem`."""
        moves = tuple(registry.prepared_move(it.strip(), self.setup) for it in listed.split(","))
        if len(moves) not in (1, len(self.bots)):
            raise Problem(
                _(
                    "The number of kits, {kits}, is not the number of players, {players}.\n"
                    "Name one kit for each bot, or one for all."
                ).format(kits=len(moves), players=len(self.bots))
            )
        return replace(self, prepared=moves * (len(self.bots) // len(moves)))

    @classmethod
    def between(cls, listed: str, setup: Setup, seed: int) -> Self:
        """From names with commas between them. One name takes every seat. Raises `Problem`."""
        names = tuple(
            name.lower() if name.lower() in ALL_LEVELS else name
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
        prepared, moves = dict(zip(seats, self.prepared, strict=False)), 0

        def choose(view: View[Any]) -> Move:
            nonlocal moves
            if forced := game.state.forced(view.seat):
                return forced
            moves += 1
            need = view.state.need
            if prepared and isinstance(need, Decide) and need.topic == prepared[view.seat].verb:
                return prepared[view.seat]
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
    workers = min(jobs or cores.available(), games // _BATCH)
    tally = Tally(match.setup.players)
    with closing(cores.spread(match.results, batches, workers)) as played:
        for results in played:
            for result in results:
                tally.add(result)
            progress(tally.games)
    return tally
