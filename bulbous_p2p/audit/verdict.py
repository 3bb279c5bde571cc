"""The verdict on a transcript and, apart from it, the result of its game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Literal

from bulbous_p2p.audit.forks import Ending, Forks
from bulbous_p2p.i18n import _
from bulbous_p2p.store import transcript as transcripts
from bulbous_p2p.store.transcript import NotATranscript, Transcript
from bulbous_p2p.table.charter import Charter
from bulbous_p2p.table.entry import Entry, Unsigned
from bulbous_p2p.table.offences import CheckCounts, Offence
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.wording.offences import offence_text
from bulbous_p2p.wording.table import as_date, listed


@dataclass(frozen=True, slots=True)
class Replacement:
    """A newcomer took a seat, at a step of the table before theirs."""

    seat: int
    step: int
    by: str
    why: str
    """One of `charter.REASONS`."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """What a file proves. Where it names no table, all but `verdict` and `reason` are empty."""

    verdict: Literal["valid", "cheated", "unfinished", "damaged"]
    reason: str = ""
    table_id: bytes | None = None
    head: bytes | None = None
    """The final head if there is a result, or else the last that was verified."""
    players: tuple[str, ...] = ()
    totals: tuple[int, ...] | None = None
    winners: tuple[int, ...] | None = None
    offence: Offence | None = None
    offences: tuple[Offence, ...] = ()
    """The earliest of each convicted seat. `offence` is the first of them."""
    waiting_for: tuple[int, ...] = ()
    checked: CheckCounts = field(default_factory=CheckCounts)
    signers: tuple[int, ...] = ()
    """The seats that signed the final head."""
    revealed: tuple[int, ...] = ()
    """The seats that revealed their true seed, and so their hands."""
    speakers: tuple[int, ...] = ()
    """The seats that signed anything at all. Of the others, we have only the charter's word."""
    equivocators: tuple[int, ...] = ()
    told_before_offence: int | None = None
    """How many resolutions of the history precede the offence, if the chain gets that far."""
    date: datetime | None = None
    resigned: tuple[int, ...] = ()
    """The seats of the first table that resigned, unless the game was finished with them in it."""
    replaced: tuple[Replacement, ...] = ()
    rated: bool = True
    """Whether a league may count the line of tables that this verdict follows."""
    charter: Charter | None = field(default=None, repr=False, compare=False)
    """Of the game's first table. That of `referee` may be a later one's."""
    referee: Referee | None = field(default=None, repr=False, compare=False)
    """Holds the chain that `head` ends."""
    rival_endings: tuple[Ending, ...] = field(default=(), repr=False, compare=False)
    """All the endings that were found, if an equivocation made more than one."""


def audit_file(path: str | PathLike[str]) -> Verdict:
    """Raises `OSError` if the file cannot be read."""
    return audit_of(lambda: transcripts.read(Path(path)))


def audit_bytes(data: bytes) -> Verdict:
    return audit_of(lambda: transcripts.parse(data))


def audit_of(read: Callable[[], Transcript]) -> Verdict:
    try:
        return audit(read())
    except NotATranscript as refusal:
        return Verdict("damaged", str(refusal))


def audit(transcript: Transcript) -> Verdict:
    """Any exception from here is a fault of ours, and says nothing about the file."""
    charter = transcript.charter
    walk = _Walk(charter, transcript.entries)
    forks = Forks(charter, walk.signed.values())
    # Past an equivocation, the walk may have taken a dead branch, or a false ending.
    endings, settled = forks.settle() if forks.equivocators else ([], None)
    referee = settled or walk.referee
    result = None if endings and not settled else referee.result
    verdict = Verdict(
        "valid",
        table_id=charter.table_id,
        head=referee.state.head,
        players=tuple(charter.names),
        totals=result.totals if result else None,
        winners=result.winners if result else None,
        checked=referee.checked,
        signers=forks.signers(referee.step, referee.state.head) if result else (),
        revealed=tuple(sorted(referee.closings)),
        speakers=tuple(sorted({entry.seat for entry in walk.signed.values()})),
        equivocators=tuple(sorted(forks.equivocators)),
        date=as_date(referee.state.date),
        charter=charter,
        referee=referee,
        rival_endings=tuple(endings) if len(endings) > 1 else (),
    )
    if offence := walk.referee.offence:
        return replace(
            verdict,
            verdict="cheated",
            reason=offence_text(offence, charter.names, charter.setup),
            offence=offence,
            offences=walk.referee.offences,
            told_before_offence=walk.told.get(offence.step),
        )
    if transcript.junk or walk.unsigned:
        reason = _("The file holds bytes that nobody at this table signed. That blames nobody.")
        return replace(verdict, verdict="damaged", reason=reason)
    if not result:
        waiting = referee.waiting_for
        reason = _(
            "All is correct so far, and the game waits for {names}. "
            "That accuses nobody: anyone can cut a file short."
        ).format(names=listed([charter.names[seat] for seat in waiting]))
        return replace(verdict, verdict="unfinished", reason=reason, waiting_for=waiting)
    return verdict


class _Walk:
    """One referee's pass over all the entries, in an order that owes nothing to the file's."""

    def __init__(self, charter: Charter, records: list[bytes]) -> None:
        self.referee = Referee(charter)
        self.signed: dict[bytes, Entry] = {}  # by digest
        self.unsigned = False
        self.told = {0: 0}  # how many resolutions precede each step
        entries = []
        for record in records:
            try:
                entries.append(self.referee.parse(record))
            except Unsigned:
                self.unsigned = True
        entries.sort(key=lambda entry: (entry.step, entry.seat, entry.raw))
        for _turn, rivals in groupby(entries, key=lambda entry: (entry.step, entry.seat)):
            self._take(rivals)
            self.told.setdefault(self.referee.step, len(self.referee.state.served))

    def _take(self, rivals: Iterable[Entry]) -> None:
        """Two contents prove an equivocation, so the referee is spared the proofs of any more."""
        before = len(self.signed)
        for entry in rivals:
            try:
                if entry.digest in self.signed or len(self.signed) >= before + 2:
                    entry.authenticate(self.referee.charter)
                else:
                    self.referee.receive(entry)
            except Unsigned:
                self.unsigned = True
            else:
                self.signed.setdefault(entry.digest, entry)
