"""The one repair mechanism: a peer says what it holds, and is sent what it lacks.

That covers loss, reconnecting, resuming, spectators, forks, and seats that meet only through a
third.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Annotated, ClassVar

from bulbous_p2p.table.codec import LONGEST_ARRAY, Hash, at_most
from bulbous_p2p.table.limits import SEATS
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.tables import Tables

BATCH_ENTRIES = 64
BATCH_BYTES = 64 * 1024
_SHORT = 8  # bytes of a digest that name a loose entry

PerSeat = Annotated[tuple[int, ...], at_most(SEATS)]
Heads = Annotated[tuple[Hash, ...], at_most(40)]
Held = Annotated[tuple[Hash, ...], at_most(SEATS)]


@dataclass(frozen=True, slots=True)
class Status:
    kind: ClassVar = "status"
    step: int
    heads: Heads
    """At each of `rungs(step)`, so that two logs can find where they part."""
    held: Held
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
class Progress:
    """As in a status, for a continuation."""

    table_id: Hash
    step: int
    heads: Heads
    held: Held


@dataclass(frozen=True, slots=True)
class Report(Status):
    """The status of protocol 2. Its first fields are of the first table."""

    kind: ClassVar = "report"
    table_id: Hash
    """The table that `hears` and `notes` are about."""
    later: tuple[Progress, ...]
    loose: tuple[Annotated[bytes, at_most(_SHORT)], ...]


@dataclass(frozen=True, slots=True)
class Entries:
    kind: ClassVar = "entries"
    entries: Annotated[tuple[bytes, ...], at_most(BATCH_ENTRIES)]
    more: bool = False


def rungs(step: int) -> list[int]:
    """The step, then those 1, 2, 4, 8 and so on before it."""
    return [step, *(step - 2**power for power in range(step.bit_length()))]


def status_of(
    tables: Tables, table_id: bytes, hears: Sequence[int], notes: Sequence[int], answer: bool
) -> Status:
    first, *later = map(_progress, tables.referees.values())
    offence = tables.first.offence.rank if tables.first.offence else None
    status = first.step, first.heads, first.held, offence, tuple(hears), tuple(notes), answer
    if not tables.first.charter.version.plays_on:
        return Status(*status)
    loose = tuple(entry.digest[:_SHORT] for entry in tables.loose()[:LONGEST_ARRAY])
    return Report(*status, table_id, tuple(later), loose)


def _progress(referee: Referee) -> Progress:
    heads = tuple(referee.heads[step] for step in rungs(referee.step))
    held = tuple(entry.digest for entry in referee.log[-1].values())
    return Progress(referee.charter.table_id, referee.step, heads, held)


def _claims(tables: Tables, status: Status) -> dict[bytes, Status | Progress]:
    later = status.later if isinstance(status, Report) else ()
    return {**{it.table_id: it for it in later}, tables.first.charter.table_id: status}


def has_more(tables: Tables, status: Status) -> bool:
    """Whether the sender claims to hold entries that we lack."""
    for table_id, claim in _claims(tables, status).items():
        if (referee := tables.referees.get(table_id)) is None or claim.step > referee.step:
            return True
        if claim.step == referee.step and not set(_progress(referee).held).issuperset(claim.held):
            return True
    return False


def batches_for(
    tables: Tables, current: Referee, status: Status, consents: Collection[bytes] = ()
) -> list[Entries]:
    """The next entries that the sender of a status lacks.

    Our own line, with the proposals among our `consents`, has a batch to itself, so that no flood
    of other tables can hold it up.
    """
    claims, line = _claims(tables, status), tables.line(current)
    line += (it for key, it in tables.referees.items() if key in consents and it not in line)
    others = [referee for referee in tables.referees.values() if referee not in line]

    def lacking(referees: Iterable[Referee]) -> Iterator[bytes]:
        for referee in referees:
            yield from _lacking(referee, claims.get(referee.charter.table_id))

    if isinstance(status, Report):
        loose = (it.raw for it in tables.loose() if it.digest[:_SHORT] not in status.loose)
        batches = _batch(lacking(line)), _batch(lacking(others)), _batch(loose)
        return [batch for batch in batches if batch]
    offence = tables.first.offence
    is_news = offence and (status.offence is None or offence.rank < status.offence)
    # First, so that no backlog holds it up. If it comes too early it is kept as a stray.
    batch = _batch(chain(offence.evidence if offence and is_news else (), lacking(line)))
    return [batch] if batch else []


def _batch(entries: Iterable[bytes]) -> Entries | None:
    batch: list[bytes] = []
    size = 0
    for raw in entries:
        size += len(raw)
        if len(batch) == BATCH_ENTRIES or size > BATCH_BYTES:
            return Entries(tuple(batch), more=True)
        batch.append(raw)
    return Entries(tuple(batch)) if batch else None


def _lacking(referee: Referee, claim: Status | Progress | None) -> Iterator[bytes]:
    if claim and claim.step > referee.step:
        return  # whoever is ahead does the sending, on a fork too
    ladder = zip(rungs(claim.step), claim.heads, strict=False) if claim else ()
    shared = next((step for step, head in ladder if referee.heads[step] == head), 0)
    for step in range(shared, referee.step + 1):
        for entry in referee.log[step].values():
            if claim is None or entry.digest not in claim.held:
                yield entry.raw
