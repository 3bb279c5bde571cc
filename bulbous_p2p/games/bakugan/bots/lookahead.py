"""Looks a few throws ahead in a guessed world, with each battle reduced to a chance."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bulbous_p2p.games.bakugan.battle import Fighter
from bulbous_p2p.games.bakugan.bots.duel import Duels
from bulbous_p2p.games.bakugan.pieces import ACCURACY, CHANCES, Figure, Gate
from bulbous_p2p.games.bakugan.state import Bakugan

Who = tuple[int, int]
"""A figure, as (seat, slot)."""

Prospects = Sequence[float]
"""Each seat's chance of winning the game."""


class Position(NamedTuple):
    turn: int
    held: tuple[int, ...]
    field: tuple[tuple[int, Who | None], ...]
    unused: tuple[frozenset[int], ...]
    aims: tuple[int, ...]


def position(state: Bakugan) -> Position:
    return Position(
        state.turn,
        state.standing(),
        tuple((place, spot.stand and spot.stand[:2]) for place, spot in state.field.items()),
        tuple(frozenset(state.unused(seat, "figures")) for seat in state.seats),
        tuple(player.aim for player in state.players),
    )


def _with(values: tuple[int, ...], seat: int, value: int) -> tuple[int, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


class Lookahead:
    """Each seat is taken to throw as is best for itself. `gates` are what each place may hide."""

    def __init__(self, duels: Duels, gates: Sequence[Sequence[Gate]]) -> None:
        self._state, self._world, self._duels, self._gates = duels.state, duels.world, duels, gates
        self._figures = frozenset(self._state.rules.slots["figures"])
        self.prospects = cache(self._prospects)
        self.arrival = cache(self._arrival)
        self._chance = cache(self._thrower_wins)

    def _figure(self, who: Who) -> Figure:
        figure = self._world[who[0]][who[1]]
        assert isinstance(figure, Figure)
        return figure

    def _thrower_wins(self, place: int, defender: Who, thrower: Who) -> float:
        standing, thrown = (
            Fighter(who[0], f, f.attribute, self._state.players[who[0]].charges)
            for who in (defender, thrower)
            for f in [self._figure(who)]
        )
        return self._duels.chance(place, standing, thrown, self._gates[place])

    def _prospects(self, at: Position, throws: int) -> Prospects:
        to_go = [float(self._state.rules.gates_to_win - held) for held in at.held]
        if 0 in to_go:
            return [float(gates == 0) for gates in to_go]
        if throws and at.field:
            return max(self.throws(at, throws).values(), key=lambda chances: chances[at.turn])
        for _place, who in at.field:
            if who:
                to_go[who[0]] -= 0.35 / len(at.field)
        # This power fits a race in which each gate is a toss of a coin.
        weights = [gates**-1.75 for gates in to_go]
        total = sum(weights)
        return [weight / total for weight in weights]

    def throws(self, at: Position, throws: int) -> dict[tuple[int, int], Prospects]:
        """What each throw of the seat whose turn it is leads to, by (slot, place)."""
        seat = at.turn
        outcomes: dict[tuple[int, int], Prospects] = {}
        standing = {who[1] for _place, who in at.field if who and who[0] == seat}
        unused = at.unused[seat] or self._figures - standing
        for slot in sorted(unused or standing):
            hit, stray = ACCURACY[self._figure((seat, slot)).accuracy].aimed(at.aims[seat])
            thrown = Position(
                (seat + 1) % len(at.held),
                at.held,
                tuple((place, None if who == (seat, slot) else who) for place, who in at.field),
                (*at.unused[:seat], unused - {slot}, *at.unused[seat + 1 :]),
                _with(at.aims, seat, 0),
            )
            missed = self.prospects(thrown, throws - 1)
            stood = {p: self.arrival(thrown, (seat, slot), p, throws - 1) for p, _who in at.field}
            each = stray / (len(stood) - 1) if len(stood) > 1 else 0
            miss = CHANCES - hit - each * (len(stood) - 1)
            anywhere = [
                miss * none + each * sum(some)
                for none, *some in zip(missed, *stood.values(), strict=True)
            ]
            for place, there in stood.items():
                outcomes[slot, place] = [
                    (rest + (hit - each) * aimed) / CHANCES
                    for rest, aimed in zip(anywhere, there, strict=True)
                ]
        return outcomes

    def _arrival(self, at: Position, who: Who, place: int, throws: int) -> Prospects:
        """When a figure stands on a gate. In `at`, the turn has already passed."""
        seat, met = who[0], dict(at.field)[place]
        if met is None:
            field = tuple((p, who if p == place else other) for p, other in at.field)
            return self.prospects(at._replace(field=field), throws)
        if met[0] != seat:
            chance = self._chance(place, met, who)
            won, lost = (self._taken(at, taker, place, throws) for taker in (seat, met[0]))
            return [chance * w + (1 - chance) * x for w, x in zip(won, lost, strict=True)]
        if refuges := [p for p, other in at.field if not other or other[0] != seat]:
            return max((self.arrival(at, who, p, throws) for p in refuges), key=lambda c: c[seat])
        return self._taken(at, seat, place, throws)

    def _taken(self, at: Position, seat: int, place: int, throws: int) -> Prospects:
        field = tuple(spot for spot in at.field if spot[0] != place)
        held = _with(at.held, seat, at.held[seat] + 1)
        return self.prospects(Position(at.turn, held, field, at.unused, at.aims), throws)
