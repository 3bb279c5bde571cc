"""Audits many files on every core. One file's trouble, or a fault of ours, stops no other."""

import json
from collections.abc import Collection, Generator, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from bulbous_p2p import cores
from bulbous_p2p.audit import summary
from bulbous_p2p.audit.sources import Source, shown, source
from bulbous_p2p.audit.verdict import Verdict, audit_of
from bulbous_p2p.i18n import _
from bulbous_p2p.wording.self_test import SelfTestFailed, require_self_test

STATUSES = {"cheated": 1, "error": 70, "damaged": 4, "unfinished": 3, "valid": 0}
"""The exit statuses. For several files, the first that applies."""

Form = Literal["full", "brief", "json"]


@dataclass(frozen=True, slots=True)
class Audited:
    """All that leaves a worker: what to print about one file, and its part of the report."""

    name: str
    verdict: str
    lines: list[str]
    article: str = ""


def audit_all(
    names: Iterable[str], form: Form, article: bool = False, workers: int = 1, judge: bool = False
) -> Generator[Audited, None, None]:
    return cores.spread(partial(_audited, form, article, judge), map(source, names), workers)


def status(verdicts: Collection[str]) -> int:
    return next((code for word, code in STATUSES.items() if word in verdicts), 0)


def our_fault(error: Exception) -> str:
    """It gives the kind of error alone: its text may quote the file, which is anyone's."""
    if isinstance(error, SelfTestFailed):
        return str(error)
    return _(
        "The audit failed through a fault in this program ({kind}). That says nothing about "
        "the game or its players. Please report it, with the file."
    ).format(kind=type(error).__name__)


def _audited(form: Form, article: bool, judge: bool, file: Source) -> Audited:
    try:
        require_self_test()
        verdict = audit_of(file.read)
        if form == "json":
            lines = [json.dumps({"file": file.name, **summary.as_json(verdict)})]
        else:
            lines = list(summary.in_full(verdict) if form == "full" else summary.in_brief(verdict))
        return Audited(
            file.name, verdict.verdict, lines, _article(file, verdict, judge) if article else ""
        )
    except Exception as error:
        fields = {"file": file.name, "verdict": "error", "reason": our_fault(error)}
        line = json.dumps(fields) if form == "json" else fields["reason"]
        return Audited(file.name, "error", [line])


def _article(file: Source, verdict: Verdict, judge: bool) -> str:
    from bulbous_p2p.audit import report  # Jinja is slow to import, and seldom wanted

    return report.article(shown(file.name), verdict, judge)
