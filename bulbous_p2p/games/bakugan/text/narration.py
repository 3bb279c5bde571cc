"""The events of Bakugan, told as they happen. Gates are numbered from 1, as their seats are."""

from collections.abc import Sequence

from bulbous_p2p.engine.contract import Event
from bulbous_p2p.games.bakugan import events
from bulbous_p2p.games.bakugan.battle import Line, Sum
from bulbous_p2p.games.bakugan.catalogue import FIGURES, GATES, PIECES
from bulbous_p2p.games.bakugan.pieces import Playable
from bulbous_p2p.games.bakugan.ruleset import LAST_TURN
from bulbous_p2p.games.bakugan.text.calls import call
from bulbous_p2p.games.bakugan.text.cards import effects_text, in_full, label
from bulbous_p2p.games.bakugan.text.names import (
    accuracy_name,
    attribute_name,
    part_name,
    percent,
    piece_list,
)
from bulbous_p2p.games.bakugan.text.sayings import saying
from bulbous_p2p.i18n import _, ngettext


def tell(event: Event, names: Sequence[str]) -> list[str]:
    """The first line begins with the event's call, if it has one."""
    lines = _account(event, names)
    return [f"{call(event)} {lines[0]}", *lines[1:]] if call(event) else lines


def _account(event: Event, names: Sequence[str]) -> list[str]:
    match event:
        case events.GateTurned(place, gate, sums):
            line = _("Gate {gate} is turned over.").format(gate=place + 1)
            return [line, "  " + in_full(GATES[gate]), _totals(sums, names)]
        case events.Played(seat, card, sums):
            piece = PIECES[card]
            assert isinstance(piece, Playable)
            line = _("{name} plays {card}: “{text}”")
            line = line.format(name=names[seat], card=card.title(), text=effects_text(piece))
            return [line, _totals(sums, names)] if sums else [line]
        case events.BattleEnded(sums, winner):
            lines = [line for side in sums for line in sum_lines(side, names)]
            return [*lines, verdict(event).format(name=names[winner])]
    return [only] if (only := _of_a_throw(event, names) or _of_the_game(event, names)) else []


def verdict(ended: events.BattleEnded) -> str:
    """With a field for the winner's `name`."""
    if ended.sums[0].total == ended.sums[1].total:
        return _("A tie: {name} stood first, and wins.")
    if ended.lowest_wins:
        return _("{name} wins, with the lowest G.")
    return _("{name} wins the battle.")


def amount(line: Line) -> str:
    return str(line.g) if line.part == "figure" else f"{line.g:+}"


def sum_lines(side: Sum, names: Sequence[str]) -> list[str]:
    heading = _("{name}, with {figure} ({attribute}):").format(
        name=names[side.seat], figure=side.figure.title(), attribute=attribute_name(side.attribute)
    )
    lines = [f"  {amount(x):>5}  {x.piece.title()} ({part_name(x.part)})" for x in side.lines]
    return [heading, *lines, f"  = {side.total} G"]


def _totals(sums: Sequence[Sum], names: Sequence[str]) -> str:
    one, other = sums
    return _("{name} has {g} G, and {other} has {other_g} G.").format(
        name=names[one.seat], g=one.total, other=names[other.seat], other_g=other.total
    )


def _of_a_throw(event: Event, names: Sequence[str]) -> str | None:
    match event:
        case events.PickedUp(seat, figure, place):
            line = _("{name} picks up {figure} from gate {gate}.")
            return line.format(name=names[seat], figure=figure.title(), gate=place + 1)
        case events.Threw(seat, figure, attribute, accuracy, place, chances):
            line = _("{name} throws {figure} at gate {gate}. Its chance is {percent}.")
            if figure is None:
                line = _(
                    "{name} throws a sealed figure ({attribute}, {accuracy}) at gate {gate}. "
                    "Its chance is {percent}."
                )
            return line.format(
                name=names[seat],
                figure=figure and figure.title(),
                attribute=attribute_name(attribute),
                accuracy=accuracy_name(accuracy),
                gate=place + 1,
                percent=percent(chances),
            )
        case events.Missed(again=again):
            return _("It misses, but is thrown again.") if again else _("It misses.")
        case events.Stood(_seat, figure, place, strayed):
            line = _("{figure} stands on gate {gate}.")
            if strayed:
                line = _("{figure} rolls aside, and stands on gate {gate}.")
            line = line.format(figure=label(FIGURES[figure]), gate=place + 1)
            return f"{line} {saying(FIGURES[figure])}"
        case events.Moved(_seat, figure, place):
            line = _("{figure} moves on to gate {gate}.")
            return line.format(figure=figure.title(), gate=place + 1)
        case events.BattleBegan(place, _seats, (thrower, defender)):
            line = _("Battle on gate {gate}: {figure} against {other}!")
            return line.format(gate=place + 1, figure=thrower.title(), other=defender.title())
        case events.TookAttribute(_seat, figure, attribute):
            line = _("{figure} is clear, and takes an attribute: {attribute}.")
            return line.format(figure=figure.title(), attribute=attribute_name(attribute))
    return None


def _of_the_game(event: Event, names: Sequence[str]) -> str | None:
    match event:
        case events.Started(seat, tossed):
            line = _("The kits are sealed. {name} starts.")
            if tossed:
                line = _("The kits are sealed. {name} wins the toss, and starts.")
            return line.format(name=names[seat])
        case events.GatesPlaced():
            return _("Everyone places a gate, face down.")
        case events.TurnBegan(turn, seat):
            return _("Turn {turn}: {name}.").format(turn=turn, name=names[seat])
        case events.TookBack(seat):
            return _("{name} takes back their used figures and supports.").format(name=names[seat])
        case events.Passed(seat):
            return _("{name} passes.").format(name=names[seat])
        case events.GateTaken(seat, place, held, fought):
            line = ngettext(
                "{name} takes gate {gate}, and now holds {count} gate.",
                "{name} takes gate {gate}, and now holds {count} gates.",
                held,
            ).format(name=names[seat], gate=place + 1, count=held)
            return line if fought else _("Two figures of one player on a gate!") + " " + line
        case events.TurnsRanOut():
            return _("That was turn {turn}, the last. The most gates win.").format(turn=LAST_TURN)
        case events.KitOpened(seat, pieces):
            line = _("{name} opens their whole kit, and it is legal: {pieces}.")
            return line.format(name=names[seat], pieces=piece_list(PIECES[n] for n in pieces))
    return None
