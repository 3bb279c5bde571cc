"""The guided first game in the line-by-line client, where each lesson ends the question."""

from bulbous_p2p.engine.contract import Move
from bulbous_p2p.i18n import _
from bulbous_p2p.ui.plain import PlainClient
from bulbous_p2p.ui.tutorial import Tutorial


class PlainLesson(PlainClient):
    def __init__(self, tutorial: Tutorial) -> None:
        self._tutorial = tutorial
        super().__init__(self._tutorial)

    def _question(self) -> list[str]:
        lesson = self._tutorial.lesson(self.prompt) if self.prompt else None
        return super()._question() + (["", _(lesson.why), _(lesson.what)] if lesson else [])

    def answer(self, move: Move) -> None:
        assert self.prompt
        if correction := self._tutorial.correction(self.prompt, move):
            self._print(correction)
        else:
            super().answer(move)
