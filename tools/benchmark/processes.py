"""The rows timed between four real peers: processes on loopback, with CURVE and a real disk."""

import multiprocessing
import os
import tempfile
import time
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median
from typing import Any
from unittest.mock import patch

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.engine import registry
from bulbous_p2p.net import discovery
from bulbous_p2p.session import start
from bulbous_p2p.session.commands import Answer, CastVote, Resign
from bulbous_p2p.session.updates import AtTable, Closed, InLobby, Poll, Prompt
from bulbous_p2p.table.bodies import Play
from bulbous_p2p.table.entry import Entry
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.state import CheckedBody
from tools.benchmark.unit import Meter, Row, seconds_of

LOOPBACK = "127.0.0.1"
THINKING = 0.04
"""Seconds before each key press. A person leaves the table at rest for longer than this."""
ELAPSED_ROWS = (
    ("That deal between four processes, elapsed, median", 0.5, 4800),
    ("A bet until all peers hold it, 95th percentile", 0.95, 100),
    ("A reshuffle until the card is in hand, 95th percentile", 0.95, 3000),
    ("A refill with a reshuffle, likewise, 95th percentile", 0.95, 3200),
)
"""Each row's name, which of its spans counts, and its target in M."""


@dataclass
class Trace:
    """What one peer saw, by `time.monotonic`, which all processes of a machine share."""

    kinds: dict[int, str] = field(default_factory=dict)
    closed: dict[int, float] = field(default_factory=dict)
    """When it held the whole of each step."""
    pressed: dict[int, tuple[float, str]] = field(default_factory=dict)
    spent: list[tuple[float, float]] = field(default_factory=list)
    """A time, and the M spent in libsodium by then."""
    units: list[float] = field(default_factory=list)
    voted: float = 0.0
    went_on: float = 0.0
    """When a move was due again, after a seat was replaced."""


Span = tuple[float, float]
"""Elapsed M, and the M that all four peers spent in libsodium meanwhile."""


def rows(games: int) -> Iterator[Row]:
    deals: list[Span] = []
    bets: list[Span] = []
    reshuffles: list[Span] = []
    refills: list[Span] = []
    for seed in range(games):
        game = Game(_play(seed))
        deals.append(game.first_deal())
        bets += game.bets()
        reshuffles += game.reshuffles(refill=False)
        refills += game.reshuffles(refill=True)
    for (name, rank, target), spans in zip(
        ELAPSED_ROWS, (deals, bets, reshuffles, refills), strict=True
    ):
        elapsed, in_sodium = sorted(spans)[int(rank * len(spans))]
        cores = min(os.cpu_count() or 1, 4)
        yield Row(f"{name} of {len(spans)}", elapsed, target, in_sodium=in_sodium / cores)


def replacement_row(games: int) -> Row:
    """One of four resigns in the first round, and the others give the seat to a bot."""
    ratios = []
    for seed in range(games):
        game = Game(traces := _play(seed, resigner=3))
        waited = max(it.went_on for it in traces) - max(it.voted for it in traces)
        ratios.append(waited / game.unit / game.first_deal()[0])
    name = f"From the last vote to the next move, in first deals, median of {games}"
    return Row(name, median(ratios), 2, unit="times")


class Game:
    def __init__(self, traces: list[Trace]) -> None:
        self._traces, self._kinds = traces, traces[0].kinds
        self._pressed = {step: it for trace in traces for step, it in trace.pressed.items()}
        self._moves = [step for step, kind in self._kinds.items() if kind == "move"]
        self.unit = median(unit for trace in traces for unit in trace.units)

    def first_deal(self) -> Span:
        first = min(step for step, kind in self._kinds.items() if kind == "shuffle")
        return self._span(self._traces[0].closed[first - 1], self._moves[0] - 1)

    def bets(self) -> list[Span]:
        pressed = self._pressed.items()
        return [self._span(when, step) for step, (when, verb) in pressed if verb == "bet"]

    def reshuffles(self, refill: bool) -> Iterator[Span]:
        """From a move to the deal after its reshuffle: a swap's or a pass's, or else a refill's."""
        for move, following in pairwise(self._moves):
            kinds = [self._kinds[step] for step in range(move, following)]
            if "shuffle" in kinds and move in self._pressed:
                when, verb = self._pressed[move]
                at = kinds.index("shuffle")
                own_draw = verb in ("swap", "pass") and "opening" not in kinds[:at] and at <= 2
                if own_draw != refill:
                    yield self._span(when, move + kinds.index("shares", at))

    def _span(self, since: float, step: int) -> Span:
        until = max(trace.closed[step] for trace in self._traces)
        spent = sum(_spent_by(it, until) - _spent_by(it, since) for it in self._traces)
        return (until - since) / self.unit, spent


def _spent_by(trace: Trace, when: float) -> float:
    return trace.spent[max(0, bisect(trace.spent, (when, float("inf"))) - 1)][1]


def _play(seed: int, resigner: int | None = None) -> list[Trace]:
    context = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory() as folder,
        context.Manager() as manager,
        context.Pool(4) as pool,
    ):
        address = manager.Queue()
        seats = [(seat, seed, Path(folder, str(seat)), address, resigner) for seat in range(4)]
        return pool.starmap_async(_peer, seats, chunksize=1).get(timeout=300)


def _peer(number: int, seed: int, home: Path, address: Any, resigner: int | None) -> Trace:
    os.environ["BULBOUS_HOME"] = str(home)
    trace, meter, accept = Trace(), Meter(), Referee.accept
    trace.units = [seconds_of() for _ in range(5)]

    def traced(referee: Referee, entry: Entry, checked: CheckedBody) -> None:
        accept(referee, entry, checked)
        if referee.charter.continues:
            if referee.state.kind is Play and not trace.went_on:
                trace.went_on = time.monotonic()
            return
        trace.kinds[entry.step], trace.closed[entry.step] = checked.body.kind, time.monotonic()
        trace.spent.append((trace.closed[entry.step], meter.spent))

    me = start.SeatOptions(f"Peer {number}", interface=LOOPBACK)
    bot = make_bot("steady", "bulbous", Random(4 * seed + number))
    with patch.object(Referee, "accept", traced):
        if number == 0:
            session = start.host(registry.find("bulbous").setup(4), me, port=0)
        else:
            session = start.join(discovery.look_up(address.get(), LOOPBACK), me)
        answered = None
        while not (isinstance(update := session.updates.get(), AtTable) and update.finished):
            match update:
                case InLobby(addresses=[own, *_]) if number == 0:
                    for _guest in range(3):
                        address.put(own)
                case AtTable() if trace.went_on:
                    time.sleep(1)  # the others may need what we pass on
                    break
                case AtTable(poll=Poll(may_vote=True)):
                    if not trace.voted:
                        time.sleep(1)
                        trace.voted = time.monotonic()
                        session.send(CastVote("bot"))
                case AtTable(prompt=Prompt(step)) if number == resigner and step > 12:
                    session.send(Resign())
                    break
                case AtTable(prompt=prompt, view=view) if view and prompt and prompt != answered:
                    answered, move = prompt, bot.choose(view)
                    time.sleep(THINKING)
                    trace.pressed[prompt.step] = time.monotonic(), move.verb
                    trace.spent.append((time.monotonic(), meter.spent))
                    session.send(Answer(prompt, move))
                case Closed(problem):
                    raise RuntimeError(problem)
        session.leave()
    return trace
