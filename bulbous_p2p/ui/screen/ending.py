"""The end of a game: who won, the score by parts, and the audit's verdict."""

from collections.abc import Sequence
from typing import Any

from bulbous_p2p.games.contract import Over
from bulbous_p2p.i18n import _
from bulbous_p2p.session.updates import AtTable
from bulbous_p2p.ui.screen.board import Board
from bulbous_p2p.ui.screen.canvas import DOUBLE, Canvas, Span, shorten, wrap
from bulbous_p2p.ui.screen.page import draw_header
from bulbous_p2p.ui.screen.scores import draw_scores
from bulbous_p2p.wording import table as wording
from bulbous_p2p.wording.offences import offence_text
from bulbous_p2p.wording.voice import voice_of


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


def draw_ending(
    canvas: Canvas, end: AtTable, board: Board[Any], audit: Sequence[Span], said: Span | None
) -> None:
    need, width = end.state.need, min(100, canvas.width - 4)
    draw_header(canvas, _("Game over"), voice_of(end.state.setup).title(end.state.setup))
    notes = list(audit)
    if again := [sitter.name for sitter in end.sitters if sitter.wants_rematch]:
        notes.append(
            (_("Ready for a rematch: {names}").format(names=wording.listed(again)), "accent")
        )
    lines = [(line, style) for text, style in notes for line in wrap(text, width)]
    if said:
        lines.append((shorten(said[0], width), said[1]))

    ended = isinstance(need, Over)
    below = len(lines) + (len(end.sitters) + 4) * ended + 1
    spare = canvas.height - 1 - below if ended and not end.offence else 0
    picture = 10 if spare >= 10 else 7 if spare >= 7 else 5 if spare >= 5 else 0
    body = canvas.part(0, 1, canvas.width, canvas.height - 1).middle(width, picture + below)
    y = picture
    if isinstance(need, Over):
        if picture:
            board.celebrate(body.part(0, 0, width, picture), end.state, need.winners)
        result = wording.result_text(need, end.names)
        body.centre(y, shorten(f"  {result}  ", width), "ground bold on gold")
        y += 3 + draw_scores(body.part(0, y + 2, width, body.height), end.state, end.names)
    elif end.offence:
        border = canvas.part(0, 1, canvas.width, canvas.height - 1).middle(width + 4, below + 3)
        border.box("bad", _("The game was stopped"), DOUBLE)
    for row, span in enumerate(lines, start=y):
        body.line(row, [span], "centre")
