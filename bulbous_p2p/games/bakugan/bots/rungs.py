"""The ladder of Bakugan: each rung takes its moves now from one bot, and now from a better one."""

from collections.abc import Callable
from functools import partial
from random import Random

from bulbous_p2p.bots.registry import Bot, RandomBot
from bulbous_p2p.engine.contract import Move, View
from bulbous_p2p.games.bakugan import moves
from bulbous_p2p.games.bakugan.bots.baselines import Casual, Steady, throwable_figures
from bulbous_p2p.games.bakugan.bots.strong import Strong
from bulbous_p2p.games.bakugan.state import Bakugan

Maker = Callable[[Random], Bot]


class Rash:
    """Attacks the strongest figure with its weakest, and forgets its cards.

    Luck decides so much of a game that the rungs need more room than there is above `random`.
    """

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, view: View[Bakugan]) -> Move:
        if view.state.phase == "battle":
            return moves.PASS
        if view.state.phase == "throw":
            slot, figure = min(throwable_figures(view).items(), key=lambda it: it[1].g)
            return moves.throw(slot, figure, max(view.state.field, key=partial(_danger, view)))
        return self._rng.choice(view.moves())


def _danger(view: View[Bakugan], place: int) -> int:
    stand = view.state.field[place].stand
    return stand.figure.g if stand and stand.seat != view.seat else 0


class Blend:
    def __init__(self, worse: Maker, better: Maker, share: float, rng: Random) -> None:
        """`share` is how often the better one moves."""
        self._worse, self._better, self._share, self._rng = worse(rng), better(rng), share, rng

    def choose(self, view: View[Bakugan]) -> Move:
        return (self._better if self._rng.random() < self._share else self._worse).choose(view)


BLENDS: dict[str, tuple[Maker, Maker, float]] = {
    "1": (Rash, RandomBot, 0),
    "2": (Rash, RandomBot, 0.45),
    "3": (RandomBot, Casual, 0.07),
    "4": (RandomBot, Casual, 0.7),
    "5": (Casual, Steady, 0.7),
    "6": (Steady, Strong, 0.3),
    "7": (Steady, Strong, 0.65),
    "8": (Steady, Strong, 1),
}
