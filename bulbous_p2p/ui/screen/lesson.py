"""The table of the guided first game, where the guide speaks in the log's place."""

from functools import partial
from random import Random
from typing import Any

from bulbous_p2p.engine.contract import Move, View
from bulbous_p2p.i18n import _
from bulbous_p2p.session.updates import AtTable
from bulbous_p2p.ui.screen.bars import draw_buttons, key_name
from bulbous_p2p.ui.screen.canvas import Canvas, Span, wrap
from bulbous_p2p.ui.screen.page import Key
from bulbous_p2p.ui.screen.session_page import SessionPage
from bulbous_p2p.ui.screen.table import TablePage
from bulbous_p2p.ui.tutorial import Lesson, Tutorial

MEASURE = 84
"""The widest that the guide's words are set."""


class LessonTable(TablePage):
    def __init__(self, tutorial: Tutorial, first: AtTable) -> None:
        super().__init__(tutorial, first)
        self._tutorial = tutorial
        self._begun: Lesson | None = None

    @property
    def lesson(self) -> Lesson | None:
        return self._tutorial.lesson(self.prompt) if self.prompt else None

    def tick(self, now: float) -> float | None:
        wait = super().tick(now)
        if (lesson := self.lesson) and lesson is not self._begun:
            self._begun = lesson
            self._start_afresh(lesson)
        return wait

    def _start_afresh(self, lesson: Lesson) -> None:
        """With nothing picked, the keys in the footer make the lesson's move."""
        self.board.played()
        if lesson.move:
            self.board.suggest(lesson.move, self.scene())

    def play(self, move: Move) -> None:
        super().play(move)
        if lesson := self.lesson:
            self._start_afresh(lesson)

    def draw_below(self, canvas: Canvas, log: bool) -> None:
        lesson = self.lesson
        if lesson is None:
            super().draw_below(canvas, log)
            return
        text, style = self.message or (_(lesson.why), "text")
        width = min(canvas.width - 2, MEASURE)
        spoken = [(text, style), (f"► {_(lesson.what)}", "gold bold")]
        high = sum(len(wrap(text, width)) for text, _style in spoken)
        speech = canvas.part(0, max(0, min(1, canvas.height - high - 1)), canvas.width, high)
        speech.fill("accent.tint")
        speech.middle(width, speech.height).passage(0, spoken)
        draw_buttons(canvas, self.buttons(), high + (high + 1 < canvas.height))

    def table_keys(self) -> list[Key]:
        if not (self.prompt and self.lesson):
            return super().table_keys()
        progress = f"{self.prompt.step}/{len(self._tutorial.lessons)}"
        if move := self.lesson.move:
            keys = " ".join(map(key_name, self.board.keys_for(move, self.scene())))
            progress += " · " + _("click, or press: {keys}").format(keys=keys)
        rules, tracker, log, _hint = super().table_keys()
        tracker = Key("t", tracker.act) if move else tracker
        return [rules, tracker, Key("l", log.act), Key("", None, progress)]

    def refusal(self, view: View[Any], move: Move) -> str | None:
        assert self.prompt is not None
        return super().refusal(view, move) or self._tutorial.correction(self.prompt, move)

    def _hint(self) -> None:
        if not (self.lesson and self.lesson.move):
            super()._hint()

    def status(self) -> Span:
        return _("A practice game. Nothing is recorded."), "faint"

    def verdict(self) -> list[Span]:
        return [(_("Well played! You are ready for stronger bots, or for your friends."), "good")]

    def leaving_question(self) -> str | None:
        if self.over or self._begun is self._tutorial.lessons[-1]:
            return None
        return _("Leave the lesson? It starts afresh next time.")


def lesson_page(name: str, rng: Random, game: str = "bulbous") -> SessionPage:
    tutorial = Tutorial(name, rng, game)
    return SessionPage(tutorial, partial(LessonTable, tutorial))
