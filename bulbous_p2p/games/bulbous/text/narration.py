"""The events of Bulbous, told as they happen."""

from collections.abc import Sequence

from bulbous_p2p.engine.contract import Event
from bulbous_p2p.games.bulbous import events
from bulbous_p2p.games.bulbous.text.names import (
    bet_worth,
    card_list,
    colour_list,
    creature_list,
    creature_name,
)
from bulbous_p2p.i18n import _, ngettext


def tell(event: Event, names: Sequence[str]) -> list[str]:
    match event:
        case events.Seated(colours):
            return [
                _("{name} plays {colours}.").format(name=name, colours=colour_list(owned))
                for name, owned in zip(names, colours, strict=True)
            ]
        case events.RoundBegan(number, governor, last):
            line = _("Round {round}. {name} is the Governor.")
            opening = [line.format(round=number, name=names[governor])]
            return [*opening, _("This is the last round!")] if last else opening
        case events.BetsRevealed(bets, best):
            line = _("{name} shows {cards}: {worth}.")
            lines = [
                line.format(name=names[seat], cards=card_list(cards), worth=bet_worth(cards))
                for seat, cards in bets
            ]
            if len(best) > 1:
                tied = ", ".join(names[seat] for seat in best)
                lines.append(_("A tie: {names}. Each may add one card.").format(names=tied))
            return lines
        case events.TieBreaksRevealed(added):
            return [
                _("{name} adds {card}.").format(name=names[seat], card=card_list(cards))
                if cards
                else _("{name} adds nothing.").format(name=names[seat])
                for seat, cards in added
            ]
        case events.TrickEnded():
            return _trick_ended(event, names)
        case events.RoundEnded(_number, completed, last):
            if last:
                return []
            if completed:
                return [_("The round is over. Everyone refills their hand.")]
            return [_("A dry round: no creature was completed, so nobody draws.")]
        case _:
            return [only] if (only := _one_line(event, names)) else []


def _one_line(event: Event, names: Sequence[str]) -> str | None:
    match event:
        case events.PileShuffled(first=True):
            return _("The deck is shuffled.")
        case events.PileShuffled():
            return _("The pile is rebuilt from the discards.")
        case events.Drew(seat, count):
            line = ngettext("{name} draws {count} card.", "{name} draws {count} cards.", count)
            return line.format(name=names[seat], count=count)
        case events.Activated(seat, creatures):
            line = _("{name} activates: {creatures}.")
            return line.format(name=names[seat], creatures=creature_list(creatures))
        case events.OrderDeclared(seat, creatures):
            line = _("{name} declares the order: {creatures}.")
            return line.format(name=names[seat], creatures=creature_list(creatures))
        case events.TrickBegan(trick, creature):
            return _("Trick {trick}: {creature}.").format(
                trick=trick, creature=creature_name(creature)
            )
        case events.BetPlaced(seat, count):
            line = ngettext("{name} bets {count} card.", "{name} bets {count} cards.", count)
            return line.format(name=names[seat], count=count)
        case events.Swapped(seat, cards):
            return _("{name} swaps {cards}.").format(name=names[seat], cards=card_list(cards))
        case events.Passed(seat):
            return _("{name} passes.").format(name=names[seat])
        case events.Discarded(seat, cards):
            return _("{name} discards {cards}.").format(name=names[seat], cards=card_list(cards))
        case events.BulbsRanOut():
            return _("Nobody has a bulb left, so the score is final.")
    return None


def _trick_ended(event: events.TrickEnded, names: Sequence[str]) -> list[str]:
    creature = creature_name(event.creature)
    if event.winner is None:
        return [_("Nobody wins the trick.")]
    name = names[event.winner]
    if not event.placed:
        return [_("{name} wins the trick, but has no bulb left.").format(name=name)]
    lines = [_("{name} wins a bulb on {creature}.").format(name=name, creature=creature)]
    if event.completed:
        lines.append(_("{creature} is complete!").format(creature=creature))
    return lines
