"""Opponents for Bulbous that are kept out of training, so that they can test `strong` fairly.

    bulbous simulate --bots strong,tools/bulbous/rival_bot.py:Thrifty

`steady` bets a whole colour or nothing. `Thrifty` counts the unseen cards, buys each trick as
cheaply as it can, and picks the creatures that suit its hand. The others differ from it by having
one habit, as someone would who looked for a cheap way to beat a learnt player.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb, prod

from bulbous_p2p.engine.contract import Card, Move, View
from bulbous_p2p.games.bulbous import moves
from bulbous_p2p.games.bulbous.pieces import (
    COLOUR,
    DOUBLES,
    JOKERS,
    NUMBER,
    PLAYABLE,
    Creature,
    strength,
)
from bulbous_p2p.games.bulbous.state import Bulbous

JOKER_COST = 22
COST_OF_A_POINT = 0.016
"""In tricks: what it gives up later, for each point of cards that it spends now."""


def cost(cards: Iterable[Card]) -> int:
    return sum(JOKER_COST if c in JOKERS else 9 if c in DOUBLES else NUMBER[c] for c in cards)


def suit(cards: Iterable[Card], creature: Creature) -> list[Card]:
    return [card for card in cards if card in PLAYABLE[creature.colour]]


def subsets(cards: Sequence[Card], sizes: Iterable[int]) -> list[tuple[Card, ...]]:
    return [subset for size in sizes for subset in combinations(cards, size)]


class Thrifty:
    def choose(self, view: View[Bulbous]) -> Move:
        state, hand = view.state, view.hand
        match state.phase:
            case "activate":
                return max(view.moves(), key=lambda move: self.promise(view, move))
            case "target":
                order = sorted(state.waiting, key=lambda creature: -cost(suit(hand, creature)))
                return moves.target(*(c.name for c in order[: state.targets_due()]))
            case "discard":
                return moves.discard(min(hand, key=lambda card: cost([card])))
            case "tiebreak":
                cards = [card for card in hand if COLOUR.get(card) == state.contested.colour]
                return moves.tiebreak(*sorted(cards, key=NUMBER.__getitem__)[-1:])
        return self.act(view)

    def promise(self, view: View[Bulbous], move: Move) -> int:
        """A small creature where the hand is strong, and a large one where it is weak."""
        named = [c for c in view.state.reserves[view.seat] if c.name in move.secrets[0].words]
        return sum((12 - cost(suit(view.hand, creature))) * creature.slots for creature in named)

    def act(self, view: View[Bulbous]) -> Move:
        state, creature = view.state, view.state.contested
        mine = suit(view.hand, creature)
        prize = 1 + 1 / (creature.slots - len(state.bulbs[creature]))
        unseen = state.unseen(view)
        threats = [self.threat(state, seat, unseen) for seat in self.rivals(view)]

        def gain(bet: Sequence[Card]) -> float:
            ours = strength(bet)
            wins = prod(sum(odds for theirs, odds in t if theirs < ours) for t in threats)
            return prize * wins - COST_OF_A_POINT * cost(bet)

        best = max(subsets(mine, range(1, len(mine) + 1)), key=gain, default=None)
        if best and gain(best) > 0.15:
            return moves.bet(*best)
        if len(view.hand) < state.rules.hand_limit:
            return moves.PASS
        return moves.swap(*sorted(view.hand, key=lambda card: cost([card]))[:2])

    def rivals(self, view: View[Bulbous]) -> list[int]:
        """Those who have bet, or still may."""
        state = view.state
        [side] = [side for side in state.rules.sides if view.seat in side]
        order = [(state.governor + step) % state.players for step in range(state.players)]
        later = order[order.index(view.seat) + 1 :]
        return [seat for seat in (*state.bets, *later) if seat not in side]

    def threat(
        self, state: Bulbous, seat: int, unseen: Sequence[Card]
    ) -> list[tuple[tuple[bool, int], float]]:
        """Each bet that a seat could have, with its odds."""
        theirs = suit(unseen, state.contested)
        if seat in state.bets:
            bets = subsets(theirs, [state.bets[seat]])
            return [(strength(bet), 1 / len(bets)) for bet in bets]
        held, rest = state.hand_sizes[seat], len(unseen) - len(theirs)
        return [
            (strength(bet), comb(rest, held - len(bet)) / comb(len(unseen), held))
            for bet in subsets(theirs, range(min(held, len(theirs)) + 1))
        ]


class Habit(Thrifty, ABC):
    """Bets what `pick` takes from its playable cards, and passes if that is nothing."""

    @abstractmethod
    def pick(self, cheapest_first: list[Card]) -> list[Card]: ...

    def act(self, view: View[Bulbous]) -> Move:
        playable = suit(view.hand, view.state.contested)
        cards = self.pick(sorted(playable, key=lambda card: cost([card])))
        return moves.bet(*cards) if cards else moves.PASS


class Passer(Habit):
    def pick(self, cheapest_first: list[Card]) -> list[Card]:
        return []


class OneCard(Habit):
    def pick(self, cheapest_first: list[Card]) -> list[Card]:
        return [card for card in cheapest_first if card not in DOUBLES][-1:]


class Bluffer(Habit):
    def pick(self, cheapest_first: list[Card]) -> list[Card]:
        return cheapest_first[:2]


class AllIn(Habit):
    def pick(self, cheapest_first: list[Card]) -> list[Card]:
        return [card for card in cheapest_first if card in JOKERS] or cheapest_first
