"""A position in Bulbous, in words: the table, a hand, the question and the cards not yet seen."""

from collections.abc import Sequence

from bulbous_p2p.engine.contract import Card, View
from bulbous_p2p.games.bulbous.moves import pieces_of
from bulbous_p2p.games.bulbous.pieces import COLOUR, COLOURS, JOKERS, SYMBOL, Creature
from bulbous_p2p.games.bulbous.state import Bulbous
from bulbous_p2p.games.bulbous.text.names import (
    bet_worth,
    card_list,
    colour_list,
    colour_name,
    creature_list,
    creature_name,
    symbol_name,
)
from bulbous_p2p.i18n import _, ngettext


def board(state: Bulbous, names: Sequence[str]) -> list[str]:
    if state.phase == "seating":
        return []
    lines = [_creature(state, creature, names) for creature in state.centre]
    lines += [_player(state, seat, name) for seat, name in enumerate(names)]
    lines += teams(state, names)
    for seat, count in state.bets.items():
        line = ngettext(
            "{name} has {count} card face down.", "{name} has {count} cards face down.", count
        )
        lines.append(line.format(name=names[seat], count=count))
    for seat, cards in state.revealed.items():
        line = _("{name} shows {cards}: {worth}.")
        lines.append(line.format(name=names[seat], cards=card_list(cards), worth=bet_worth(cards)))
    line = _("Governor: {name}. Pile: {pile}. Discards: {discards}.")
    lines.append(
        line.format(name=names[state.governor], pile=state.pile, discards=len(state.discards))
    )
    return [*lines, _("This is the last round!")] if state.last_round else lines


def put_aside(state: Bulbous, names: Sequence[str]) -> list[str]:
    lines = ["  " + _creature(state, it, names) for it in state.bulbs if it not in state.centre]
    return [_("Completed earlier:"), *lines] if lines else []


def _creature(state: Bulbous, creature: Creature, names: Sequence[str]) -> str:
    bulbs = state.bulbs[creature]
    line = _("{creature}: {filled} of {slots} filled").format(
        creature=creature_name(creature), filled=len(bulbs), slots=creature.slots
    )
    if bulbs:
        line += " ({})".format(", ".join(names[seat] for seat in bulbs))
    if creature is state.target:
        return "{} - {}".format(line, _("contested now"))
    return "{} - {}".format(line, _("still to come")) if creature in state.waiting else line


def _player(state: Bulbous, seat: int, name: str) -> str:
    line = _("{name} ({colours}): score {score}, hand {hand}, reserve {reserve}").format(
        name=name,
        colours=colour_list(state.colours[seat]),
        score=state.standing()[seat],
        hand=state.hand_sizes[seat],
        reserve=len(state.reserves[seat]),
    )
    left = state.bulbs_left(seat)
    return line if left is None else f"{line}, {bulbs_left(left)}"


def teams(state: Bulbous, names: Sequence[str]) -> list[str]:
    if state.phase == "seating":
        return []
    totals = state.standing()
    return [
        _("Team {symbol} ({names}): {score}").format(
            symbol=symbol_name(SYMBOL[state.colours[side[0]][0]]),
            names=", ".join(names[seat] for seat in side),
            score=sum(totals[seat] for seat in side),
        )
        for side in state.rules.sides
        if len(side) > 1
    ]


def bulbs_left(count: int) -> str:
    return ngettext("{count} bulb left", "{count} bulbs left", count).format(count=count)


def hand(view: View[Bulbous]) -> list[str]:
    lines = [_("Your hand: {cards}").format(cards=card_list(view.hand))]
    if cards := face_down(view):
        lines.append(_("Face down: {cards}").format(cards=card_list(cards)))
    if reserve := view.state.reserves[view.seat]:
        lines.append(_("Your reserve: {creatures}").format(creatures=creature_list(reserve)))
    return lines


def face_down(view: View[Bulbous]) -> list[Card]:
    return [card for secret in view.seals.values() for card in secret.cards]


def choices(view: View[Bulbous]) -> dict[int, Creature]:
    """The creatures on offer, by the number that picks each."""
    state = view.state
    if state.phase != "activate":
        return dict(enumerate(state.waiting, start=1))
    reserve = state.choosable(view.seat)
    if len({creature.colour for creature in reserve}) == 1:
        # Here a player who types 2 means the creature with 2 slots.
        return {creature.slots: creature for creature in reserve}
    return dict(enumerate(reserve, start=1))


def task(view: View[Bulbous]) -> str:
    """What must be decided, however the answer is given."""
    state = view.state
    match state.phase:
        case "activate":
            count = state.vacancies(view.seat)
            return ngettext(
                "Activate {count} creature from your reserve.",
                "Activate {count} creatures from your reserve.",
                count,
            ).format(count=count)
        case "target" if state.targets_due() > 1:
            return _("You are the Governor. Declare the order of this round's tricks.")
        case "target":
            return _("You are the Governor. Pick the creature to contest.")
        case "discard":
            return _("Your hand is over the limit. Discard one card.")
        case "tiebreak":
            return _("A tie! You may add one more card in the creature's colour.")
    return _("Your turn on {creature}: bet, swap or pass.").format(
        creature=creature_name(state.contested)
    )


def question(view: View[Bulbous]) -> list[str]:
    state = view.state
    if state.phase in ("activate", "target"):
        return [task(view), *_menu(view)]
    if state.phase == "discard":
        return [task(view), _("Type the card, such as: {card}").format(card=view.hand[0])]
    playable = {card for move in view.moves() if move.verb != "swap" for card in move.spent}
    if state.phase == "tiebreak":
        line = _("You can add: {cards}. Type the card, or: no")
        return [task(view), line.format(cards=card_list(playable))]
    return [
        task(view),
        _("You can bet: {cards}").format(cards=card_list(playable)),
        _("Type: bet CARDS, swap CARDS (one or two), or pass"),
    ]


def _menu(view: View[Bulbous]) -> list[str]:
    state, offered = view.state, choices(view)
    line = _("{creature}: {filled} of {slots} filled")
    lines = [
        f"  {number}. "
        + line.format(creature=creature_name(c), filled=len(state.bulbs.get(c, ())), slots=c.slots)
        for number, c in offered.items()
    ]
    picked = pieces_of(view.moves()[0])
    numbers = [str(number) for number, creature in offered.items() if creature.name in picked]
    return [*lines, _("Answer by number, such as: {numbers}").format(numbers=" ".join(numbers))]


def tracker(state: Bulbous, view: View[Bulbous] | None) -> list[str]:
    unseen = state.unseen(view)
    lines = [_("Not yet seen (in the pile, other hands or face-down bets):")]
    for colour in COLOURS:
        if any(colour in owned for owned in state.colours):
            cards = card_list(card for card in unseen if COLOUR.get(card) == colour)
            lines.append(f"  {colour_name(colour)}: {cards}")
    return [*lines, "  " + _("Jokers: {cards}").format(cards=card_list(JOKERS & set(unseen)))]
