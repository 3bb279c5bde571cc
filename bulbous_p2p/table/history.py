"""Resolves a verified game in the open, as far as shown cards and revealed seeds allow."""

from itertools import count

from bulbous_p2p.crypto.seed import Seed
from bulbous_p2p.engine.contract import UNKNOWN, Card, Move
from bulbous_p2p.engine.open_game import (
    NEVER_OPENED,
    Dealt,
    Decided,
    Opened,
    Resolution,
    Shuffled,
    Tossed,
)
from bulbous_p2p.table.referee import Referee


def history(referee: Referee) -> list[Resolution]:
    """Every closed step of the game, for `OpenGame.resolve` or `Game.record`."""
    state, deck = referee.state, referee.state.deck
    closings = referee.closings
    keys = {
        seat: Seed(closing.body.seed).key(state.key_context(seat))
        for seat, closing in closings.items()
    }
    secrets = [
        {**opened, **(closings[seat].secrets if seat in closings else {})}
        for seat, opened in enumerate(state.opened)
    ]
    slots = [count() for _ in secrets]

    def card(place: int) -> Card:
        dealt = deck.dealt[place]
        if dealt.face is None and dealt.holder in keys:
            return deck.read(place, keys[dealt.holder])
        return dealt.face or UNKNOWN

    told: list[Resolution] = []
    for served in state.served:
        match served:
            case Tossed() | Shuffled() | Opened():
                told.append(served)
            case range():
                told.append(Dealt(tuple(map(card, served))))
            case acts:
                moves = {}
                for seat, act in acts.items():
                    own = (secrets[seat].get(next(slots[seat])) for _ in range(act.seals))
                    sealed = tuple(secret or NEVER_OPENED for secret in own)
                    moves[seat] = Move(act.verb, act.words, act.cards, sealed)
                told.append(Decided(moves))
    return told
