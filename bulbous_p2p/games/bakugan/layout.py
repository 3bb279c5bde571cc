"""What lies on the table in a game of Bakugan, and what can be read off it."""

from copy import copy
from dataclasses import asdict, replace
from typing import Any, Literal, Self

from bulbous_p2p.engine.contract import (
    Decide,
    Need,
    Setup,
    State,
)
from bulbous_p2p.games.bakugan.battle import Battle
from bulbous_p2p.games.bakugan.field import Player, Spot, Stand, Throw
from bulbous_p2p.games.bakugan.pieces import Kind
from bulbous_p2p.games.bakugan.ruleset import rule_set

Phase = Literal[
    "kit", "first", "place", "throw", "roll", "move", "attribute", "gate", "battle", "after", "over"
]


class Layout(State):
    """All that a spectator can see. A decision's topic is the name of its phase."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.rules = rule_set(setup)
        self.seats = tuple(range(setup.players))
        self.log = []
        self.phase: Phase = "kit"
        self.need = self._kits_of(self.seats)

        self.players = [self._new_player() for _ in self.seats]
        self.field: dict[int, Spot] = {}  # by place: the seat that laid the gate
        self.first = 0
        self.turn = 0  # whose
        self.turns = 0  # how many have begun
        self.extra_turn = False
        self.throw: Throw | None = None  # until the figure is at rest, or used
        self.landed = 0  # the place where it stood
        self.battle: Battle | None = None  # kept while after-battle abilities may be played
        self.supports: tuple[tuple[int, int], ...] = ()  # in this battle, as (seat, slot)
        self.passes = 0
        self.playing: tuple[int, int] | None = None  # the card being opened, as (seat, slot)
        self.suspended: tuple[Phase, Need] | None = None  # while newcomers seal their kits

    @property
    def fight(self) -> Battle:
        assert self.battle is not None
        return self.battle

    def _kits_of(self, seats: tuple[int, ...]) -> Decide:
        runs = tuple(len(slots) for slots in self.rules.slots.values() if slots)
        return Decide(seats, "kit", mix=runs)

    def _new_player(self) -> Player:
        sealed = (None,) * len(self.rules.kinds)
        return Player(sealed, sealed, frozenset(range(len(sealed))))

    def unused(self, seat: int, kind: Kind) -> list[int]:
        return [slot for slot in self.rules.slots[kind] if slot in self.players[seat].unused]

    def stands(self, seat: int) -> dict[int, Stand]:
        """A seat's standing figures, by place."""
        spots = self.field.items()
        return {place: s.stand for place, s in spots if s.stand and s.stand.seat == seat}

    def throwable(self, seat: int) -> list[int]:
        return self.unused(seat, "figures") or sorted(s.slot for s in self.stands(seat).values())

    def refuges(self, seat: int) -> list[int]:
        """The places where a seat does not stand."""
        return sorted(self.field.keys() - self.stands(seat).keys())

    def standing(self) -> tuple[int, ...]:
        return tuple(len(player.won) for player in self.players)

    def can_continue(self) -> bool:
        return self.phase != "over"

    def leaders(self) -> tuple[int, ...]:
        held = self.standing()
        return tuple(seat for seat in self.seats if held[seat] == max(held))

    def summary(self) -> dict[str, Any]:
        return {
            "phase": self.phase,
            "turn": self.turns,
            "thrower": self.turn,
            "slots": self.rules.kinds,
            "players": [_player(player) for player in self.players],
            "field": [_spot(place, spot) for place, spot in self.field.items()],
            "battle": self.battle and _battle(self.battle),
            "totals": self.standing(),
        }

    def copy(self) -> Self:
        twin = copy(self)
        twin.log, twin.field = self.log.copy(), self.field.copy()
        twin.players = [replace(player) for player in self.players]
        return twin


def _player(player: Player) -> dict[str, Any]:
    return {
        "shown": [piece and piece.name for piece in player.shown],
        "declared": player.declared,
        "unused": sorted(player.unused),
        "used": sorted(player.used),
        "won": player.won,
        "aim": player.aim,
        "retries": player.retries,
        "charges": [card.name for card in player.charges],
    }


def _spot(place: int, spot: Spot) -> dict[str, Any]:
    stand = spot.stand
    figure = stand and {"seat": stand.seat, "slot": stand.slot, "name": stand.figure.name}
    return {"place": place, "slot": spot.slot, "figure": figure}


def _battle(battle: Battle) -> dict[str, Any]:
    return {
        "place": battle.place,
        "gate": battle.gate and battle.gate.name,
        "rules": sorted(rule.value for rule in battle.rules),
        "sums": [asdict(side) for side in battle.sums],
        "leader": battle.winner,
    }
