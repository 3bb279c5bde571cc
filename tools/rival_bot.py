"""A second heuristic for Bulbous, kept out of training so that it can test `strong` fairly.

    bulbous simulate --bots strong,tools/rival_bot.py:Thrifty

`steady` bets a whole colour or nothing. This one counts the unseen cards, buys each trick as
cheaply as it can, and picks the creatures that suit its hand.
"""

from itertools import combinations
from math import comb, prod

from bulbous_p2p.games.bulbous import moves
from bulbous_p2p.games.bulbous.pieces import COLOUR, DOUBLES, JOKERS, NUMBER, PLAYABLE, strength

JOKER_COST = 22
COST_OF_A_POINT = 0.016
"""In tricks: what it gives up later, for each point of cards that it spends now."""


def cost(cards):
    return sum(JOKER_COST if c in JOKERS else 9 if c in DOUBLES else NUMBER[c] for c in cards)


def suit(cards, creature):
    return [card for card in cards if card in PLAYABLE[creature.colour]]


def subsets(cards, sizes):
    return [subset for size in sizes for subset in combinations(cards, size)]


class Thrifty:
    def choose(self, view):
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
                return moves.tiebreak(*sorted(cards, key=NUMBER.get)[-1:])
        return self.act(view)

    def promise(self, view, move):
        """A small creature where the hand is strong, and a large one where it is weak."""
        named = [c for c in view.state.reserves[view.seat] if c.name in move.secrets[0].words]
        return sum((12 - cost(suit(view.hand, creature))) * creature.slots for creature in named)

    def act(self, view):
        state, creature = view.state, view.state.contested
        mine = suit(view.hand, creature)
        prize = 1 + 1 / (creature.slots - len(state.bulbs[creature]))
        unseen = state.unseen(view)
        threats = [self.threat(state, seat, unseen) for seat in self.rivals(view)]

        def gain(bet):
            ours = strength(bet)
            wins = prod(sum(odds for theirs, odds in t if theirs < ours) for t in threats)
            return prize * wins - COST_OF_A_POINT * cost(bet)

        best = max(subsets(mine, range(1, len(mine) + 1)), key=gain, default=None)
        if best and gain(best) > 0.15:
            return moves.bet(*best)
        if len(view.hand) < state.rules.hand_limit:
            return moves.PASS
        return moves.swap(*sorted(view.hand, key=lambda card: cost([card]))[:2])

    def rivals(self, view):
        """Those who have bet, or still may."""
        state = view.state
        [side] = [side for side in state.rules.sides if view.seat in side]
        order = [(state.governor + step) % state.players for step in range(state.players)]
        later = order[order.index(view.seat) + 1 :]
        return [seat for seat in (*state.bets, *later) if seat not in side]

    def threat(self, state, seat, unseen):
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
