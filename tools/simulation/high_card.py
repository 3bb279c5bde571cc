"""High Card: a game of a few tricks that has every kind of need, so that short runs are whole."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Any, Self
from unittest.mock import patch

from bulbous_p2p.engine import plugins
from bulbous_p2p.engine.contract import (
    Act,
    Deal,
    Decide,
    Illegal,
    Move,
    Open,
    Over,
    SeatReplaced,
    Secret,
    Setup,
    Shuffle,
    State,
    Toss,
    View,
)
from bulbous_p2p.engine.game import Game

NAME = "high-card"
TRICKS = 3
HAND = 2


class Tricks(State):
    def __init__(self, setup: Setup) -> None:
        self.setup, self.log = setup, []
        self.seats = tuple(range(setup.players))
        self.points, self.slots = [0] * setup.players, [0] * setup.players
        self.tricks = self.stake = 0
        self.discards: tuple[str, ...] = ()
        self.pile = HAND * setup.players + 1
        self.due = self.seats * HAND
        self.need = Shuffle(HighCard.deck[: self.pile])

    def shuffled(self) -> None:
        self._deal()

    def dealt(self) -> None:
        assert isinstance(self.need, Deal)
        self.pile, self.due = self.pile - len(self.need.to), self.due[len(self.need.to) :]
        self._deal()

    def _deal(self) -> None:
        if not self.due:
            self.need = Decide(self.seats, "bet") if self.stake else Toss(3)
        elif self.pile:
            self.need = Deal(self.due[: self.pile])
        else:
            self.need, self.pile, self.discards = Shuffle(self.discards), len(self.discards), ()

    def tossed(self, value: int) -> None:
        self.stake = value + 1
        self._deal()

    def moves(self, view: View[Self]) -> list[Move]:
        return [Move("bet", secrets=(Secret(cards=(card,)),)) for card in view.hand]

    def check_act(self, seat: int, act: Act) -> None:
        if act != Act("bet", seals=1):
            raise Illegal("wrong-move", "Bet one card.")

    def check_secrets(self, view: View[Self], move: Move) -> None:
        self.check_opening(view.seat, dict(enumerate(move.secrets)))

    def decided(self, acts: Mapping[int, Act]) -> None:
        self.need = Open(tuple(enumerate(self.slots)))

    def check_opening(self, seat: int, secrets: Mapping[int, Secret]) -> None:
        if any(secret.words or len(secret.cards) != 1 for secret in secrets.values()):
            raise Illegal("wrong-move", "Bet one card.")

    def opened(self, secrets: Mapping[int, Mapping[int, Secret]]) -> None:
        bets = {own[self.slots[seat]].cards[0]: seat for seat, own in secrets.items()}
        self.points[bets[max(bets)]] += self.stake
        self.discards, self.tricks = (*self.discards, *bets), self.tricks + 1
        self.slots = [slot + 1 for slot in self.slots]
        if self.tricks == TRICKS:
            best = (seat for seat in self.seats if self.points[seat] == max(self.points))
            self.need = Over(self.standing(), tuple(best))
        else:
            self.due = self.seats * (self.tricks == 1)  # the last trick empties the hands
            self._deal()

    def replace(self, seats: Sequence[int]) -> None:
        for seat in seats:
            self.log.append(SeatReplaced(seat))
            self.slots[seat] = 0
        if isinstance(self.need, Open):
            self.need = Decide(tuple(seats), "bet")
        elif isinstance(self.need, Decide):  # perhaps of an earlier newcomer alone
            self.need = Decide(tuple(sorted({*self.need.seats, *seats})), "bet")

    def standing(self) -> tuple[int, ...]:
        return tuple(self.points)

    def summary(self) -> dict[str, Any]:
        return {"points": self.points}

    def copy(self) -> Self:
        twin = copy(self)
        twin.log, twin.points, twin.slots = self.log.copy(), self.points.copy(), self.slots.copy()
        return twin


class HighCard(Game):
    """Everyone seals one card. The highest takes the stake, which a toss has set."""

    name = NAME
    player_counts = (2, 3, 4)
    deck = tuple("123456789")

    def start(self, setup: Setup) -> Tricks:
        return Tricks(setup)


GAME = HighCard()


@contextmanager
def installed() -> Iterator[None]:
    with patch.dict(plugins.entry_points(), {NAME: f"{__name__}:GAME"}):
        yield
