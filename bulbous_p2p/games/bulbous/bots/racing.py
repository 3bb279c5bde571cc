"""The answer to a player who waits, under the revised rules for two, until our bulbs have run out.

The game ends when a seat activates its last creature. With its two largest kept for last, that
takes 12 of its 14 bulbs. So a seat that is far ahead keeps the bulbs to end the game by itself.
"""

from bulbous_p2p.engine.contract import Card, View
from bulbous_p2p.games.bulbous.bots.options import LATE_ROUND, Option, brisk_options, options
from bulbous_p2p.games.bulbous.pieces import CREATURES, PLAYABLE, Creature
from bulbous_p2p.games.bulbous.state import Bulbous


def racing_options(view: View[Bulbous]) -> list[Option]:
    """The options that a bot allows itself. They are `brisk_options` unless it has to race."""
    state, seat = view.state, view.seat
    left = state.bulbs_left(seat)
    if not left or state.players > 2 or state.last_round:
        return brisk_options(view)
    theirs = state.placed[1 - seat]
    far_ahead = state.placed[seat] >= 2 * theirs + 2
    if state.phase == "activate" and (far_ahead or not theirs):
        early = _before_the_last(state, seat)
        colours = {creature.colour for creature in early}
        named = ((it, CREATURES[it.names[0]]) for it in options(view))
        return [it for it, creature in named if creature in early or creature.colour not in colours]
    if state.phase == "action" and far_ahead and not state.bets:
        spare = left - _slots_to_end(state, seat)
        # With too few bulbs, it keeps them for a while, in case the other fills some of the slots.
        if spare >= 0 or state.round < LATE_ROUND:
            return _on_a_free_trick(view, spare)
    return brisk_options(view)


def _on_a_free_trick(view: View[Bulbous], spare: int) -> list[Option]:
    """Bet if that brings the end nearer, and else look for the cards that will."""
    state, choices = view.state, options(view)
    needed = {creature.colour for creature in state.reserves[view.seat]}
    bets = [option for option in choices if option.verb == "bet"]
    if bets and state.contested.colour in needed:
        return bets
    useful = frozenset[Card]().union(*(PLAYABLE[colour] for colour in needed))
    others = [it for it in choices if it.verb == "swap" and useful.isdisjoint(it.names)]
    if len(view.hand) < state.rules.hand_limit or not others:
        others += [option for option in choices if option.verb == "pass"]
    return others + bets * (spare > 0)


def _before_the_last(state: Bulbous, seat: int) -> list[Creature]:
    """The seat's reserve, without the largest creature of each colour."""
    reserve = state.reserves[seat]
    return [
        it for it in reserve if any(c.colour == it.colour and c.slots > it.slots for c in reserve)
    ]


def _slots_to_end(state: Bulbous, seat: int) -> int:
    """The fewest that must be filled before the seat activates its last creature."""
    colours = {creature.colour for creature in state.reserves[seat]}
    active = (it.slots - len(state.bulbs[it]) for it in state.centre if it.colour in colours)
    return sum(active) + sum(creature.slots for creature in _before_the_last(state, seat))
