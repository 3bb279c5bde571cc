"""Why one move is better than another, in a player's words.

Each sentence is a fact of the position, or a frequency in the deals that were sampled. Where
several are true, those that tell the two moves apart come first.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import fmean

from bulbous_p2p.bots.evaluation import Estimate
from bulbous_p2p.engine.contract import Card, Move, View
from bulbous_p2p.games.bulbous.coach import facts
from bulbous_p2p.games.bulbous.moves import pieces_of
from bulbous_p2p.games.bulbous.pieces import CREATURES, NUMBER, Creature, has_joker, worth
from bulbous_p2p.games.bulbous.state import Bulbous
from bulbous_p2p.games.bulbous.text.names import card_list, creature_name
from bulbous_p2p.i18n import _, ngettext

MOST_SENTENCES = 3
PROBABLY = 0.7


def reason(
    view: View[Bulbous], better: Estimate, other: Estimate | None, names: Sequence[str]
) -> str:
    if view.state.phase in ("activate", "target"):
        sentences = _for_creature(view, better.move, other.move if other else None)
    elif _contests(better.move):
        sentences = _for_contesting(view, better, other, names)
    elif other and _contests(other.move):
        sentences = _for_keeping_out(view, better.move, other, names)
    else:
        sentences = _for_the_hand(view, better.move, other.move if other else None)
    return " ".join(islice(sentences, MOST_SENTENCES)) or _("It costs no card.")


def _contests(move: Move) -> bool:
    return move.verb in ("bet", "tiebreak") and bool(move.spent)


def _kept(better: Move, other: Move | None) -> list[Card]:
    return [card for card in other.spent if card not in better.spent] if other else []


# Winning the trick


def _tenths(view: View[Bulbous], estimate: Estimate, seat: int | None = None) -> int:
    return round(10 * fmean(it == (view.seat if seat is None else seat) for it in estimate.takers))


def _prospects(view: View[Bulbous], estimate: Estimate) -> str:
    cards, tenths = estimate.move.spent, _tenths(view, estimate)
    if view.state.phase == "action" and facts.is_unopposed(view):
        text = (
            _("Nobody else can bet now, so {cards} is enough to win the trick.")
            if len(cards) == 1
            else _("Nobody else can bet now, so any one card would win the trick.")
        )
    elif has_joker(cards):
        text = _("The Joker wins the trick outright.")
    elif facts.cannot_lose(view, cards):
        text = _("No unseen cards can beat {cards}.")
    elif tenths == 10:
        text = _("With {cards}, the trick is almost always won.")
    elif tenths == 0:
        text = _("With {cards}, the trick is hardly ever won.")
    else:
        text = _("With {cards}, the trick is won about {percent}% of the time.")
    return text.format(cards=card_list(cards), percent=10 * tenths)


def _stake(view: View[Bulbous], names: Sequence[str]) -> str:
    state, creature = view.state, view.state.contested
    if state.bulbs_left(view.seat) == 0:
        return _("With no bulb left, winning it only stops the others.")
    gains = facts.points_from_trick(state, view.seat)
    points, free = gains[view.seat], creature.slots - len(state.bulbs[creature])
    rivals = [seat for seat in range(state.players) if seat not in (view.seat, facts.partner(view))]
    helped = max(rivals, key=gains.__getitem__)
    if gains[helped] > points:
        points = gains[helped]
        text = ngettext(
            "Winning it completes {creature}, which gives {name} {n} point.",
            "Winning it completes {creature}, which gives {name} {n} points.",
            points,
        )
    elif free == 1:
        text = ngettext(
            "Winning it completes {creature}, and scores {n} point.",
            "Winning it completes {creature}, and scores {n} points.",
            points,
        )
    elif 2 * (state.bulbs[creature].count(view.seat) + 1) > creature.slots:
        text = _("Winning it scores 1 point, with a sure majority on {creature}.")
    else:
        text = _("Winning it scores 1 point for now.")
    return text.format(creature=creature_name(creature), name=names[helped], n=points)


def _for_contesting(
    view: View[Bulbous], better: Estimate, other: Estimate | None, names: Sequence[str]
) -> Iterator[str]:
    cards, tenths = better.move.spent, _tenths(view, better)
    if view.state.phase == "action" and not facts.cannot_lose(view, cards) and tenths >= 5:
        chances = facts.chance_of_no_card(view)
        if chances and chances[seat := max(chances, key=chances.__getitem__)] >= PROBABLY:
            text = _("By the play so far, {name} probably has no card for {creature}.")
            yield text.format(name=names[seat], creature=creature_name(view.state.contested))
    if view.state.phase == "action" and tenths <= 2 and facts.still_to_act(view):
        yield _("It is a bluff: the others see only how many cards are bet.")
    else:
        yield _prospects(view, better)
    has_spare = len(cards) > 1 and (has_joker(cards) or facts.is_unopposed(view))
    if has_spare and facts.winning_leads_to_refill(view):
        yield _("Hands fill up after this round, so the spare cards are replaced.")
    if other and _contests(other.move):
        if _tenths(view, other) < tenths:
            yield _prospects(view, other)
        elif kept := _kept(better.move, other.move):
            yield _keeping(view, kept)
            return
    elif other and has_joker(other.move.spent):
        yield _keeping(view, _kept(better.move, other.move))
    yield _stake(view, names)


def _for_keeping_out(
    view: View[Bulbous], better: Move, other: Estimate, names: Sequence[str]
) -> Iterator[str]:
    partner = facts.partner(view)
    if partner is not None and partner in view.state.bets:
        yield _("{name} has already bet for the team.").format(name=names[partner])
    if kept := _kept(better, other.move):
        yield _keeping(view, kept)
    if _tenths(view, other) <= 5:
        yield _prospects(view, other)
        yield _("The cards are spent even if they lose.")
    else:
        yield _("Going for this trick costs {cards}.").format(cards=card_list(other.move.spent))
        gains = facts.points_from_trick(view.state, view.seat)
        if gains[view.seat] <= 1 or gains[view.seat] < max(gains):  # or it argues for the bet
            yield _stake(view, names)


# Looking after the hand


def _keeping(view: View[Bulbous], cards: Sequence[Card]) -> str:
    if has_joker(cards):
        return _("This keeps the Joker, which wins any trick of its symbol.")
    for creature in view.state.waiting:
        if useful := facts.playable(cards, creature):
            text = _("This keeps {cards} for {creature}, still to come this round.")
            return text.format(cards=card_list(useful), creature=creature_name(creature))
    return _("This keeps {cards} in hand.").format(cards=card_list(cards))


def _for_the_hand(view: View[Bulbous], better: Move, other: Move | None) -> Iterator[str]:
    state, cards = view.state, better.spent
    if kept := _kept(better, other):
        yield _keeping(view, kept)
    elif state.phase != "discard" and not facts.playable(view.hand, state.contested):
        text = _("No card in the hand plays on {creature}.")
        yield text.format(creature=creature_name(state.contested))
    full = len(view.hand) >= state.rules.hand_limit
    if better.verb == "pass" and not full:
        yield _("A pass adds a card to the hand, and a swap does not.")
    elif better.verb == "pass" and state.rules.book.full_hand_draws:
        yield _("A pass shows the new card before one has to be discarded.")
    elif better.verb == "swap" and full and not state.rules.book.full_hand_draws:
        yield _("With a full hand, only a swap draws.")
    idle = [card for card in cards if not any(facts.playable([card], it) for it in state.centre)]
    unseen = [NUMBER[card] for card in state.unseen(view) if NUMBER[card]]
    low = [card for card in cards if unseen and 0 < NUMBER[card] < fmean(unseen)]
    if idle:
        yield _("No creature in the centre takes {cards}.").format(cards=card_list(idle))
    elif low:
        text = _("The unseen numbers are higher, on average, than {cards}.")
        yield text.format(cards=card_list(low))
    elif cards:
        yield _("It gives up only {cards}.").format(cards=card_list(cards))


# Choosing a creature


def _for_creature(view: View[Bulbous], better: Move, other: Move | None) -> Iterator[str]:
    ours, theirs = list(pieces_of(better)), list(pieces_of(other) if other else ())
    if better.verb == "activate":
        ours, theirs = (
            [it for it in ours if it not in theirs],
            [it for it in theirs if it not in ours],
        )
    differing = next((pair for pair in zip(ours, theirs, strict=False) if len(set(pair)) > 1), None)
    creature, *rivals = (CREATURES[name] for name in differing or ours[:1])
    yield _prospects_on(view, creature)
    for rival in rivals:
        if _holding(view, rival) == _holding(view, creature):
            yield _by_size(view, creature, rival)
        else:
            yield _prospects_on(view, rival)


def _free_slots(view: View[Bulbous], creature: Creature) -> int:
    return creature.slots - len(view.state.bulbs.get(creature, ()))


def _holding(view: View[Bulbous], creature: Creature) -> str:
    cards = facts.playable(view.hand, creature)
    if has_joker(cards):
        return _("the hand has the Joker for it")
    if cards:
        return _("the hand can bet {worth} on it").format(worth=worth(cards))
    return _("the hand has no card for it")


def _prospects_on(view: View[Bulbous], creature: Creature) -> str:
    free = _free_slots(view, creature)
    text = ngettext(
        "{creature} needs {n} bulb, and {holding}.",
        "{creature} needs {n} bulbs, and {holding}.",
        free,
    )
    return text.format(creature=creature_name(creature), n=free, holding=_holding(view, creature))


def _by_size(view: View[Bulbous], creature: Creature, rival: Creature) -> str:
    """What is left to tell two creatures apart, when the hand is as strong on either."""
    if _free_slots(view, creature) < _free_slots(view, rival):
        text = _("{creature} can be completed sooner than {other}.")
    elif _free_slots(view, creature) > _free_slots(view, rival):
        text = _("{creature} has more bulbs left to win than {other}.")
    else:
        text = _("The same goes for {other}, so this is only the coach's judgement.")
    return text.format(creature=creature_name(creature), other=creature_name(rival))
