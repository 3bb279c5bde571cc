"""An audited game as an open record."""

import re
from typing import Any

from bulbous_p2p.audit.sources import require, shown, source
from bulbous_p2p.audit.verdict import Verdict, audit_of
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import UNKNOWN
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.table.history import history


class NoGame(Problem):
    """The file names no table, so there is nothing to export or replay."""

    status = 4  # as for a damaged file


def game_in(name: str) -> Verdict:
    """The verdict on a file that names a table. Raises `Problem`."""
    require([name])
    verdict = audit_of(source(name).read)
    if verdict.referee is None:
        raise NoGame(f"{shown(name)}: {verdict.reason}")
    return verdict


def open_record(verdict: Verdict) -> dict[str, Any]:
    """Of a verdict that names a table. Readers ignore the keys that are added here."""
    assert verdict.referee is not None
    assert verdict.charter is not None
    charter = verdict.charter
    record = registry.find(charter.setup.game).record(charter.setup, history(verdict.referee))
    events = record.pop("events")
    record |= {"names": charter.names, "table": charter.table_id.hex()}
    if verdict.replaced:
        record["newcomers"] = [it.by for it in verdict.replaced]
    return {**record, "events": events}


def caveats(verdict: Verdict, record: dict[str, Any]) -> list[str]:
    """How the record falls short of a whole game with every card showing."""
    notes = [verdict.reason] if verdict.reason else []
    if verdict.totals is None:
        notes.append(_("The record is partial: it holds the game as far as it can be shown."))
    if any(UNKNOWN in re.split(r"[ +\[\]]", event) for event in record["events"]):
        notes.append(_("What was never shown, and no seed reveals, is written as ?."))
    return notes
