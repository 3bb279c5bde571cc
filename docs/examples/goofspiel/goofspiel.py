"""Goofspiel for Bulbous P2P: the rules, and nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from bulbous_p2p.engine.contract import (
    Act,
    Decide,
    Event,
    Illegal,
    Move,
    Open,
    Over,
    Secret,
    Setup,
    State,
    Toss,
    View,
)
from bulbous_p2p.engine.game import Game
from bulbous_p2p.engine.options import Option, Value


@dataclass(frozen=True)
class PrizeTurnedUp(Event):
    prize: int


@dataclass(frozen=True)
class Bid(Event):
    seat: int
    number: int


@dataclass(frozen=True)
class Won(Event):
    seat: int
    prize: int


@dataclass(frozen=True)
class Tied(Event):
    prize: int


def bid(number: int) -> Move:
    return Move("bid", secrets=(Secret(words=(str(number),)),))


class Auction(State):
    """All that a spectator can see."""

    def __init__(self, setup: Setup) -> None:
        numbers = range(1, int(setup.option("cards")) + 1)
        self.setup, self.log = setup, []
        self.seats = tuple(range(setup.players))
        self.prizes = list(numbers)
        self.unspent = [list(numbers) for _seat in self.seats]
        self.points = [0 for _seat in self.seats]
        self.prize = 0
        self.round = 0
        self.need = Toss(len(self.prizes))

    def tossed(self, value: int) -> None:
        self.prize = self.prizes.pop(value)
        self.log.append(PrizeTurnedUp(self.prize))
        self.need = Decide(self.seats, "bid")

    def moves(self, view: View[Self]) -> list[Move]:
        return [bid(number) for number in self.unspent[view.seat]]

    def check_act(self, seat: int, act: Act) -> None:
        if act != Act("bid", seals=1):
            raise Illegal("wrong-move", "Bid one of your numbers.")

    def check_secrets(self, view: View[Self], move: Move) -> None:
        self.check_opening(view.seat, {self.round: move.secrets[0]})

    def decided(self, acts: Mapping[int, Act]) -> None:
        # Each seat seals one secret a round, so the round is also the slot.
        self.need = Open(tuple((seat, self.round) for seat in self.seats))

    def check_opening(self, seat: int, secrets: Mapping[int, Secret]) -> None:
        allowed = [bid(number).secrets[0] for number in self.unspent[seat]]
        if any(secret not in allowed for secret in secrets.values()):
            raise Illegal("bad-bid", "A bid must be a number that has not been spent.")

    def opened(self, secrets: Mapping[int, Mapping[int, Secret]]) -> None:
        bids = [int(secrets[seat][self.round].words[0]) for seat in self.seats]
        for seat, number in enumerate(bids):
            self.unspent[seat].remove(number)
            self.log.append(Bid(seat, number))
        match highest(bids):
            case [winner]:
                self.points[winner] += self.prize
                self.log.append(Won(winner, self.prize))
            case _:
                self.log.append(Tied(self.prize))
        self.round += 1
        if self.prizes:
            self.need = Toss(len(self.prizes))
        else:
            self.need = Over(self.standing(), highest(self.points))

    def standing(self) -> tuple[int, ...]:
        return tuple(self.points)

    def summary(self) -> dict[str, Any]:
        return {"prize": self.prize, "prizes_to_come": self.prizes, "unspent": self.unspent}


def highest(numbers: list[int]) -> tuple[int, ...]:
    return tuple(seat for seat, number in enumerate(numbers) if number == max(numbers))


class Goofspiel(Game):
    """Each player holds the numbers from 1 up, and the same numbers are the prizes.

    In each round a prize is turned up at random, and everyone secretly bids a number that they
    have not yet spent. The highest bid takes the prize. If it is tied, nobody does.

    When the prizes have run out, the highest sum of prizes wins.
    """

    name = "goofspiel"
    player_counts = (2, 3, 4)
    options = (
        Option(
            "cards",
            "Cards",
            (Value("13", "13"), Value("7", "7", "A short game, of seven rounds.")),
            flag="--cards",
            help="how many numbers each player holds.",
            since=1,
        ),
    )

    def start(self, setup: Setup) -> Auction:
        return Auction(setup)


GAME = Goofspiel()
