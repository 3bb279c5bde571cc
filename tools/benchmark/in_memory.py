"""The rows that need no second process: proofs, a deal, audits and the size of a transcript."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import median
from typing import Any

from bulbous_p2p.audit.verdict import audit_bytes
from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.engine.contract import Move, View
from bulbous_p2p.store import transcript
from bulbous_p2p.table.bodies import Body, Play, Shuffling
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.seat import Seat
from tests.table.harness import Table
from tests.v1 import parse
from tools.benchmark.unit import Meter, Row


def rows(meter: Meter, games: int) -> Iterator[Row]:
    def row(name: str, target: int | None, works: list[Callable[[], object]]) -> Row:
        cpu, in_sodium = zip(*map(meter.cpu, works), strict=True)
        return Row(name, median(cpu), target, in_sodium=median(in_sodium))

    seat, referee = _before_the_second_shuffle()
    entry = parse(seat.sign(seat.forced_body()).entry)
    prove, check = lambda: seat.sign(seat.forced_body()), partial(referee.check, entry)
    yield row("One shuffle with its proof, CPU", 350, [prove] * 21)
    yield row("Checking it, CPU", 400, [check] * 21)
    for name, target, by_peers in (
        ("Four shuffles, each checked by three, and the deal, all CPU", 7000, False),
        ("The same as peers do it, each checking its own entries too", None, True),
    ):
        yield row(name, target, [_deal(seed, by_peers) for seed in range(9)])

    files = [_played(make_bot("steady", "bulbous", Random(n)).choose, n) for n in range(games)]
    yield row("Auditing a median game, CPU", 12000, [partial(_audit, it) for it in files])
    yield Row("A median transcript", median(map(len, files)) / 1000, 400, "KB")

    usual = sorted(files, key=len)[games // 2]
    for name, data in (("a median game", usual), ("a game of 100 rounds", _played(_stall, 0))):
        count = len(transcript.parse(data).entries)
        cpu, in_sodium = meter.cpu(partial(_audit, data))
        title = f"Audit per entry, {name} ({count:,} entries)"
        yield Row(title, cpu / count, None, in_sodium=in_sodium / count)


def _before_the_second_shuffle() -> tuple[Seat, Referee]:
    """The first is cheaper than the others, because nothing masks its pile yet."""
    table = Table(players=4)
    _advance(table, Shuffling, waiting_for=(1,))
    return table.seats[1], table.referee


def _deal(seed: int, by_peers: bool) -> Callable[[], None]:
    """The work from just before the first shuffle, until every hand is read."""
    table = Table(players=4, seed=seed)
    _advance(table, Shuffling, waiting_for=(0,))

    def deal() -> None:
        table.deliver() if by_peers else _advance(table, Play, waiting_for=(0, 1, 2, 3))
        assert [len(seat.view().hand) for seat in table.seats] == [7] * 4

    return deal


def _advance(table: Table, kind: type[Body], waiting_for: tuple[int, ...]) -> None:
    """Each entry is checked by the three other seats. A real peer checks its own as well."""
    referees = [peer.referee for peer in table.peers]
    while (table.referee.state.kind, table.referee.waiting_for) != (kind, waiting_for):
        seat = table.seats[table.referee.waiting_for[0]]
        entry = parse(seat.sign(seat.forced_body()).entry)
        for referee in referees:
            if referee is not referees[seat.number]:
                entry.authenticate(table.charter)
                referee.accept(entry, checked := referee.check(entry))
        referees[seat.number].accept(entry, checked)


def _played(choose: Callable[[View[Any]], Move], seed: int) -> bytes:
    table = Table(players=4, seed=seed, choose=choose, shared=True).play_until()
    return transcript.to_bytes(table.charter, table.referee.kept())


def _stall(view: View[Any]) -> Move:
    """Nobody ever bets, so the game runs to its last possible round."""
    moves = view.moves()
    return next((move for move in moves if move.verb == "pass"), moves[0])


def _audit(data: bytes) -> None:
    assert audit_bytes(data).verdict == "valid"
