"""What a game adds to the coach: its part `coach`. The defaults serve a game that has none."""

from collections.abc import Sequence
from random import Random
from typing import Any, Generic

from bulbous_p2p.bots.evaluation import Estimate, MoveEvaluator, evaluator_for
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Move, View
from bulbous_p2p.engine.open_game import OpenGame, S


class Adviser(Generic[S]):
    def reason(
        self, view: View[S], better: Estimate, other: Estimate | None, names: Sequence[str]
    ) -> str:
        """Why a player would prefer one move, in sentences that are true of this view."""
        return ""

    def are_equal(self, view: View[S], one: Move, other: Move) -> bool:
        """Whether the rules show that the choice cannot matter, whatever an estimate says."""
        return gist(one) == gist(other)

    def guess_seals(self, game: OpenGame[S], rng: Random) -> None:
        """Fill in the seals that were never opened, so that the game can be played on."""

    def suits_a_puzzle(self, view: View[S]) -> bool:
        """Whether the evaluator can be trusted to name one best move here."""
        return True

    def puzzles(self) -> list[dict[str, Any]]:
        """The set that comes with the game, each as `Puzzle.stored` gives it."""
        return []


def gist(move: Move) -> object:
    """A move without the order of its cards."""
    return move.verb, move.words, set(move.spent), [secret.words for secret in move.secrets]


def adviser_for(game: str) -> Adviser[Any]:
    return registry.part(game, "coach") or Adviser()


def move_evaluator_for(game: str) -> MoveEvaluator | None:
    evaluator = evaluator_for(game)
    return evaluator if isinstance(evaluator, MoveEvaluator) else None
