"""Finds the game's ending in a log that forks, so that a loser cannot void it by equivocating.

A cheat can sign any number of rivals, and each may hold a proof that is slow to check. So hashes
alone first pick out the *trodden* steps: those that lead to a head on which a seat that did not
equivocate has built. They are always followed. Any other step is tried while a budget lasts.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from math import prod

from bulbous_p2p.engine.contract import Illegal, Over
from bulbous_p2p.table.bodies import Body
from bulbous_p2p.table.entry import Entry, next_head
from bulbous_p2p.table.offences import Forbidden
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.state import CheckedBody, TableState

UNTRODDEN_BYTES = 2**20
"""The budget, in bytes of entries: about three whole games for four."""

_HASHES = 2**19  # shared out among the entries, for trying ways to combine rivals
_HASHES_EACH = 8  # at least: with four seats, enough for any number of rivals from one
_CLOSINGS_EACH = 8

_Place = tuple[int, bytes]
"""A step's number, and its parent head."""

_Step = tuple[Entry, ...]
"""One entry from each of some seats, in seat order."""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class _Chain:
    """Closed steps, the last first. Branches share what they have in common."""

    last: _Step
    earlier: "_Chain | None"


@dataclass(frozen=True, slots=True)
class Ending:
    """Where a complete chain ends, and the seats that signed on that head at the closing step."""

    head: bytes
    result: Over
    signers: frozenset[int]


def signers_of(result: Over, endings: Iterable[Ending]) -> set[int]:
    """The seats that signed any ending with these totals and winners."""
    return {seat for it in endings if it.result == result for seat in it.signers}


def agreed_result(endings: Collection[Ending], steady: set[int]) -> Over | None:
    """The only result that each of the `steady` seats has signed, on one ending or another."""
    results = {it.result for it in endings}
    agreed = [result for result in results if steady <= signers_of(result, endings)]
    return agreed[0] if len(agreed) == 1 else None


class Forks:
    """The signed entries of one table, each once, arranged by the head that they build on."""

    def __init__(self, referee: Referee, entries: Collection[Entry]) -> None:
        self._referee, self._charter, self._count = referee, referee.charter, len(entries)
        self._on = defaultdict[_Place, dict[int, list[Entry]]](dict)  # by place, and then by seat
        self._checked_bodies: dict[bytes, CheckedBody[Body] | None] = {}  # by digest
        self._budget = UNTRODDEN_BYTES
        self.equivocators: set[int] = set()
        turns: set[tuple[int, int]] = set()
        for entry in entries:
            self._on[entry.step, entry.parent].setdefault(entry.seat, []).append(entry)
            if (entry.step, entry.seat) in turns:
                self.equivocators.add(entry.seat)
            turns.add((entry.step, entry.seat))

    def signers(self, step: int, head: bytes) -> tuple[int, ...]:
        """The seats that signed anything on top of a head, right or wrong."""
        return tuple(sorted(self._on.get((step, head), ())))

    def settle(self) -> tuple[list[Ending], Referee | None]:
        """Every ending that was found, and a referee for the one that counts, if one does."""
        steady = set(range(len(self._charter.players))) - self.equivocators
        chains = dict(self._search())
        results = {it.result for it in chains}
        result = results.pop() if len(results) == 1 else agreed_result(chains, steady)
        counts = min(
            (it for it in chains if it.result == result),
            key=lambda it: (-len(it.signers & steady), it.head),
            default=None,
        )
        return list(chains), self._followed(chains[counts]) if counts else None

    def leading_to(self, step: int, head: bytes) -> set[bytes]:
        """The digests of the entries on the way to a head, by hashes alone."""
        steps = (it for steps in self._trodden({(step, head)}).values() for it in steps)
        return {entry.digest for entries in steps for entry in entries}

    def _trodden(self, wanted: set[_Place]) -> dict[_Place, list[_Step]]:
        """Works back from the last step. Who was owed is not known yet, so any seats may close."""
        each = max(_HASHES_EACH, _HASHES // self._count)
        trodden = defaultdict[_Place, list[_Step]](list)
        for (number, head), on in sorted(self._on.items(), reverse=True):
            ways = product(*([None, *on[seat]] for seat in sorted(on)))
            for way in islice(ways, 1, 1 + each * sum(map(len, on.values()))):
                step = [entry for entry in way if entry]
                if (number + 1, next_head(self._charter.domain, head, step)) in wanted:
                    wanted.add((number, head))
                    trodden[number, head].append(tuple(step))
        return trodden

    def _search(self) -> Iterator[tuple[Ending, _Chain]]:
        """The ending and the chain of each branch that ends the game, depth first."""
        trodden = self._trodden(
            {it for it, on in self._on.items() if on.keys() - self.equivocators}
        )
        start = self._referee.restarted().state
        pending: list[tuple[TableState, _Chain | None, Iterator[_Step]]]
        pending = [(start, None, self._steps(start, trodden))]
        while pending:
            state, earlier, steps = pending[-1]
            step = next(steps, None)
            forks_here = prod(map(len, self._rivals(state))) > 1
            if step is None or not forks_here:
                pending.pop()
            if step is None:
                continue
            state, chain = state.copy() if forks_here else state, _Chain(step, earlier)
            checked_bodies = {entry.seat: self._passed(entry) for entry in step}
            state.close(checked_bodies, next_head(self._charter.domain, state.head, step))
            if isinstance(state.game.need, Over):
                signers = frozenset(self.signers(state.step, state.head))
                yield Ending(state.head, state.game.need, signers), chain
            else:
                pending.append((state, chain, self._steps(state, trodden)))

    def _rivals(self, state: TableState) -> list[Sequence[Entry]]:
        """What each seat that is owed has signed here."""
        on = self._on.get((state.step, state.head), {})
        return [on.get(seat, ()) for seat in state.owed]

    def _steps(self, state: TableState, trodden: dict[_Place, list[_Step]]) -> Iterator[_Step]:
        """The correct ways to close the open step, the trodden ones first."""
        first = trodden.get((state.step, state.head), [])
        for step in first:
            owed = tuple(entry.seat for entry in step) == state.owed
            if owed and all(self._allowed(state, entry) for entry in step):
                yield step
        for step in product(*self._rivals(state)):
            if self._budget <= 0:
                return
            if step not in first:
                self._budget -= sum(len(entry.raw) for entry in step)
                if all(self._allowed(state, entry) for entry in step):
                    yield step

    def _allowed(self, state: TableState, entry: Entry) -> bool:
        """An entry names its parent, so one check of it is enough."""
        if entry.digest not in self._checked_bodies:
            try:
                self._checked_bodies[entry.digest] = state.check(entry.seat, entry.body)
            except (Forbidden, Illegal):
                self._checked_bodies[entry.digest] = None
        return self._checked_bodies[entry.digest] is not None

    def _passed(self, entry: Entry) -> CheckedBody[Body]:
        checked = self._checked_bodies[entry.digest]
        assert checked is not None
        return checked

    def _followed(self, chain: _Chain | None) -> Referee:
        """A referee that has seen this chain alone, and each seat's correct closing entry."""
        entries: list[Entry] = []
        while chain:
            entries += reversed(chain.last)
            chain = chain.earlier
        referee = self._referee.restarted()
        for entry in reversed(entries):
            referee.accept(entry, self._passed(entry))
        for closings in self._rivals(referee.state):
            for entry in closings[:_CLOSINGS_EACH]:
                if self._allowed(referee.state, entry):
                    referee.accept(entry, self._passed(entry))
                    break
        return referee
