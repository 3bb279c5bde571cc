"""The end of a game: who won, the score explained, the best moment, and the audit's verdict."""

from collections.abc import Callable
from typing import Any

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from bulbous_p2p.engine.contract import Over
from bulbous_p2p.i18n import _
from bulbous_p2p.session.updates import AtTable
from bulbous_p2p.ui import evening, vacancies
from bulbous_p2p.ui.screen.bars import Button, draw_buttons
from bulbous_p2p.ui.screen.board import Board
from bulbous_p2p.ui.screen.canvas import Canvas, Span, shorten, width_of, wrap
from bulbous_p2p.ui.screen.scores import draw_scores, score_rows
from bulbous_p2p.ui.screen.widgets import Drawing, Prose, header
from bulbous_p2p.wording import table as wording
from bulbous_p2p.wording.game_text import text_of
from bulbous_p2p.wording.offences import offence_text


def verdict(end: AtTable) -> list[Span]:
    if not end.finished:
        return [(_("The last entries are being checked…"), "faint")]
    withheld = [end.names[seat] for seat in end.waiting_for]
    audit = wording.verdict_text(end.offence is not None, withheld)
    history = " ".join(vacancies.history_lines(end))
    if not (end.offence or isinstance(end.state.need, Over)):
        lines = [(_("The game stops here."), "text bold")]
    elif end.offence:
        deed = offence_text(end.offence, end.names, end.state.setup)
        lines = [(deed, "bad bold"), (audit, "bad")]
    else:
        lines = [(f"√ {audit}", "good")]
    if history:
        lines.insert(0, (history, "text"))
    if end.score.games > 1:
        lines.insert(0, (shorten(evening.score_text(end.score), 140), "accent bold"))
    if end.transcript:
        lines.append((_("Transcript: {path}").format(path=end.transcript), "faint"))
    if again := [occupant.name for occupant in end.seats if occupant.wants_rematch]:
        ready = _("Ready for a rematch: {names}").format(names=wording.listed(again))
        lines.append((ready, "accent"))
    if queue := evening.queue_text(end.audience):
        lines.append((shorten(queue, 76), "accent"))
    return lines


def _result(result: Over, end: AtTable) -> str:
    if end.view and result.winners == (end.view.seat,):
        return _("You win!")
    return wording.result_text(result, end.names)


class Ending(Vertical):
    """`notes` are the verdict and the latest chat."""

    def __init__(
        self,
        board: Board[Any],
        end: Callable[[], AtTable],
        notes: Callable[[], list[Span]],
        buttons: Callable[[], list[Button]],
    ) -> None:
        super().__init__()
        self._board, self._end = board, end
        state, names = end().state, end().names
        ended = isinstance(state.need, Over)
        moment = text_of(state.setup).best_moment(state, names) if ended else ""
        if len(even := wrap(moment, width_of(moment) // 2 + 10)) == 2:
            moment = "\n".join(even)  # so that no word is left alone on the second line
        self._notes: Callable[[], list[Span]] = lambda: [(moment, "gold")] * bool(moment) + notes()
        self._explanation = board.explain_score(state, names) if ended else None
        self._prose = Prose(self._notes, "centred")
        self._explained, self._picture, self._gap = False, 0, 0
        self._result = Drawing(self._draw_result)
        row = Drawing(lambda row: draw_buttons(row, buttons()), "row")
        self._body = Vertical(self._result, self._prose, row, classes="body")

    def compose(self) -> ComposeResult:
        setup = self._end().state.setup
        yield header(_("Game over"), text_of(setup).title(setup))
        yield self._body

    def adjust(self) -> None:
        """The rows that the words leave go to the explanation, to gaps, and to the picture."""
        end, (width, height) = self._end(), self.app.size
        ended = isinstance(end.state.need, Over)
        words = sum(len(wrap(text, min(100, width - 4))) for text, _style in self._notes())
        rows = (1 + score_rows(end.state)) * ended
        spare = height - 3 - words - rows if ended and not end.offence else 0
        self._explained = self._explanation is not None and self._explanation.height < spare
        if self._explanation and self._explained:
            rows, spare = rows + self._explanation.height + 1, spare - self._explanation.height - 1
        self._gap = int(spare >= 3)
        self._picture = next((it for it in (18, 14, 10, 9, 7, 6, 5) if it <= spare - 3), 0)
        self._result.styles.height = self._picture + rows + self._gap + (spare > 0)
        self._prose.styles.margin = (0, 0, int(spare > 1 or bool(end.offence)), 0)
        self._body.set_class(not ended, "stopped")
        self._body.border_title = Content(_("The game was stopped"))

    def _draw_result(self, canvas: Canvas) -> None:
        end = self._end()
        if isinstance(need := end.state.need, Over):
            if y := self._picture:
                self._board.celebrate(canvas.part(0, 0, canvas.width, y), end.state, need.winners)
            banner = shorten(f"  {_result(need, end)}  ", canvas.width)
            canvas.centre(y, banner, "ground bold on gold")
            y += 1 + self._gap
            y += draw_scores(canvas.part(0, y, canvas.width, canvas.height), end.state, end.names)
            if self._explanation and self._explained:
                self._explanation.draw(canvas.part(0, y + 1, canvas.width, canvas.height))
