"""Guesses at the other seats' sealed pieces, from what they have shown and declared."""

from collections.abc import Sequence
from random import Random

from bulbous_p2p.engine.contract import View
from bulbous_p2p.games.bakugan import kits, moves
from bulbous_p2p.games.bakugan.catalogue import PIECES
from bulbous_p2p.games.bakugan.field import Player
from bulbous_p2p.games.bakugan.pieces import Ability, Figure, Gate, Piece, Support
from bulbous_p2p.games.bakugan.state import Bakugan

World = Sequence[Sequence[Piece]]
"""A piece for every slot of every seat."""


def guess(view: View[Bakugan], rng: Random) -> World:
    state = view.state
    return [
        list(moves.kit_in(view).values()) if seat == view.seat else _kit(state, player, rng)
        for seat, player in enumerate(state.players)
    ]


def _kit(state: Bakugan, player: Player, rng: Random) -> list[Piece]:
    """A ready kit if one fits all that is known, since most players bring one. Else anything."""
    ready = [kits.pieces_of(kit) for kit in kits.ready(state.rules).values()]
    rng.shuffle(ready)
    for pieces in ready:
        if kit := _completed(state, player, pieces, rng):
            return kit
    return _completed(state, player, [*PIECES.values()] * 4, rng)


def _completed(state: Bakugan, player: Player, pool: list[Piece], rng: Random) -> list[Piece]:
    """The shown pieces, and the rest out of the pool. Empty if the pool cannot supply them all."""
    kit = {slot: piece for slot, piece in enumerate(player.shown) if piece}
    for piece in kit.values():
        if piece not in pool:
            return []
        pool.remove(piece)
    rng.shuffle(pool)
    sealed = [slot for slot, piece in enumerate(player.shown) if not piece]
    for slot in sorted(sealed, key=lambda slot: not player.declared[slot]):
        fitting = (piece for piece in pool if _fits(state, player, slot, piece, kit))
        if (found := next(fitting, None)) is None:
            return []
        pool.remove(found)
        kit[slot] = found
    return [kit[slot] for slot in sorted(kit)]


def _fits(state: Bakugan, player: Player, slot: int, piece: Piece, kit: dict[int, Piece]) -> bool:
    if piece.kind != state.rules.kinds[slot]:
        return False
    match piece:
        case Figure(attribute=attribute, accuracy=accuracy):
            return player.declared[slot] in (None, (attribute, accuracy))
        case Gate(metal=metal):
            alike = sum(isinstance(p, Gate) and p.metal == metal for p in kit.values())
        case Ability(colour=colour):
            alike = sum(isinstance(p, Ability) and p.colour == colour for p in kit.values())
        case Support():
            return state.rules.allows(piece)
    return alike < state.rules.scale
