"""The guided first game, as a session that either client can sit at."""

from dataclasses import dataclass
from random import Random
from typing import Any

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Card, Decide, Move, Secret, Setup, View
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.session.practice import Practice
from bulbous_p2p.session.updates import Prompt
from bulbous_p2p.wording.game_text import text_of


@dataclass(frozen=True, slots=True)
class Lesson:
    """One of the learner's decisions. The texts are for `_`, and `move` None is a free choice."""

    why: str
    what: str
    move: Move | None


@dataclass(frozen=True, slots=True)
class Script:
    """A game's part `lesson`. The learner has seat 0, and a bot goes on after the guide's moves."""

    setup: Setup
    top_of_the_pile: tuple[Card, ...]
    guides_moves: tuple[Move, ...]
    lessons: tuple[Lesson, ...]
    tosses: tuple[int, ...] = (0,)
    """The first ones. Later tosses are fair."""


class _StackedLuck:
    """The first tosses and the first pile are as the lessons need."""

    def __init__(self, rng: Random, script: Script) -> None:
        self._rng, self._top, self._tosses = rng, script.top_of_the_pile, list(script.tosses)

    def randrange(self, stop: int, /) -> int:
        return self._tosses.pop(0) if self._tosses else self._rng.randrange(stop)

    def shuffle(self, items: list[Any], /) -> None:
        if any(isinstance(item, Secret) for item in items):
            return  # a script's moves name the slots that these are sealed in
        self._rng.shuffle(items)
        items[:] = [*self._top, *(item for item in items if item not in self._top)]
        self._top = ()


class Tutorial(Practice):
    """Each prompt has the next lesson. A client asks for a `correction` before it plays."""

    def __init__(self, name: str, rng: Random, game: str = registry.DEFAULT) -> None:
        script: Script | None = registry.part(game, "lesson")
        if script is None:
            text = _("This game has no lesson.\nTo read its rules: bulbous rules --game {game}")
            raise Problem(text.format(game=game))
        self.lessons, self._script = script.lessons, iter(script.guides_moves)
        self._bot = make_bot("casual", game, rng)
        luck = _StackedLuck(rng, script)
        super().__init__(script.setup, [name, _("Guide")], self._guide, luck)

    def _guide(self, view: View[Any]) -> Move:
        return next(self._script, None) or self._bot.choose(view)

    def ask(self, need: Decide) -> None:
        """A question with one answer is not put, so it takes no lesson."""
        if move := text_of(self.game.state.setup).idle_move(self.game.view(0)):
            self._run(move)
        else:
            super().ask(need)

    def lesson(self, prompt: Prompt) -> Lesson | None:
        return self.lessons[prompt.step - 1] if prompt.step <= len(self.lessons) else None

    def correction(self, prompt: Prompt, move: Move) -> str | None:
        """What to say if a move would leave the script."""
        lesson = self.lesson(prompt)
        if lesson is None or lesson.move in (None, move):
            return None
        return _("That is allowed, but for now: {task}").format(task=_(lesson.what))
