"""Whole seeded games in every rule set, and twins of them in which the hidden cards differ."""

from random import Random

import pytest

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.engine.contract import Deal, Decide, Open, Over, Shuffle, Toss
from bulbous_p2p.engine.open_game import Dealt, Decided, Opened, OpenGame, Shuffled, Tossed
from bulbous_p2p.games.bulbous import moves
from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.games.bulbous.pieces import PLAYABLE

SETUPS = {
    f"{name}-{rules}": GAME.setup(players, rules=rules, **options)
    for rules in ("classic", "revised")
    for name, players, options in [
        ("two", 2, {}),
        ("circle", 2, {"symbol": "circle"}),
        ("triangle", 2, {"symbol": "triangle"}),
        ("three", 3, {}),
        ("four", 4, {}),
        ("teams", 4, {"teams": "yes"}),
    ]
}
every_setup = pytest.mark.parametrize("setup", SETUPS.values(), ids=SETUPS)


def steps(setup, seed, levels=("random", "steady", "casual")):
    """Yield the live game and its story so far, before each step and at the end."""
    luck = Random(seed)
    game, history = OpenGame(GAME.start(setup)), []
    bots = [
        make_bot(levels[(seed + seat) % len(levels)], "bulbous", luck)
        for seat in range(setup.players)
    ]
    while True:
        yield game, history
        match game.state.need:
            case Over():
                return
            case Toss(bound):
                history.append(Tossed(luck.randrange(bound)))
            case Shuffle():
                history.append(Shuffled())
            case Deal(to):
                history.append(Dealt(tuple(luck.sample(game.pile, len(to)))))
            case Open():
                history.append(Opened())
            case Decide(seats):
                made = {
                    seat: game.state.forced(seat) or bots[seat].choose(game.view(seat))
                    for seat in seats
                }
                history.append(Decided(made))
                game.decide(made)
                continue
        game.resolve(history[-1])


def decisions(setup, seed, **how):
    """As `steps`, with the seat, for each seat that must decide while the game is still open."""
    for game, history in steps(setup, seed, **how):
        if isinstance(game.state.need, Decide) and not game.state.settled:
            for seat in game.state.need.seats:
                yield game, history, seat


def twin(game, history, seat, luck):
    """The game played again from its start, with the cards hidden from a seat dealt otherwise."""
    state = game.state
    shuffles, last_dealt = 0, {}
    for step, resolution in enumerate(history):
        shuffles += isinstance(resolution, Shuffled)
        if isinstance(resolution, Dealt):
            last_dealt |= dict.fromkeys(resolution.cards, (shuffles, step))
    last_dealt |= dict.fromkeys(game.pile, (shuffles, len(history)))

    # Two cards can change places if they were in one pile, and if each bet stays legal.
    alike = {}
    for card in state.unseen(game.view(seat)):
        playable = bool(state.bets) and card in PLAYABLE[state.contested.colour]
        alike.setdefault((last_dealt[card][0], playable), []).append(card)
    other = {}
    for cards in alike.values():
        other.update(zip(cards, luck.sample(cards, len(cards)), strict=True))

    def exchanged(cards, step):
        return tuple(other[c] if c in other and step >= last_dealt[c][1] else c for c in cards)

    again = OpenGame(GAME.start(state.setup))
    for step, resolution in enumerate(history):
        match resolution:
            case Dealt(cards):
                again.deal(exchanged(cards, step))
            case Decided(made):
                again.decide(
                    {
                        who: moves.bet(*exchanged(m.spent, step)) if m.verb == "bet" else m
                        for who, m in made.items()
                    }
                )
            case _:
                again.resolve(resolution)
    return again
