"""Finds the game's ending in a log that forks, so that a loser cannot void it by equivocating.

Every entry names one parent, so the search checks each at most once. The only thing that could
grow faster than the file is the number of ways to combine the rivals of one step, and that is
bounded for each entry.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

from bulbous_p2p.games.contract import Illegal, Over, State
from bulbous_p2p.table.charter import Charter
from bulbous_p2p.table.deck import Deck
from bulbous_p2p.table.entry import Entry, next_head
from bulbous_p2p.table.findings import Forbidden
from bulbous_p2p.table.position import Finding, Position
from bulbous_p2p.table.referee import Referee

COMBINATIONS_PER_ENTRY = 1024

_Step = tuple[tuple[Entry, Finding], ...]
"""An entry that passed its check from each seat that was owed, in seat order."""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class _Chain:
    """Closed steps, the last first. Branches share what they have in common."""

    last: _Step
    earlier: "_Chain | None"


class Forks:
    """The signed entries of one table, each once, arranged by the head that they build on."""

    def __init__(self, charter: Charter, entries: Collection[Entry]) -> None:
        self._charter = charter
        self._children = defaultdict[tuple[int, bytes], list[Entry]](list)
        self.equivocators: set[int] = set()
        turns: set[tuple[int, int]] = set()
        for entry in entries:
            self._children[entry.step, entry.parent].append(entry)
            if (entry.step, entry.seat) in turns:
                self.equivocators.add(entry.seat)
            turns.add((entry.step, entry.seat))

    def signers(self, step: int, head: bytes) -> tuple[int, ...]:
        """The seats that signed anything on top of a head, right or wrong."""
        return tuple(sorted({entry.seat for entry in self._on(step, head)}))

    def ending(self) -> Referee | None:
        """The only complete chain, or else the only one that all but the equivocators closed."""
        steady = set(range(len(self._charter.players))) - self.equivocators
        endings = list(self._endings())
        if len(endings) > 1:
            endings = [end for end in endings if steady <= set(self.signers(end[0], end[1]))]
        return self._followed(endings[0][2]) if len(endings) == 1 else None

    def _on(self, step: int, head: bytes) -> Sequence[Entry]:
        return self._children.get((step, head), ())

    def _endings(self) -> Iterator[tuple[int, bytes, _Chain | None]]:
        """The last step, the final head and the chain of every branch that ends the game."""
        pending: list[tuple[Position, _Chain | None]] = [(Position(self._charter), None)]
        while pending:
            position, chain = pending.pop()
            if chain:
                position = _twin(position)
                findings = {entry.seat: finding for entry, finding in chain.last}
                position.close(findings, _head_after(position, chain.last))
            if isinstance(position.state.need, Over):
                yield position.step, position.head, chain
            else:
                pending += [(position, _Chain(step, chain)) for step in self._steps(position)]

    def _steps(self, position: Position) -> list[_Step]:
        """The ways to close the open step that are worth following, the likeliest first.

        The search takes the last first, so it is done with the dead ends before it goes deeper.
        """
        rivals = [self._allowed(position, seat) for seat in position.owed]
        count = sum(map(len, rivals))
        built_on: list[tuple[set[int], _Step]] = []
        bare: list[_Step] = []  # nobody built on these, but one may end the game
        for step in islice(product(*rivals), COMBINATIONS_PER_ENTRY * count):
            if signers := self.signers(position.step + 1, _head_after(position, step)):
                built_on.append((set(signers) - self.equivocators, step))
            elif len(bare) < count:
                bare.append(step)
        built_on.sort(key=lambda way: len(way[0]), reverse=True)
        return [step for _signers, step in built_on] + bare

    def _allowed(self, position: Position, seat: int) -> list[tuple[Entry, Finding]]:
        allowed = []
        for entry in self._on(position.step, position.head):
            if entry.seat == seat:
                with suppress(Forbidden, Illegal):
                    allowed.append((entry, position.check(seat, entry.body)))
        return allowed

    def _followed(self, chain: _Chain | None) -> Referee:
        """A referee that has seen this chain alone, and each seat's correct closing entry."""
        steps = []
        while chain:
            steps.append(chain.last)
            chain = chain.earlier
        referee = Referee(self._charter)
        for step in reversed(steps):
            for entry, finding in step:
                referee.accept(entry, finding)
        for seat in referee.waiting_for:
            for entry, finding in self._allowed(referee.position, seat)[:1]:
                referee.accept(entry, finding)
        return referee


def _head_after(position: Position, step: _Step) -> bytes:
    return next_head(position.head, [entry for entry, _finding in step])


def _twin(part: Any) -> Any:
    """A copy that can advance on its own. It shares the records, which are immutable."""
    match part:
        case State():
            return part.copy()
        case Position() | Deck():
            twin = copy(part)
            vars(twin).update({name: _twin(value) for name, value in vars(part).items()})
            return twin
        case list([list() | dict(), *_]):
            return [inner.copy() for inner in part]
        case list() | dict():
            return part.copy()
    return part
