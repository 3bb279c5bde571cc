"""The guided first game, as a session that either client can sit at."""

from random import Random
from typing import Any

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.engine.contract import Move, View
from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.games.bulbous.text.lessons import GUIDES_MOVES, LESSONS, TOP_OF_THE_PILE, Lesson
from bulbous_p2p.i18n import _
from bulbous_p2p.session.practice import Practice
from bulbous_p2p.session.updates import Prompt


class _StackedLuck:
    """The learner governs first, and the first pile begins as the lessons need."""

    def __init__(self, rng: Random) -> None:
        self._rng, self._top = rng, TOP_OF_THE_PILE

    def randrange(self, stop: int, /) -> int:
        return 0

    def shuffle(self, items: list[Any], /) -> None:
        self._rng.shuffle(items)
        items[:] = [*self._top, *(item for item in items if item not in self._top)]
        self._top = ()


class Tutorial(Practice):
    """Each prompt has the next lesson. A client asks for a `correction` before it plays."""

    def __init__(self, name: str, rng: Random) -> None:
        self._script = iter(GUIDES_MOVES)
        self._bot = make_bot("casual", GAME.name, rng)
        setup = GAME.setup(2, symbol="triangle")
        super().__init__(setup, [name, _("Guide")], self._guide, _StackedLuck(rng))

    def _guide(self, view: View[Any]) -> Move:
        return next(self._script, None) or self._bot.choose(view)

    def lesson(self, prompt: Prompt) -> Lesson | None:
        return LESSONS[prompt.step - 1] if prompt.step <= len(LESSONS) else None

    def correction(self, prompt: Prompt, move: Move) -> str | None:
        """What to say if a move would leave the script."""
        lesson = self.lesson(prompt)
        if lesson is None or lesson.move in (None, move):
            return None
        return _("That is allowed, but for now: {task}").format(task=_(lesson.what))
