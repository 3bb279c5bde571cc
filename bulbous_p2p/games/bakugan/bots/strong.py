"""The strongest bot of Bakugan: it guesses at the sealed pieces, and searches in each guess."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from random import Random

from bulbous_p2p.engine.contract import Move, View
from bulbous_p2p.games.bakugan import moves
from bulbous_p2p.games.bakugan.bots.duel import Duels
from bulbous_p2p.games.bakugan.bots.guessing import World, guess
from bulbous_p2p.games.bakugan.bots.lookahead import Lookahead, Position, position
from bulbous_p2p.games.bakugan.effects import Aim, Hinder
from bulbous_p2p.games.bakugan.pieces import ATTRIBUTES, Figure, Gate, Playable
from bulbous_p2p.games.bakugan.state import Bakugan

Weighed = Iterator[tuple[Move, float]]

_GUESSES = 3
_WORTH_A_CARD = 0.03
"""A card that changes a throw's odds is kept until it adds this much to the chance of winning."""


class Strong:
    """Its effort is fixed, not timed, so that a seed gives the same game on any computer."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, view: View[Bakugan]) -> Move:
        state, legal = view.state, view.moves()
        if state.phase == "kit":
            return self._rng.choice(legal)
        if len(legal) == 1 or state.phase == "after":
            return legal[0]
        totals: dict[Move, float] = defaultdict(float)
        # Each of a Big Game's placings costs as much as a throw, and there are up to six.
        for _ in range(1 if state.phase == "place" and state.rules.scale > 1 else _GUESSES):
            for move, worth in _WEIGHERS[state.phase](view, guess(view, self._rng)):
                totals[move] += worth
        return max(totals, key=totals.__getitem__)


def _depth(state: Bakugan) -> int:
    """How many throws ahead can be afforded."""
    return 3 if len(state.seats) * state.rules.scale == 2 else 2


def _gates(view: View[Bakugan], world: World) -> list[list[Gate]]:
    """For each place, the gates that it could hide. A seat knows its own."""
    state = view.state
    gates = [
        [
            gate
            for gate, shown in zip(kit, player.shown, strict=True)
            if isinstance(gate, Gate) and not shown
        ]
        for kit, player in zip(world, state.players, strict=True)
    ]
    if view.seat in state.field:
        gates[view.seat] = [_gate(world, view.seat, state.field[view.seat].slot)]
    return gates


def _gate(world: World, seat: int, slot: int) -> Gate:
    gate = world[seat][slot]
    assert isinstance(gate, Gate)
    return gate


def _placings(view: View[Bakugan], world: World) -> Weighed:
    state, seat = view.state, view.seat
    laid = position(state)._replace(field=tuple((place, None) for place in state.seats))
    duels = Duels(state, world)
    for slot in state.unused(seat, "gates"):
        gates = _gates(view, world)
        gates[seat] = [_gate(world, seat, slot)]
        yield moves.place(slot), Lookahead(duels, gates).prospects(laid, _depth(state))[seat]


def _throws(view: View[Bakugan], world: World) -> Weighed:
    state, seat = view.state, view.seat
    ahead = Lookahead(Duels(state, world), _gates(view, world))
    now, depth = position(state), _depth(state)
    for (slot, place), prospects in ahead.throws(now, depth).items():
        figure = world[seat][slot]
        assert isinstance(figure, Figure)
        yield moves.throw(slot, figure, place), prospects[seat]
    last_chance = max(state.standing()) + 1 == state.rules.gates_to_win
    for slot, card in moves.playable(view).items():
        aimed = _aimed(now, card)
        price = _WORTH_A_CARD / (3 if last_chance else 1) if aimed != now else -1
        yield moves.play(slot), ahead.prospects(aimed, depth)[seat] - price


def _aimed(at: Position, card: Playable) -> Position:
    aim = sum(effect.chances for effect in card.effects if isinstance(effect, Aim))
    hinder = sum(effect.chances for effect in card.effects if isinstance(effect, Hinder))
    aims = (was + aim if seat == at.turn else was - hinder for seat, was in enumerate(at.aims))
    return at._replace(aims=tuple(aims))


def _refuges(view: View[Bakugan], world: World) -> Weighed:
    state, seat = view.state, view.seat
    assert state.throw is not None
    ahead = Lookahead(Duels(state, world), _gates(view, world))
    passed = position(state)._replace(turn=(seat + 1) % len(state.seats))
    for place in state.refuges(seat):
        prospects = ahead.arrival(passed, (seat, state.throw.slot), place, _depth(state) - 1)
        yield moves.move_to(place), prospects[seat]


def _attributes(view: View[Bakugan], world: World) -> Weighed:
    """Both clear figures get the same bonus from the gate, so only the cards tell them apart."""
    state, seat = view.state, view.seat
    battle, duels = state.fight, Duels(state, world)
    gates = _gates(view, world)[battle.place]
    for attribute in ATTRIBUTES:
        own = battle.with_attribute(seat, attribute).defender
        yield moves.choose(attribute), -duels.chance(battle.place, own, battle.thrower, gates)


def _plays(view: View[Bakugan], world: World) -> Weighed:
    duels = Duels(view.state, world)
    yield moves.PASS, duels.worth(view.seat, None)
    for card in duels.sensible(view.state.fight, view.seat):
        yield moves.play(moves.slot_of(view, card)), duels.worth(view.seat, card)


_WEIGHERS: dict[str, Callable[[View[Bakugan], World], Weighed]] = {
    "place": _placings,
    "throw": _throws,
    "move": _refuges,
    "attribute": _attributes,
    "battle": _plays,
}
