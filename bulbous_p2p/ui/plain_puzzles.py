"""Puzzles in the line-by-line client."""

from bulbous_p2p.engine.contract import Move
from bulbous_p2p.i18n import _
from bulbous_p2p.session.retry import Puzzles
from bulbous_p2p.session.updates import AtTable
from bulbous_p2p.ui.plain import PlainClient
from bulbous_p2p.wording.game_text import text_of


class PlainPuzzles(PlainClient):
    def __init__(self, puzzles: Puzzles) -> None:
        self._puzzles = puzzles
        super().__init__(puzzles)
        self._commands["next"] = self._next

    def _tell(self, table: AtTable, before: AtTable | None) -> None:
        """The trick so far. `cards` tells the rest."""
        game_text, log = text_of(table.state.setup), table.state.log
        start = max((at for at, it in enumerate(log) if game_text.section_of(it)), default=0)
        told = [line for event in log[start:] for line in game_text.event(event, table.names)]
        self._print("", f"== {self._puzzles.title()}", game_text.title(table.state.setup), *told)

    def _question(self) -> list[str]:
        task = _('Find the best move. Type "hint" for the answer, "next" to skip, or "quit".')
        return [*super()._question(), task]

    def answer(self, move: Move) -> None:
        self._say(self._puzzles.check(move))

    def _hint(self, _rest: str) -> None:
        self._say(self._puzzles.give_up())

    def _say(self, verdict: str) -> None:
        if self._puzzles.is_open:
            self._print(verdict)
        else:
            self.prompt = None
            self._print(f"{verdict} {self._puzzles.explainer()()}", self._puzzles.score())
            self._puzzles.next()

    def _next(self, _rest: str) -> None:
        self.prompt = None
        self._puzzles.next()
