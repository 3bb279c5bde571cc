"""The end of a game: who won, the score by parts, and the audit's verdict."""

from collections.abc import Sequence
from typing import Any

from bulbous_p2p.engine.contract import Over
from bulbous_p2p.i18n import _
from bulbous_p2p.session.updates import AtTable
from bulbous_p2p.ui.screen.board import Board
from bulbous_p2p.ui.screen.canvas import DOUBLE, Canvas, Span, abridge, shorten, wrap
from bulbous_p2p.ui.screen.page import draw_header
from bulbous_p2p.ui.screen.scores import draw_scores, score_rows
from bulbous_p2p.wording import table as wording
from bulbous_p2p.wording.game_text import text_of
from bulbous_p2p.wording.offences import offence_text


def verdict(end: AtTable) -> list[Span]:
    if not end.finished:
        return [(_("The last entries are being checked…"), "faint")]
    withheld = [end.names[seat] for seat in end.waiting_for]
    audit = wording.verdict_text(end.offence is not None, withheld)
    if end.offence:
        deed = offence_text(end.offence, end.names, end.state.setup)
        lines = [(deed, "bad bold"), (audit, "bad")]
    else:
        lines = [(f"√ {audit}", "good bold"), (wording.verified_text(end.checked), "faint")]
    if end.transcript:
        lines.append((_("Transcript: {path}").format(path=end.transcript), "faint"))
    return lines


def _result(result: Over, end: AtTable) -> str:
    if end.view and result.winners == (end.view.seat,):
        return _("You win!")
    return wording.result_text(result, end.names)


def draw_ending(
    canvas: Canvas, end: AtTable, board: Board[Any], audit: Sequence[Span], said: Span | None
) -> int:
    """Returns a row for buttons."""
    need, width = end.state.need, min(100, canvas.width - 4)
    draw_header(canvas, _("Game over"), text_of(end.state.setup).title(end.state.setup))
    notes = list(audit)
    if again := [occupant.name for occupant in end.seats if occupant.wants_rematch]:
        notes.append(
            (_("Ready for a rematch: {names}").format(names=wording.listed(again)), "accent")
        )
    lines = [(line, style) for text, style in notes for line in wrap(text, width)]
    if said:
        lines += [(line, said[1]) for line in abridge(said[0], width, 2)]

    ended = isinstance(need, Over)
    below = len(lines) + (score_rows(end.state) + 3) * ended + 2
    spare = canvas.height - 1 - below if ended and not end.offence else 0
    picture = next(rows for rows in (18, 10, 9, 7, 6, 5, 0) if rows <= max(0, spare))
    top = 1 + (canvas.height - 1 - picture - below) // 2
    body = canvas.part((canvas.width - width) // 2, top, width, canvas.height)
    y = picture
    if isinstance(need, Over):
        if picture:
            board.celebrate(canvas.part(2, top, canvas.width - 4, picture), end.state, need.winners)
        body.centre(y, shorten(f"  {_result(need, end)}  ", width), "ground bold on gold")
        y += 3 + draw_scores(body.part(0, y + 2, width, body.height), end.state, end.names)
    elif end.offence:
        border = canvas.part((canvas.width - width) // 2 - 2, top - 2, width + 4, below + 4)
        border.box("bad", _("The game was stopped"), DOUBLE)
    for row, span in enumerate(lines, start=y):
        body.line(row, [span], "centre")
    return top + y + len(lines) + 1
