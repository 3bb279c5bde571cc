"""`casual` and `steady`. Strength is measured against them, so their play never changes."""

from collections.abc import Iterable
from operator import attrgetter
from random import Random

from bulbous_p2p.engine.contract import Card, Move, View
from bulbous_p2p.games.bulbous import moves
from bulbous_p2p.games.bulbous.pieces import COLOUR, JOKER, NUMBER, SYMBOL, worth
from bulbous_p2p.games.bulbous.state import Bulbous

_slots = attrgetter("slots")


def lowest_first(cards: Iterable[Card]) -> list[Card]:
    """By face value, so the cards with no number come first."""
    return sorted(cards, key=NUMBER.__getitem__)


def playable(view: View[Bulbous]) -> tuple[list[Card], Card | None]:
    """The hand's cards of the contested colour, and its Joker if that plays too."""
    colour = view.state.contested.colour
    joker = JOKER[SYMBOL[colour]]
    suited = [card for card in view.hand if COLOUR.get(card) == colour]
    return suited, joker if joker in view.hand else None


class Casual:
    """Plays by whim, and pays no heed to the bets that are down."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, view: View[Bulbous]) -> Move:
        state = view.state
        match state.phase:
            case "action":
                return self.act(view)
            case "target":
                order = sorted(state.waiting, key=_slots)[: state.targets_due()]
                return moves.target(*(creature.name for creature in order))
            case "activate":
                return self.activate(view)
            case "tiebreak":
                return self.break_tie(view)
            case _:
                return moves.discard(lowest_first(view.hand)[0])

    def activate(self, view: View[Bulbous]) -> Move:
        state = view.state
        reserve = list(state.choosable(view.seat))
        chosen = []
        for _ in range(state.vacancies(view.seat)):
            whim = self._rng.random()
            if whim < 0.4:
                creature = min(reserve, key=_slots)
            elif whim < 0.7:
                creature = max(reserve, key=_slots)
            else:
                creature = self._rng.choice(reserve)
            chosen.append(creature.name)
            reserve.remove(creature)
            if state.rules.book.one_active_per_colour:
                reserve = [other for other in reserve if other.colour != creature.colour]
        return moves.activate(*chosen)

    def act(self, view: View[Bulbous]) -> Move:
        rng = self._rng
        suited, joker = playable(view)
        if not suited and not joker:
            return moves.swap(rng.choice(view.hand)) if view.hand else moves.PASS
        whim = rng.random()
        if whim < 0.65:
            if joker:
                return moves.bet(joker)
            return moves.bet(*rng.sample(suited, min(rng.randint(1, 2), len(suited))))
        if whim < 0.85:
            return moves.swap(*lowest_first(view.hand)[: rng.randint(1, 2)])
        return moves.PASS

    def break_tie(self, view: View[Bulbous]) -> Move:
        numbers = [card for card in playable(view)[0] if NUMBER[card]]
        if self._rng.random() < 0.6:
            return moves.tiebreak(*lowest_first(numbers)[-1:])
        return moves.tiebreak()


class Steady(Casual):
    """Sizes up the bets that are down, and then bets a whole colour or keeps out."""

    def act(self, view: View[Bulbous]) -> Move:
        state = view.state
        suited, joker = playable(view)
        has_room = len(view.hand) < state.rules.hand_limit
        if not suited and not joker:
            if has_room:
                return moves.PASS
            return moves.swap(*lowest_first(card for card in view.hand if NUMBER[card])[:2])
        if not state.bets and (view.seat + 1) % state.players == state.governor:
            return moves.bet(joker if joker and not suited else lowest_first(suited)[0])
        need = 7 * max(state.bets.values()) if state.bets else 6
        total = worth(suited)
        if joker and total < need + 3:
            return moves.bet(joker)
        if total < need - 2 and has_room:
            return moves.PASS
        return moves.bet(*suited)

    def break_tie(self, view: View[Bulbous]) -> Move:
        return moves.tiebreak(*lowest_first(playable(view)[0])[-1:])
