"""Work in the background that shows how far it is, and stops when its page closes."""

from collections.abc import Callable
from typing import TypeVar

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.ui.screen.page import Stage

T = TypeVar("T")

_BAR = 20


class SlowWork:
    def __init__(self) -> None:
        self._share, self._turn = 0.0, 0

    def start(
        self,
        stage: Stage,
        work: Callable[[Callable[[float], None]], T],
        then: Callable[[T], None],
    ) -> None:
        """`work` gets a function to tell its share done. Earlier work is stopped."""
        self.stop()
        turn = self._turn

        def progress(share: float) -> None:
            if turn != self._turn:
                raise Problem("")
            self._share = share
            stage.soon(lambda: None)  # which draws the page again

        stage.in_background(lambda: work(progress), then, lambda _stopped: None)

    def stop(self) -> None:
        self._share, self._turn = 0.0, self._turn + 1

    def bar(self) -> str:
        return f"{_('Thinking…')} {'█' * round(_BAR * self._share):░<{_BAR}}"
