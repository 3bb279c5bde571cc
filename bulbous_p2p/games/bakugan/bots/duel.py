"""Weighs a battle in a guessed world: by search once it is on, and roughly beforehand."""

from collections.abc import Hashable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cache
from math import exp

from bulbous_p2p.games.bakugan import moves
from bulbous_p2p.games.bakugan.battle import Battle, Fighter
from bulbous_p2p.games.bakugan.bots.guessing import World
from bulbous_p2p.games.bakugan.effects import Boost, Drain, Rule
from bulbous_p2p.games.bakugan.pieces import ATTRIBUTES, CLEAR, Ability, Gate, Playable
from bulbous_p2p.games.bakugan.state import Bakugan

_CARDS_AHEAD = 4
_SUPPORT_COST, _ABILITY_COST = 0.06, 0.3
"""What it costs to spend a card, where a battle is worth 1."""
_SPREAD = 45
"""A lead of this many G wins about three battles in four."""


class Duels:
    def __init__(self, state: Bakugan, world: World) -> None:
        self.state, self.world = state, world
        self._probe = copy(state)  # only asked what could be played in an imagined battle
        self._probe.phase = "battle"
        self._cards = [
            [
                card
                for slot, card in enumerate(kit)
                if isinstance(card, Playable) and slot in player.unused
            ]
            for kit, player in zip(world, state.players, strict=True)
        ]
        self._reserves: dict[Hashable, int] = {}
        self._chance_on = cache(self._thrower_wins)

    def _playable(self, battle: Battle, seat: int) -> Iterator[Playable]:
        held = self._cards[seat].copy()
        really_played = len(self.state.battle.played) if self.state.battle else 0
        for by, card in battle.played[really_played:]:
            if by == seat:
                held.remove(card)
        for card in dict.fromkeys(held):
            self._probe.battle = battle
            if not moves.objection(self._probe, seat, card):
                yield card

    def worth(self, seat: int, card: Playable | None) -> float:
        """Of playing a card, or passing, in the battle that is on."""
        return self._worth(self.state.fight, seat, card, self.state.passes, _CARDS_AHEAD)

    def _worth(
        self, battle: Battle, seat: int, card: Playable | None, passes: int, ahead: int
    ) -> float:
        if card is None and passes:
            return float(battle.winner == seat)
        other, cost = battle.opponent(seat).seat, 0.0
        if card:
            battle, ahead, cost = battle.after(seat, card), ahead - 1, self._cost(battle, card)
        replies = [None, *self.sensible(battle, other)] if ahead else [None]
        best = max(self._worth(battle, other, reply, not card, ahead) for reply in replies)
        return 1 - best - cost

    def sensible(self, battle: Battle, seat: int) -> list[Playable]:
        """A side that is winning has only to shut the other's cards out."""
        cards = self._playable(battle, seat)
        if battle.winner == seat:
            return [card for card in cards if Rule.NO_ABILITIES in card.effects]
        return [card for card in cards if battle.after(seat, card).lead(seat) > battle.lead(seat)]

    def _cost(self, battle: Battle, card: Playable) -> float:
        held = self.state.standing()
        to_go = self.state.rules.gates_to_win - max(held[s.seat] for s in battle.sums)
        if not isinstance(card, Ability):
            return _SUPPORT_COST
        return _ABILITY_COST if to_go > 1 else _ABILITY_COST / 2

    def chance(
        self, place: int, defender: Fighter, thrower: Fighter, gates: Sequence[Gate]
    ) -> float:
        """That the thrower wins, on a gate that is one of these."""
        coloured = [f.attribute for f in (defender, thrower) if f.attribute != CLEAR]
        attribute = (*coloured, ATTRIBUTES[0])[0]
        defender, thrower = (
            replace(f, attribute=attribute) if f.attribute == CLEAR else f
            for f in (defender, thrower)
        )
        return sum(self._chance_on(place, defender, thrower, gate) for gate in gates) / len(gates)

    def _thrower_wins(self, place: int, defender: Fighter, thrower: Fighter, gate: Gate) -> float:
        lead = self._likely_lead(Battle(place, defender, thrower, gate))
        return 1 / (1 + exp(-lead / _SPREAD))

    def _likely_lead(self, battle: Battle) -> float:
        """A card that is spent here is missed later, so it counts for only a part of its G."""
        thrower, defender = battle.thrower.seat, battle.defender.seat
        if Rule.LOWEST_WINS in battle.rules:
            return battle.lead(thrower) - 5
        reserves = self._reserve(battle, thrower) - self._reserve(battle, defender)
        return battle.lead(thrower) - 5 + 0.5 * reserves

    def _reserve(self, battle: Battle, seat: int) -> int:
        """The G that a seat's cards could add. No card asks whom it is played against."""
        own = battle.fighter(seat)
        key = own, own is battle.thrower, seat == battle.place, battle.rules
        if key not in self._reserves:
            self._reserves[key] = self._playable_g(battle, seat)
        return self._reserves[key]

    def _playable_g(self, battle: Battle, seat: int) -> int:
        abilities, support = 0, 0
        for card in self._playable(battle, seat):
            g = sum(effect.g for effect in card.effects if isinstance(effect, Boost | Drain))
            if isinstance(card, Ability):
                abilities += g
            else:
                support = max(support, g)
        return abilities + support
