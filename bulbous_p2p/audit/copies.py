"""One verdict from all the copies of a game, which may each hold a different part of it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bulbous_p2p.audit.forks import Ending, agreed_result
from bulbous_p2p.audit.sources import Source
from bulbous_p2p.audit.verdict import Verdict, audit
from bulbous_p2p.engine.contract import Over
from bulbous_p2p.store.transcript import NotATranscript, Transcript, table_in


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


def audit_together(copies: Sequence[Transcript]) -> Verdict:
    """Audit all that any copy holds: a cut copy may hold what the others left out."""
    entries = dict.fromkeys(entry for copy in copies for entry in copy.entries)
    merged = audit(replace(copies[0], entries=list(entries), torn=False, junk=False))
    # Another order of the same entries has the same verdict.
    distinct = {frozenset(copy.entries): copy for copy in copies}.values()
    if merged.has_rival:
        return replace(merged, totals=None, winners=None, replaced=())
    if merged.winners is None and 1 < len(merged.equivocators) < len(merged.players):
        return _with_agreed_result(merged, map(audit, distinct))
    return merged


def _with_agreed_result(merged: Verdict, each: Iterable[Verdict]) -> Verdict:
    """Cheats together can sign more rivals than a search can combine. An honest copy lacks them."""
    endings: list[Ending] = []
    for it in each:
        if it.head and it.totals and it.winners is not None:
            endings.append(Ending(it.head, Over(it.totals, it.winners), frozenset(it.signers)))
        endings += it.rival_endings
    result = agreed_result(endings, set(range(len(merged.players))) - set(merged.equivocators))
    return replace(merged, totals=result.totals, winners=result.winners) if result else merged
