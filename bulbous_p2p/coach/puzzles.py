"""Positions with one clearly best move: the player's own mistakes, and the game's own set."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from bulbous_p2p.bots.evaluation import Question
from bulbous_p2p.coach.advisers import adviser_for, move_evaluator_for
from bulbous_p2p.coach.mistakes import STANDARD_ERRORS, Mistake, merit
from bulbous_p2p.coach.past_game import Decision, PastGame
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import UNKNOWN, Move, Refusal, View
from bulbous_p2p.engine.open_game import Replaced
from bulbous_p2p.engine.record import move_from, notation
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.store.progress import PuzzleBook

MARGIN = 0.02
"""The least chance to win by which the answer beats every other move."""
_ROUNDS = ((None, 6), (8, 32), (4, 128))
"""How many moves are still in the running, and on how many deals they are weighed."""
_CHECKED_AT_ONCE = 6


@dataclass(frozen=True, slots=True)
class Puzzle:
    record: Mapping[str, Any]
    """An open record that stops at the position."""
    seat: int
    answer: Move | None
    """None until we have looked for one."""
    own: bool = False

    @property
    def id(self) -> str:
        text = json.dumps([self.record["events"], self.seat])
        return hashlib.sha256(text.encode()).hexdigest()[:12]

    def stored(self) -> dict[str, Any]:
        answer = self.answer and notation(self.answer)
        return {"seat": self.seat, "answer": answer, "record": dict(self.record)}

    def game(self, names: Sequence[str] = ()) -> PastGame:
        judged = registry.find(self.record["game"]).judge(self.record)
        if judged.broken:
            raise judged.broken
        return PastGame(judged.state.setup, names, judged.history)

    def view(self) -> View[Any]:
        game = self.game()
        return game.after(len(game.history)).view(self.seat)

    def is_solved_by(self, move: Move) -> bool:
        view = self.view()
        assert self.answer is not None
        return adviser_for(view.state.setup.game).are_equal(view, move, self.answer)


def puzzle_at(game: PastGame, decision: Decision, answer: Move | None = None) -> Puzzle:
    record = registry.find(game.setup.game).record(game.setup, game.history[: decision.count])
    return Puzzle(record, decision.view.seat, answer)


def clearly_best(view: View[Any], margin: float = MARGIN, seed: int = 0) -> Move | None:
    """The move that beats every other legal one by the margin, on deals that did not pick it."""
    game = view.state.setup.game
    evaluator, adviser = move_evaluator_for(game), adviser_for(game)
    if evaluator is None or not adviser.suits_a_puzzle(view):
        return None
    moves = list(view.moves())
    for number, (count, deals) in enumerate(_ROUNDS):
        best, *rest = moves
        moves = [best, *(it for it in rest if not adviser.are_equal(view, it, best))][:count]
        [found] = evaluator.estimate([Question(view, moves)], deals=deals, seed=seed + number)
        moves = [it.move for it in sorted(found, key=merit, reverse=True)]
    gains = [found[0].gain_over(other).win_chance for other in found[1:]]
    clear = all(it.value >= max(margin, STANDARD_ERRORS * it.error) for it in gains)
    return found[0].move if gains and clear else None


def keep(game: PastGame, mistakes: Sequence[Mistake]) -> None:
    """Note the player's own mistakes. Whether each makes a puzzle is settled when it is wanted."""
    book = PuzzleBook.load()
    known = {*book.done, *(it.id for it in _readable(book.own))}
    # An open record cannot tell of a replaced seat, so it would give another position.
    replaced = (n for n, it in enumerate(game.history) if isinstance(it, Replaced))
    end = next(replaced, len(game.history))
    costly = [it.decision for it in mistakes if it.cost >= MARGIN and it.decision.count < end]
    found = [puzzle_at(game, it) for it in costly]
    if new := [it.stored() for it in found if it.id not in known]:
        replace(book, own=(*book.own, *new)).save()


def finish(puzzle: Puzzle) -> None:
    """It will not be set again until all the others have been."""
    book = PuzzleBook.load()
    own = tuple(it for it in book.own if it != puzzle.stored())
    PuzzleBook(own, (*(it for it in book.done if it != puzzle.id), puzzle.id)).save()


def puzzles_for(game: str, rng: Random) -> list[Puzzle]:
    """The player's own first, the latest first; then those not yet done. Raises `Problem`."""
    own, done = _own(game), PuzzleBook.load().done
    shipped = [_puzzle(it) for it in adviser_for(game).puzzles()]
    rng.shuffle(shipped)
    shipped.sort(key=lambda it: done.index(it.id) if it.id in done else -1)
    if not own and not shipped:
        raise Problem(_("This game has no puzzles.\nTry: bulbous puzzles --game bulbous"))
    return own + shipped


def _own(game: str) -> list[Puzzle]:
    puzzles = [it for it in _readable(PuzzleBook.load().own) if it.record["game"] == game][::-1]
    for puzzle in [it for it in puzzles if it.answer is None][:_CHECKED_AT_ONCE]:
        answer = clearly_best(puzzle.view())
        puzzles[puzzles.index(puzzle)] = checked = replace(puzzle, answer=answer)
        book = PuzzleBook.load()
        own = tuple(checked.stored() if it == puzzle.stored() else it for it in book.own)
        replace(book, own=own).save()
        if answer is None:
            finish(checked)
    return [replace(it, own=True) for it in puzzles if it.answer]


def _puzzle(stored: Mapping[str, Any]) -> Puzzle:
    answer = move_from(stored["answer"]) if stored["answer"] else None
    return Puzzle(stored["record"], stored["seat"], answer)


def _readable(stored: Sequence[Any]) -> Iterator[Puzzle]:
    """One that is damaged, or of a game that is no longer installed, is passed over."""
    for fields in stored:
        with suppress(Refusal, LookupError, TypeError, AttributeError):
            puzzle = _puzzle(fields)
            view = puzzle.view()
            if UNKNOWN not in view.hand and puzzle.seat in view.state.need.seats:
                view.check(puzzle.answer or view.moves()[0])
                yield puzzle
