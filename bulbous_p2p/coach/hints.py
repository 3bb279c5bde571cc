"""A move to suggest to a player, with its reason where the game can give one."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from bulbous_p2p.bots.evaluation import Question
from bulbous_p2p.bots.registry import RandomBot, make_bot
from bulbous_p2p.coach.advisers import adviser_for, move_evaluator_for
from bulbous_p2p.engine.contract import Move, View
from bulbous_p2p.i18n import _

_CANDIDATES, _DEALS = 12, 64


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    reason: str


def hint(view: View[Any], names: Sequence[str]) -> Hint | None:
    """One view always gets one hint. None if the game's best bot plays at random."""
    bot = make_bot("master", view.state.setup.game, Random(0))
    if isinstance(bot, RandomBot):
        return None
    move = bot.choose(view)
    return Hint(move, reason_for(move, view, names))


def no_hint() -> str:
    return _("This game's bots play at random, so it has no hints.")


def reason_for(move: Move, view: View[Any], names: Sequence[str]) -> str:
    """It sets the move against the likeliest other: a sealed move for an open one, if it can."""
    game = view.state.setup.game
    evaluator, adviser = move_evaluator_for(game), adviser_for(game)
    if evaluator is None:
        return ""
    others = [
        it
        for it in evaluator.candidates(view, _CANDIDATES)
        if not adviser.are_equal(view, it, move)
    ]
    others.sort(key=lambda it: bool(it.secrets) == bool(move.secrets))
    [(better, *rest)] = evaluator.estimate(
        [Question(view, [move, *others[:1]])], deals=_DEALS, seed=0
    )
    return adviser.reason(view, better, next(iter(rest), None), names)
