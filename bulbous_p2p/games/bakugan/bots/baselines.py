"""The two bots of Bakugan that follow rules of thumb, and look no move ahead."""

from random import Random

from bulbous_p2p.engine.contract import Move, View
from bulbous_p2p.games.bakugan import moves
from bulbous_p2p.games.bakugan.pieces import Figure
from bulbous_p2p.games.bakugan.state import Bakugan


class Casual:
    """Places and throws at random, but spends a card in battle only when it is losing."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, view: View[Bakugan]) -> Move:
        if view.state.phase == "battle":
            return (
                moves.play(self._rng.choice(list(gains))) if (gains := _gains(view)) else moves.PASS
            )
        return self._rng.choice(view.moves())


class Steady:
    """Goes by printed G-Power, and plays each card at the first moment that it helps."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, view: View[Bakugan]) -> Move:
        phase = view.state.phase
        if phase == "battle":
            gains = _gains(view)
            return moves.play(max(gains, key=gains.__getitem__)) if gains else moves.PASS
        if phase in ("throw", "after") and (cards := moves.playable(view)):
            return moves.play(next(iter(cards)))
        if phase == "throw":
            return _plain_throw(view)
        return self._rng.choice(view.moves())


def _gains(view: View[Bakugan]) -> dict[int, int]:
    """For a seat that is losing a battle, the slots of the cards that help, and by how much."""
    battle, seat = view.state.fight, view.seat
    if battle.winner == seat:
        return {}
    leads = {slot: battle.after(seat, c).lead(seat) for slot, c in moves.playable(view).items()}
    return {
        slot: lead - battle.lead(seat) for slot, lead in leads.items() if lead > battle.lead(seat)
    }


def throwable_figures(view: View[Bakugan]) -> dict[int, Figure]:
    """Those that the seat can throw, by slot."""
    return {
        slot: piece
        for slot, piece in moves.kit_in(view).items()
        if isinstance(piece, Figure) and slot in view.state.throwable(view.seat)
    }


def _plain_throw(view: View[Bakugan]) -> Move:
    """The strongest figure: at a weaker one, or else at an empty gate, or else at the weakest."""
    state, seat = view.state, view.seat
    figures = throwable_figures(view)
    slot = max(figures, key=lambda slot: figures[slot].g)
    refuges = state.refuges(seat)

    def appeal(place: int) -> int:
        stand = state.field[place].stand
        return figures[slot].g - stand.figure.g if stand else 0

    # With nowhere else to stand, any gate is taken by standing on it twice.
    return moves.throw(slot, figures[slot], max(refuges or state.field, key=appeal))
