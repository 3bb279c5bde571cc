"""Resolves a verified game in the open, as far as shown cards and revealed seeds allow."""

from collections.abc import Mapping
from itertools import count

from bulbous_p2p.crypto.seed import Seed
from bulbous_p2p.engine.contract import UNKNOWN, Card, Move, Secret
from bulbous_p2p.engine.open_game import (
    NEVER_OPENED,
    Conceded,
    Dealt,
    Decided,
    Opened,
    Replaced,
    Resolution,
    Shuffled,
    Tossed,
)
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.state import Vacated


def history(referee: Referee) -> list[Resolution]:
    """Every need that was met on the way to this head, for `OpenGame.resolve` or `Game.record`."""
    state, deck, closings = referee.state, referee.state.deck, referee.closings
    keys = {
        seat: Seed(closing.body.seed).key(state.key_contexts[seat])
        for seat, closing in closings.items()
    }
    vacated = [it for it in state.served if isinstance(it, Vacated)]
    secrets: list[list[Mapping[int, Secret]]] = [  # of each seat's occupants, in turn
        [it.opened[seat] for it in vacated if seat in it.opened]
        + [{**opened, **(closings[seat].secrets if seat in closings else {})}]
        for seat, opened in enumerate(state.opened)
    ]
    slots = [count() for _ in secrets]

    def card(place: int) -> Card:
        dealt = deck.dealt[place]
        if dealt.face is None and dealt.holder in keys:
            return deck.read(place, keys[dealt.holder])
        return dealt.face or UNKNOWN

    told: list[Resolution] = []
    for index, served in enumerate(state.served):
        match served:
            case Tossed() | Shuffled() | Opened() | Conceded():
                told.append(served)
            case range():
                told.append(Dealt(tuple(map(card, served))))
            case Vacated(cards=counts):
                hands = {}
                for seat, size in counts.items():
                    del secrets[seat][0]
                    slots[seat], places = count(), state.new_hands.get((index, seat))
                    hands[seat] = tuple(map(card, places)) if places else (UNKNOWN,) * size
                told.append(Replaced(hands))
            case acts:
                moves = {}
                for seat, act in acts.items():
                    own = (secrets[seat][0].get(next(slots[seat])) for _ in range(act.seals))
                    sealed = tuple(secret or NEVER_OPENED for secret in own)
                    moves[seat] = Move(act.verb, act.words, act.cards, sealed)
                told.append(Decided(moves))
    return told
