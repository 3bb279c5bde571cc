"""Games among bots, kept as the coach reads them."""

from collections.abc import Callable, Sequence
from random import Random

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.coach.past_game import PastGame
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Deal, Decide, Move, Open, Over, Setup, Shuffle, Toss, View
from bulbous_p2p.engine.open_game import (
    Dealt,
    Decided,
    Opened,
    OpenGame,
    Resolution,
    Shuffled,
    Tossed,
)

NAMES = ("Ana", "Rui", "Olha", "Tom")


def played(
    setup: Setup,
    levels: Sequence[str],
    seed: int,
    meddle: Callable[[View], Move | None] = lambda view: None,
    start: Sequence[Resolution] = (),
) -> PastGame:
    """The levels take the seats by turns. `meddle` may make a move for a bot, after `start`."""
    rng, game, history = Random(seed), OpenGame(registry.start(setup)), []
    for resolution in start:
        game.resolve(resolution)
        history.append(resolution)
    bots = [make_bot(levels[s % len(levels)], setup.game, rng) for s in range(setup.players)]

    def choose(view: View) -> Move:
        return view.state.forced(view.seat) or meddle(view) or bots[view.seat].choose(view)

    while not isinstance(need := game.state.need, Over):
        match need:
            case Toss(bound):
                resolution = Tossed(rng.randrange(bound))
            case Shuffle():
                resolution = Shuffled()
            case Deal(to):
                resolution = Dealt(tuple(rng.sample(game.pile, len(to))))
            case Open():
                resolution = Opened()
            case Decide(seats):
                resolution = Decided({seat: choose(game.view(seat)) for seat in seats})
        game.resolve(resolution)
        history.append(resolution)
    return PastGame(setup, NAMES[: setup.players], history)
