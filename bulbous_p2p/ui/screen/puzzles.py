"""The table at which puzzles are set."""

from functools import partial

from bulbous_p2p.engine.contract import Move
from bulbous_p2p.i18n import _
from bulbous_p2p.session.retry import Puzzles
from bulbous_p2p.session.updates import AtTable
from bulbous_p2p.ui.screen.bars import Button
from bulbous_p2p.ui.screen.canvas import Span
from bulbous_p2p.ui.screen.page import Key
from bulbous_p2p.ui.screen.session_page import SessionPage
from bulbous_p2p.ui.screen.table import TablePage


class PuzzleTable(TablePage):
    def __init__(self, puzzles: Puzzles, first: AtTable) -> None:
        super().__init__(puzzles, first)
        self._puzzles, self._answer_shown = puzzles, False

    def continues(self, update: AtTable) -> bool:
        return False  # each update is another puzzle

    def headline(self) -> Span:
        return (self._puzzles.title(), "text bold") if self._answer_shown else super().headline()

    def buttons(self) -> list[Button]:
        return [Button("enter", _("next puzzle"))] if self._answer_shown else super().buttons()

    def status(self) -> Span:
        task = self._puzzles.score() if self._answer_shown else _("Find the best move.")
        return f"{self._puzzles.title()} · {task}", "accent"

    def table_keys(self) -> list[Key]:
        rules, tracker, log, *_others = super().table_keys()
        answer = Key("h", self._give_up, _("answer"), ready=not self._answer_shown)
        return [rules, tracker, log, answer, Key("x", self._puzzles.next, _("skip"))]

    def keys(self) -> list[tuple[str, str]]:
        own = [("H", _("Show the answer.")), ("X", _("Go to the next puzzle."))]
        return [*self.board.keys(), *own]

    def leaving_question(self) -> str | None:
        return None

    def press_at_table(self, key: str) -> None:
        if not self._answer_shown:
            super().press_at_table(key)
        elif key in ("enter", "space") and self.question_seen:
            self._puzzles.next()

    def play(self, move: Move) -> None:
        view = self.pacer.shown.view
        assert view is not None
        if refusal := self.refusal(view, move):
            self.message = refusal, "bad bold"
        else:
            self._say(self._puzzles.check(move))

    def _give_up(self) -> None:
        self._say(self._puzzles.give_up())

    def _say(self, verdict: str) -> None:
        self.board.played()
        self._answer_shown = not self._puzzles.is_open
        self.message = verdict, "good" if self._answer_shown else "bad bold"
        if self._answer_shown and (answer := self._puzzles.puzzle.answer):
            self.board.suggest(answer, self.scene())
            self.ask()
            self.stage.in_background(self._puzzles.explainer(), partial(self._explained, verdict))

    def _explained(self, verdict: str, reason: str) -> None:
        self.message = f"{verdict} {reason}", "good"


def puzzles_page(session: Puzzles) -> SessionPage:
    return SessionPage(session, partial(PuzzleTable, session))
