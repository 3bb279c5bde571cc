"""Plays a file's open records through the rules, and says how each came out."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from bulbous_p2p.audit.records import Slip, Written, records_in
from bulbous_p2p.audit.sources import STANDARD_INPUT, cannot_read, opened
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Illegal, Over, Unreadable
from bulbous_p2p.engine.record import Judgement
from bulbous_p2p.i18n import _
from bulbous_p2p.wording.game_text import explain, text_of
from bulbous_p2p.wording.table import result_text

STATUSES = {"illegal": 1, "unreadable": 4}
"""The exit statuses besides 0. For several records, the first that applies."""


@dataclass(frozen=True, slots=True)
class Scored:
    """One record, as `score --json` prints it and in words. `line` is where to look in the file."""

    fields: dict[str, Any]
    lines: list[str]
    line: int | None


def judge(record: Mapping[str, Any]) -> Judgement:
    """Raises `Unreadable`. A record that names no game is of Bulbous."""
    try:
        game = registry.find(str(record.get("game", registry.DEFAULT)))
    except Illegal as unknown:
        raise Unreadable(unknown.template, **unknown.values) from None
    return game.judge(record)


def score_file(name: str) -> Iterator[Scored]:
    try:
        with opened(name) as file:
            size = 0 if name == STANDARD_INPUT else Path(name).stat().st_size
            yield from score_stream(file, name, size)
    except OSError as error:
        yield _unreadable(Slip(cannot_read(error)))


def score_stream(file: BinaryIO, name: str, size: int = 0) -> Iterator[Scored]:
    for found in records_in(file, name, size):
        yield score(found)


def score(found: Written | Slip) -> Scored:
    return _unreadable(found) if isinstance(found, Slip) else _scored(found)


def _scored(written: Written) -> Scored:
    try:
        judgement = judge(written.fields)
    except Unreadable as slip:
        event = slip.values.get("event")
        line = written.line_of(event) if isinstance(event, int) else written.line
        return _unreadable(Slip(explain(slip), line))
    except RecursionError:  # a value that JSON could just read, and Python cannot compare or print
        return _unreadable(Slip(_("A value is nested too deeply."), written.line))
    state = judgement.state
    game_text = text_of(state.setup)
    if judgement.broken and judgement.event is not None:
        event, reason = judgement.event, game_text.refusal(judgement.broken)
        text = _("Illegal at event {event} ({moment}). {reason}")
        lines = [text.format(event=event, moment=game_text.moment(state), reason=reason)]
        fields: dict[str, Any] = {"status": "illegal", "event": event, "reason": reason}
        return Scored(fields, lines, written.line_of(event))
    if not isinstance(state.need, Over):
        text = _("Unfinished, and legal so far ({moment}).").format(moment=game_text.moment(state))
        return Scored({"status": "unfinished"}, [text], written.line)
    scores = registry.find(state.setup.game).scores(state)
    names = [_("Seat {seat}").format(seat=seat) for seat in range(len(scores))]
    lines = [f"{game_text.title(state.setup)}. {result_text(state.need, names)}"]
    for name, score in zip(names, scores, strict=True):
        parts = (f"{game_text.score_part(part)} {points:2}" for part, points in score.items())
        lines.append(f"  {name}:  {'  '.join(parts)}")
    lines += (f"  {line}" for line in game_text.sides(state, names))
    fields = {"status": "finished", "scores": scores, "winners": list(state.need.winners)}
    return Scored(fields, lines, written.line)


def _unreadable(slip: Slip) -> Scored:
    reason = slip.reason
    if slip.line:
        reason = _("Line {line}: {reason}").format(line=slip.line, reason=reason)
    return Scored({"status": "unreadable", "line": slip.line, "reason": reason}, [reason], None)
