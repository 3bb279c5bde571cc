"""The verdict on a transcript and, apart from it, the result of its game."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from os import PathLike
from pathlib import Path
from typing import Literal

from bulbous_p2p.audit.forks import Ending
from bulbous_p2p.audit.walk import Walk
from bulbous_p2p.i18n import _
from bulbous_p2p.store import transcript as transcripts
from bulbous_p2p.store.transcript import NotATranscript, Transcript
from bulbous_p2p.table import lines
from bulbous_p2p.table.charter import Charter
from bulbous_p2p.table.offences import CheckCounts, Offence
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.tables import Tables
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
    convicted: tuple[int, ...] = ()
    """The seats whose first player cheated. Nobody answers for a newcomer who took their seat."""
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
    has_rival: bool = False
    """Another rated line of tables reached its end too, so neither counts."""

    @property
    def iso_date(self) -> str | None:
        return self.date.strftime("%Y-%m-%dT%H:%M:%SZ") if self.date else None

    @property
    def finishers(self) -> list[str]:
        """The names in the seats at `head`."""
        return self.referee.charter.names if self.referee else []

    @property
    def occupants(self) -> list[tuple[int, str]]:
        """Everyone who held a seat, with that seat: the first players, and then each newcomer."""
        return [*enumerate(self.players), *((it.seat, it.by) for it in self.replaced)]

    @property
    def won_by_resignation(self) -> bool:
        return bool(self.winners is not None and self.referee and self.referee.first_step)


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
    charter, walk = transcript.charter, Walk(transcript.charter, transcript.entries)
    tables, referee = walk.tables, lines.best(walk.tables)
    forks, endings = walk.forks[referee.charter.table_id], walk.endings(referee)
    result = None if walk.is_unsettled(referee) else referee.result
    is_final = result is not None and not referee.first_step
    resigned = tables.resigned(charter) - set(
        _stayed_to_the_end(tables, referee) if is_final else ()
    )
    has_rival = lines.has_rival_result(tables, referee)
    signers = forks.signers(referee.step, referee.state.head) if result else ()
    verdict = Verdict(
        "valid",
        table_id=charter.table_id,
        head=referee.state.head,
        players=tuple(charter.names),
        totals=result.totals if result else None,
        winners=result.winners if result else None,
        checked=referee.checked,
        signers=signers,
        revealed=tuple(sorted(referee.closings)),
        speakers=walk.speakers,
        equivocators=tuple(sorted(walk.forks[charter.table_id].equivocators)),
        date=as_date(referee.state.date),
        resigned=tuple(sorted(resigned)),
        replaced=tuple(_replacements(tables, referee)),
        rated=lines.is_rated(tables, referee) and not has_rival,
        has_rival=has_rival,
        charter=charter,
        referee=referee,
        rival_endings=tuple(endings) if len(endings) > 1 else (),
    )
    if offences := tables.offences_on(referee):
        where = offences[0].entries[-1].table_id, offences[0].step
        is_on_line = tables.referees[where[0]] in tables.line(referee)
        told = walk.told.get(where) if is_on_line else None
        return replace(
            verdict,
            verdict="cheated",
            reason=offence_text(offences[0], charter.names, charter.setup),
            convicted=tuple(sorted(tables.convicted(charter))),
            offence=offences[0],
            offences=offences,
            told_before_offence=told if told is None or told <= len(referee.state.served) else None,
        )
    if transcript.junk or walk.unsigned:
        reason = _("The file holds bytes that nobody at this table signed. That blames nobody.")
        return replace(verdict, verdict="damaged", reason=reason)
    if not result:
        waiting = referee.waiting_for
        reason = _(
            "All is correct so far, and the game waits for {names}. "
            "That accuses nobody: anyone can cut a file short."
        ).format(names=listed([referee.charter.names[seat] for seat in waiting]))
        return replace(verdict, verdict="unfinished", reason=reason, waiting_for=waiting)
    return verdict


def _stayed_to_the_end(tables: Tables, referee: Referee) -> Iterator[int]:
    for seat in referee.state.everyone:
        if tables.occupant(referee.charter, seat)[0] == referee.charter.game_id:
            yield seat


def _replacements(tables: Tables, referee: Referee) -> Iterator[Replacement]:
    for charter in (table.charter for table in tables.line(referee)):
        for seat, why in enumerate(tables.reasons(charter)):
            if why and charter.continues:
                yield Replacement(seat, charter.continues.step, charter.names[seat], why)
