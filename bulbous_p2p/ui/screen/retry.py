"""The table at which a past game is played on, against bots."""

from functools import partial
from random import Random

from bulbous_p2p.coach.past_game import PastGame
from bulbous_p2p.i18n import _
from bulbous_p2p.session.retry import Retry
from bulbous_p2p.ui.screen.canvas import Span
from bulbous_p2p.ui.screen.dialogs import wait_for
from bulbous_p2p.ui.screen.page import Stage
from bulbous_p2p.ui.screen.session_page import SessionPage
from bulbous_p2p.ui.screen.table import TablePage


class RetryTable(TablePage):
    def status(self) -> Span:
        return _("A practice game. Nothing is recorded."), "faint"

    def verdict(self) -> list[Span]:
        return [(_("A rematch starts from the same moment."), "faint")]

    def leaving_question(self) -> str | None:
        return None


def retry_page(session: Retry) -> SessionPage:
    return SessionPage(session, partial(RetryTable, session))


def open_retry(stage: Stage, game: PastGame, count: int, seat: int | None) -> None:
    work = partial(Retry, game, count, seat, Random())
    wait_for(stage, _("Setting the table…"), work, lambda it: stage.open(retry_page(it)))
