"""Practice that starts in the middle of a game: trying again, and puzzles."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from bulbous_p2p.bots.registry import ALL_LEVELS, make_bot
from bulbous_p2p.coach import hints, puzzles
from bulbous_p2p.coach.past_game import PastGame
from bulbous_p2p.coach.puzzles import Puzzle
from bulbous_p2p.engine.contract import Move, State
from bulbous_p2p.engine.open_game import OpenGame
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.session.options import BOT_NAMES
from bulbous_p2p.session.practice import Practice
from bulbous_p2p.wording.game_text import text_of

USUAL_LEVEL = "strong"


class Retry(Practice):
    """Plays on after `count` resolutions. A rematch starts from the same moment.

    The seat is by default the next to move, and the level that of the bots in the game itself.
    """

    def __init__(
        self, past: PastGame, count: int, seat: int | None, rng: Random, level: str | None = None
    ) -> None:
        later = [it for it in past.decisions if it.count >= count] or past.decisions[-1:]
        if not later:
            raise Problem(_("This game has no move to try again."))
        seat = later[0].view.seat if seat is None else seat
        self._past, self._rng = past, rng
        own = [it.count for it in past.decisions if it.view.seat == seat]
        self._count = min(count, later[0].count, *own[-1:])
        level = level or next((it for it in past.levels.values() if it in ALL_LEVELS), USUAL_LEVEL)
        bot = make_bot(level, past.setup.game, rng)
        super().__init__(past.setup, past.names, bot.choose, rng, seat=seat)

    def opening(self) -> OpenGame[State]:
        return self._past.playable_from(self._count, self._rng)


class Puzzles(Practice):
    """Sets one position after another. A client `check`s each move, and plays none."""

    def __init__(self, name: str, waiting: Sequence[Puzzle], rng: Random) -> None:
        self._name, self._waiting, self._rng = name, waiting, rng
        self.number = self.solved = 0
        setup = waiting[0].game().setup
        super().__init__(setup, [], make_bot("random", setup.game, rng).choose, rng)

    @property
    def puzzle(self) -> Puzzle:
        return self._waiting[(self.number - 1) % len(self._waiting)]

    def opening(self) -> OpenGame[State]:
        self.number += 1
        self.is_open, self._missed = True, False
        game, self._seat = self.puzzle.game(), self.puzzle.seat
        others = [it for it in BOT_NAMES if it != self._name]
        self._setup, self._names = (
            game.setup,
            [*others[: self._seat], self._name, *others[self._seat :]],
        )
        return game.playable_from(len(game.history), self._rng)

    def next(self) -> None:
        with self._lock:
            self._begin()

    def title(self) -> str:
        text = (
            _("Puzzle {number}, from a game of yours") if self.puzzle.own else _("Puzzle {number}")
        )
        return text.format(number=self.number)

    def check(self, move: Move) -> str:
        """What to say of a legal move. The right one closes the puzzle."""
        if not self.puzzle.is_solved_by(move):
            self._missed = True
            return _("There is a better move. Try again.")
        self.solved += self.is_open and not self._missed
        self._close()
        return _("Right!")

    def give_up(self) -> str:
        answer = self.puzzle.answer
        assert answer is not None
        spelt = text_of(self._setup).spell(answer, self.game.view(self._seat))
        self._close()
        return _("The best move: {move}.").format(move=spelt)

    def _close(self) -> None:
        self.is_open = False
        puzzles.finish(self.puzzle)

    def explainer(self) -> Callable[[], str]:
        """Gives the reason for this puzzle's answer. It is slow, and may run on any thread."""
        assert self.puzzle.answer is not None
        view = self.game.view(self._seat)
        return partial(hints.reason_for, self.puzzle.answer, view, self._names)

    def score(self) -> str:
        return _("Solved at the first try: {count}").format(count=self.solved)
