"""What a seat can work out about the trick at hand, from its view alone."""

from collections.abc import Collection, Iterable
from itertools import combinations
from statistics import fmean

from bulbous_p2p.engine.contract import Card, Move, View
from bulbous_p2p.games.bulbous import scoring
from bulbous_p2p.games.bulbous.bots.evaluator import BulbousEvaluator
from bulbous_p2p.games.bulbous.pieces import (
    COLOUR,
    NUMBER,
    PLAYABLE,
    Creature,
    has_joker,
    in_order,
    strength,
)
from bulbous_p2p.games.bulbous.state import Bulbous


def playable(cards: Iterable[Card], creature: Creature) -> tuple[Card, ...]:
    return in_order(card for card in cards if card in PLAYABLE[creature.colour])


def still_to_act(view: View[Bulbous]) -> list[int]:
    state = view.state
    left = (state.governor - view.seat - 1) % state.players
    return [(view.seat + step) % state.players for step in range(1, left + 1)]


def partner(view: View[Bulbous]) -> int | None:
    side = next(side for side in view.state.rules.sides if view.seat in side)
    return next((seat for seat in side if seat != view.seat), None)


def is_unopposed(view: View[Bulbous]) -> bool:
    """Nobody has bet, and nobody else can."""
    state = view.state
    return not state.bets and not any(state.hand_sizes[seat] for seat in still_to_act(view))


def cannot_lose(view: View[Bulbous], cards: Collection[Card]) -> bool:
    """Whether this bet, or this card in a tie-break, wins wherever the unseen cards are."""
    state = view.state
    unseen = playable(state.unseen(view), state.contested)
    if state.phase == "tiebreak":
        rivals = [NUMBER[card] for card in unseen if card in COLOUR]
        return bool(cards) and all(NUMBER[own] > it for own in cards for it in rivals)
    most = max((state.hand_sizes[seat] for seat in still_to_act(view)), default=0)
    sizes = {*state.bets.values(), *range(1, most + 1)}
    theirs = (bet for size in sizes for bet in combinations(unseen, size))
    return has_joker(cards) or all(strength(bet) < strength(cards) for bet in theirs)


def points_from_trick(state: Bulbous, winner: int) -> list[int]:
    """What each seat's total gains at once, if this seat wins the trick."""
    creature = state.contested
    bulbs = {**state.bulbs, creature: (*state.bulbs[creature], winner)}
    after = scoring.scores(
        state.rules, state.colours, bulbs if state.bulbs_left(winner) != 0 else state.bulbs
    )
    return [score.total - now for score, now in zip(after, state.standing(), strict=True)]


def winning_leads_to_refill(view: View[Bulbous]) -> bool:
    """Whether hands are sure to fill up after this round, if this seat wins the trick."""
    state, creature = view.state, view.state.contested
    is_last_slot = len(state.bulbs[creature]) + 1 == creature.slots
    completes = is_last_slot and state.bulbs_left(view.seat) != 0
    return not state.last_round and (completes or any(map(state.is_complete, state.centre)))


def chance_of_no_card(view: View[Bulbous]) -> dict[int, float]:
    """For each seat still to act: by the count, its chance to hold nothing that it could bet."""
    deals = BulbousEvaluator().guesses(view, deals=200, seed=0)
    return {
        seat: fmean(not playable(deal.hands[seat], view.state.contested) for deal in deals)
        for seat in still_to_act(view)
    }


def end_alike(view: View[Bulbous], one: Move, other: Move) -> bool:
    """In the last round, two moves may differ only in cards that can never be played."""
    state = view.state
    if not state.last_round or state.phase in ("activate", "target"):
        return False
    return _effect(view, one) == _effect(view, other)


def _effect(view: View[Bulbous], move: Move) -> object:
    state, cards = view.state, move.spent
    missed = {card for creature in state.waiting for card in playable(cards, creature)}
    if move.verb in ("bet", "tiebreak") and cards:
        return missed, "wins" if cannot_lose(view, cards) else set(cards)
    if move.verb == "pass" and state.waiting:
        return "pass"
    return missed, len(cards) if move.verb == "swap" and state.waiting else 0
