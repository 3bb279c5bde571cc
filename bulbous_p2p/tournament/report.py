"""A tournament's standings written out: as text, JSON, CSV and a page."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from bulbous_p2p import i18n
from bulbous_p2p.audit import report
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.league.data import csv_bytes, spreadsheet_text
from bulbous_p2p.session.room import Standing
from bulbous_p2p.tournament import words
from bulbous_p2p.tournament.ledger import Ledger
from bulbous_p2p.tournament.proof import Proven
from bulbous_p2p.tournament.records import ABSENT
from bulbous_p2p.tournament.remarks import remarks
from bulbous_p2p.tournament.tally import BYE
from bulbous_p2p.wording.game_text import text_of

_COLUMNS = ("rank", "name", "key", "bot", "points", "opponents_points", "games")


def as_json(proven: Proven) -> dict[str, Any]:
    """The fields of `standings --json`. Scripts rely on each, for ever."""
    ledger, refusal = proven.ledger, proven.refusal
    games, closed = list[object](), list[object]()
    for number, played in enumerate(ledger.rounds, 1):
        for table, result in zip(played.tables, played.results, strict=True):
            seats = zip(table, result.marks, result.points, strict=True)
            shown = [seat for seat in seats if result.closed or seat[1] != ABSENT]
            game = {
                "round": number,
                "table": result.game_id and result.game_id.hex(),
                "players": [ledger.entrants[entrant].name for entrant, *_rest in shown],
                "marks": [mark for _entrant, mark, _points in shown],
                "points": [points for *_rest, points in shown],
            }
            (closed if result.closed else games).append(game)
    return {
        "tournament": ledger.announcement.id.hex(),
        "title": ledger.announcement.name,
        "game": ledger.announcement.setup.game,
        "rounds": len(ledger.rounds),
        "finished": ledger.is_over,
        "players": [asdict(it) for it in ledger.standings],
        "games": games,
        "closed": closed,
        "byes": [
            {"round": number, "name": ledger.entrants[it.bye].name}
            for number, it in enumerate(ledger.rounds, 1)
            if it.bye is not None
        ],
        "refused": refusal and {"code": refusal.code, "reason": str(refusal)},
    }


def as_csv(standings: Sequence[Standing]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, extrasaction="ignore")
    writer.writeheader()
    for it in standings:
        written = {"name": spreadsheet_text(it.name), "bot": "yes" if it.bot else "no"}
        writer.writerow(asdict(it) | written)
    return csv_bytes(text.getvalue())


def as_text(ledger: Ledger) -> Iterator[str]:
    terms = ledger.announcement
    yield f"{terms.name}: {text_of(terms.setup).title(terms.setup)}"
    yield _progress(ledger)
    yield from ("", *words.standings_lines(ledger.standings), "")
    yield from _all_remarks(ledger)
    yield _method()


def _all_remarks(ledger: Ledger) -> list[str]:
    return [line for sheet in ledger.sheets for line in remarks(ledger, sheet.number)]


def _progress(ledger: Ledger) -> str:
    terms = ledger.announcement
    text = _("Final standings.") if ledger.is_over else _("Rounds played: {played} of {rounds}.")
    text = text.format(played=len(ledger.rounds), rounds=terms.rounds + terms.final)
    has_final = any(it.is_final for it in ledger.rounds)
    return f"{text} {_('The final orders those who played in it.')}" if has_final else text


def _method() -> str:
    return _(
        "A game gives 12 times the share of opponents beaten, and a bye gives 6. "
        "Equal points are split by the opponents' points."
    )


def write_page(path: Path, proven: Proven) -> None:
    """Raises `Problem`."""
    report.require_no_game(path)
    ledger, terms = proven.ledger, proven.ledger.announcement
    page = report.templates("bulbous_p2p.tournament", "bulbous_p2p.league").get_template(
        "standings.html"
    )
    label = {
        "progress": _progress(ledger),
        "organiser": _("Organiser: {name}").format(name=terms.organiser),
        "game": text_of(terms.setup).title(terms.setup),
        "bye": pgettext("tournament", "Bye"),
        "closed": pgettext("a table", "closed"),
        "method": _method(),
        "proof": _(
            "This page is a report, and proves nothing by itself. Any player's folder does: "
            "bulbous standings FOLDER checks every signature and replays every game."
        ),
    }
    html = page.render(
        language=i18n.language(),
        label=label,
        ledger=ledger,
        refusal=proven.refusal,
        cells=words.standings_cells(ledger.standings),
        remarks=_all_remarks(ledger),
        words=words,
        bye=BYE,
    )
    report.write(path, "w", html)
