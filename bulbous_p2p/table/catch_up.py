"""The one repair mechanism: a peer says what it holds, and is sent what it lacks.

That covers loss, reconnecting, resuming, spectators, forks, and seats that meet only through a
third.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, ClassVar

from bulbous_p2p.table.codec import Hash, at_most
from bulbous_p2p.table.limits import SEATS
from bulbous_p2p.table.referee import Referee

BATCH_ENTRIES = 64
BATCH_BYTES = 64 * 1024

PerSeat = Annotated[tuple[int, ...], at_most(SEATS)]


@dataclass(frozen=True, slots=True)
class Status:
    kind: ClassVar = "status"
    step: int
    heads: Annotated[tuple[Hash, ...], at_most(40)]
    """At each of `rungs(step)`, so that two logs can find where they part."""
    held: Annotated[tuple[Hash, ...], at_most(SEATS)]
    """The digests of the entries accepted for the open step."""
    offence: tuple[int, int, Annotated[bytes, at_most(32)]] | None
    """The rank of the offence that the sender can prove."""
    hears: PerSeat
    """The seats that reach the sender directly. The others' news should be passed on to it."""
    notes: PerSeat
    """The highest counter seen on each seat's notes."""
    answer: bool
    """An answer is not answered with another status."""


@dataclass(frozen=True, slots=True)
class Entries:
    kind: ClassVar = "entries"
    entries: Annotated[tuple[bytes, ...], at_most(BATCH_ENTRIES)]
    more: bool = False


def rungs(step: int) -> list[int]:
    """The step, then those 1, 2, 4, 8 and so on before it."""
    return [step, *(step - 2**power for power in range(step.bit_length()))]


def has_more(referee: Referee, status: Status) -> bool:
    """Whether the sender claims to hold entries that we lack."""
    ours = {entry.digest for entry in referee.log[-1].values()}
    return status.step > referee.step or (
        status.step == referee.step and not ours.issuperset(status.held)
    )


def batch_for(referee: Referee, status: Status) -> Entries | None:
    """The next entries that the sender of a status lacks."""
    batch: list[bytes] = []
    size = 0
    for raw in _lacking(referee, status):
        size += len(raw)
        if len(batch) == BATCH_ENTRIES or size > BATCH_BYTES:
            return Entries(tuple(batch), more=True)
        batch.append(raw)
    return Entries(tuple(batch)) if batch else None


def _lacking(referee: Referee, status: Status) -> Iterator[bytes]:
    offence = referee.offence
    if offence and (status.offence is None or offence.rank < status.offence):
        # First, so that no backlog holds it up. If it comes too early it is kept as a stray.
        yield from offence.evidence
    if status.step > referee.step:
        return  # whoever is ahead does the sending, on a fork too
    ladder = zip(rungs(status.step), status.heads, strict=False)
    shared = next((step for step, head in ladder if referee.heads[step] == head), 0)
    for step in range(shared, referee.step + 1):
        for entry in referee.log[step].values():
            if entry.digest not in status.held:
                yield entry.raw
