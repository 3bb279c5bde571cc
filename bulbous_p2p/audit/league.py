"""A club's standings from everyone's transcripts: each table counts once, and keys are ranked."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from bulbous_p2p.audit.batch import our_fault
from bulbous_p2p.audit.forks import Ending, agreed_result
from bulbous_p2p.audit.sources import Source
from bulbous_p2p.audit.verdict import Verdict, audit
from bulbous_p2p.engine.contract import Over
from bulbous_p2p.store.transcript import NotATranscript, Transcript, table_in
from bulbous_p2p.table.charter import Charter

Outcome = Literal["won", "lost", "cheated", "stopped", "unfinished"]


@dataclass(frozen=True, slots=True)
class Appearance:
    key: str
    name: str
    bot: bool
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class Counted:
    """What the copies of one table add to a league, and the files that were of no use, with why."""

    appearances: tuple[Appearance, ...]
    skipped: tuple[tuple[str, str], ...]


@dataclass(slots=True)
class Member:
    key: str
    bot: bool = False
    names: Counter[str] = field(default_factory=Counter)
    outcomes: Counter[Outcome] = field(default_factory=Counter)

    @property
    def wins(self) -> int:
        return self.outcomes["won"]

    @property
    def losses(self) -> int:
        return self.outcomes["lost"] + self.outcomes["cheated"]

    @property
    def known_as(self) -> list[str]:
        """The most used first. A transcript has no date, so none is the latest."""
        return sorted(self.names, key=lambda name: (-self.names[name], name))


class League:
    def __init__(self) -> None:
        self.tables = 0
        self._members: dict[str, Member] = {}

    def add(self, appearances: Sequence[Appearance]) -> None:
        self.tables += bool(appearances)
        for seen in appearances:
            member = self._members.setdefault(seen.key, Member(seen.key))
            member.bot |= seen.bot
            member.names[seen.name] += 1
            member.outcomes[seen.outcome] += 1

    def ranked(self) -> list[tuple[int, Member]]:
        """By most wins, and then fewest losses. Equals share a rank."""
        members = sorted(self._members.values(), key=lambda it: (_merit(it), it.known_as, it.key))
        ranks: dict[tuple[int, int], int] = {}
        return [(ranks.setdefault(_merit(it), place), it) for place, it in enumerate(members, 1)]


def _merit(member: Member) -> tuple[int, int]:
    return -member.wins, member.losses


def by_table(files: Iterable[Source]) -> list[list[Source]]:
    """Goes by the headers alone. A file that has none stands by itself."""
    tables: dict[bytes | str, list[Source]] = {}
    for file in files:
        try:
            table_id: bytes | str = table_in(file.opening())
        except NotATranscript:
            table_id = file.name
        tables.setdefault(table_id, []).append(file)
    return list(tables.values())


def count(copies: Sequence[Source], game: str | None = None) -> Counted:
    """Audit all that any copy of one table holds: a cut copy may hold what the others left out."""
    charter: Charter | None = None
    entries: dict[bytes, None] = {}
    readable, skipped = [], []
    try:
        for file in copies:
            try:
                transcript = file.read()
            except NotATranscript as refusal:
                skipped.append((file.name, str(refusal)))
            else:
                charter = transcript.charter
                entries |= dict.fromkeys(transcript.entries)
                readable.append(file)
        if charter is None or game not in (None, charter.setup.game):
            return Counted((), tuple(skipped))
        verdict = audit(Transcript(charter, list(entries), torn=False, junk=False))
        if verdict.winners is None and len(verdict.equivocators) > 1:
            verdict = replace(verdict, winners=_agreed_winners(readable, verdict))
    except Exception as error:
        return Counted((), tuple((file.name, our_fault(error)) for file in copies))
    # Anyone can write a charter that names anyone, so only those who signed something appear.
    players = ((seat, charter.players[seat]) for seat in verdict.speakers)
    appearances = tuple(
        Appearance(it.identity.raw.hex(), it.name, it.runner is not None, _outcome(verdict, seat))
        for seat, it in players
    )
    return Counted(appearances, tuple(skipped))


def _agreed_winners(copies: Sequence[Source], merged: Verdict) -> tuple[int, ...] | None:
    """Cheats together can sign more rivals than a search can combine. An honest copy lacks them."""
    steady = set(range(len(merged.players))) - set(merged.equivocators)
    verdicts = (audit(file.read()) for file in copies if steady)
    endings: list[Ending] = []
    for it in verdicts:
        if it.head and it.totals and it.winners is not None:
            endings.append(Ending(it.head, Over(it.totals, it.winners), frozenset(it.signers)))
        endings += it.rival_endings
    result = agreed_result(endings, steady)
    return result.winners if result else None


def _outcome(verdict: Verdict, seat: int) -> Outcome:
    if seat in verdict.equivocators or (verdict.offence and verdict.offence.seat == seat):
        return "cheated"
    if verdict.winners is not None:
        return "won" if seat in verdict.winners else "lost"
    # No win for the others, or a friend with a throwaway key could hand out any number.
    return "stopped" if verdict.offence else "unfinished"
