"""What a sheet says besides plain results, in words: each use of the organiser's powers."""

from collections.abc import Iterator

from bulbous_p2p.i18n import N_, _
from bulbous_p2p.tournament.ledger import Ledger
from bulbous_p2p.tournament.records import ABSENT, CHEATED, REPLACED, RESIGNED, STAYED
from bulbous_p2p.wording.table import listed

_MARKS = {
    RESIGNED: N_("Round {round}, resigned: {names}."),
    CHEATED: N_("Round {round}, caught cheating: {names}."),
    REPLACED: N_("Round {round}, replaced at the table, with no points: {names}."),
    ABSENT: N_("Round {round}, not at the table, with no points: {names}."),
    STAYED: N_("Round {round}, a bye for staying at a closed table: {names}."),
}


def remarks(ledger: Ledger, number: int) -> Iterator[str]:
    """On the sheet with that number, from 1."""
    sheet = ledger.sheets[number - 1]
    tables = ledger.sheets[number - 2].tables if number > 1 else ()

    def line(text: str, entrants: list[int], round_number: int) -> list[str]:
        names = listed([ledger.entrants[it].name for it in entrants]) if entrants else ""
        return [text.format(round=round_number, names=names)] if names else []

    marked: dict[str, list[int]] = {}
    for place, (table, result) in enumerate(zip(tables, sheet.results, strict=True), 1):
        if result.closed:
            text = _("Round {round}: the organiser closed table {table}.")
            yield text.format(round=number - 1, table=place)
        for entrant, mark in zip(table, result.marks, strict=True):
            marked.setdefault(mark, []).append(entrant)
    for mark, text in _MARKS.items():
        yield from line(_(text), marked.get(mark, []), number - 1)
    yield from line(_("Removed by the organiser: {names}."), list(sheet.removed), number)
    yield from line(_("Round {round}, left out as absent: {names}."), list(sheet.absent), number)
    if not sheet.tables and number <= ledger.announcement.rounds + ledger.announcement.final:
        yield _("The organiser ended the tournament early.")
