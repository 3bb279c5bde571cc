"""A position in Bakugan, in words: the field, a kit, the question and what has been shown."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bulbous_p2p.engine.contract import View
from bulbous_p2p.games.bakugan import kits, moves
from bulbous_p2p.games.bakugan.effects import Charge, Rule
from bulbous_p2p.games.bakugan.field import Player
from bulbous_p2p.games.bakugan.pieces import (
    ACCURACY,
    ATTRIBUTES,
    COLOURS,
    KINDS,
    METALS,
    Ability,
    Figure,
    Gate,
    Piece,
    Playable,
)
from bulbous_p2p.games.bakugan.ruleset import RuleSet
from bulbous_p2p.games.bakugan.state import Bakugan
from bulbous_p2p.games.bakugan.text.cards import effect_text, effects_text, in_full, label
from bulbous_p2p.games.bakugan.text.names import (
    accuracy_name,
    attribute_name,
    colour_name,
    kind_name,
    kit_style,
    metal_name,
    percent,
)
from bulbous_p2p.games.bakugan.text.narration import sum_lines
from bulbous_p2p.i18n import _, pgettext


def board(state: Bakugan, names: Sequence[str]) -> list[str]:
    if state.phase == "kit" and not state.suspended:
        return []
    lines = [_player(state, seat, name) for seat, name in enumerate(names)]
    for place, spot in state.field.items():
        gate = state.players[place].shown[spot.slot]
        heading = _("Gate {gate}, placed by {name}:").format(gate=place + 1, name=names[place])
        if gate:
            lines.append(f"{heading} {in_full(gate)}")
        elif spot.stand:
            line = _("{name} stands here with {figure}.")
            line = line.format(name=names[spot.stand.seat], figure=label(spot.stand.figure))
            lines.append(f"{heading} {line}")
        else:
            lines.append(heading + " " + _("Nobody stands here."))
    if state.phase == "battle":
        lines += [line for side in state.fight.sums for line in sum_lines(side, names)]
        lines += [effect_text(rule) for rule in Rule if rule in state.fight.rules]
    return lines


def _player(state: Bakugan, seat: int, name: str) -> str:
    line = _(
        "{name}: gates won {held} of {due}. "
        "Unused: figures {figures}, abilities {abilities}, supports {supports}."
    ).format(
        name=name,
        held=state.standing()[seat],
        due=state.rules.gates_to_win,
        **{kind: len(state.unused(seat, kind)) for kind in KINDS},
    )
    return " ".join((line, *lasting(state.players[seat])))


def lasting(player: Player) -> Iterator[str]:
    """The effects that wait for a player's next throw or battle."""
    if player.aim:
        yield _("Next throw: {percent} accuracy.").format(percent=percent(player.aim, "+"))
    if player.retries:
        yield _("The next miss is thrown again.")
    if player.charges:
        yield _("Next battle: +{g} G.").format(g=charge(player))


def charge(player: Player) -> int:
    effects = (effect for card in player.charges for effect in card.effects)
    return sum(effect.g for effect in effects if isinstance(effect, Charge))


def whereabouts(state: Bakugan, seat: int, slot: int) -> str:
    """Where a piece is. For an unused one, nothing."""
    player = state.players[seat]
    if slot in player.unused:
        return ""
    if slot in player.used or any((seat, slot) in other.won for other in state.players):
        return pgettext("where a piece is, in 8 columns", "used")
    for place, spot in state.field.items():
        if (seat, slot) in ((place, spot.slot), spot.stand and spot.stand[:2]):
            return pgettext("where a piece is, in 8 columns", "gate {gate}").format(gate=place + 1)
    return pgettext("where a piece is, in 8 columns", "in play")


def hand(view: View[Bakugan]) -> list[str]:
    kit = moves.kit_in(view)
    lines = [_("Your kit:")] if kit else []
    for kind, slots in view.state.rules.slots.items():
        known = [_in_brief(view.state, view.seat, slot, kit[slot]) for slot in slots if slot in kit]
        if known:
            lines.append(f"  {kind_name(kind)}: {', '.join(known)}")
    return lines


def _in_brief(state: Bakugan, seat: int, slot: int, piece: Piece | None) -> str:
    """Of a sealed piece, only what a throw declared."""
    text = pgettext("a piece", "sealed")
    if piece:
        text = piece.name.title() + (f" {piece.g} G" if isinstance(piece, Figure) else "")
    elif declared := state.players[seat].declared[slot]:
        text += f" ({attribute_name(declared[0])}, {accuracy_name(declared[1])})"
    return f"{text} [{where}]" if (where := whereabouts(state, seat, slot)) else text


def tracker(state: Bakugan, view: View[Bakugan] | None, names: Sequence[str]) -> list[list[str]]:
    """For each other seat: a heading, and what it may still bring."""
    others = (seat for seat in state.seats if not view or seat != view.seat)
    return [list(_still_out(state, seat, names[seat])) for seat in others]


def _still_out(state: Bakugan, seat: int, name: str) -> Iterator[str]:
    shown, rules = state.players[seat].shown, state.rules
    line = _("{name} has shown {points} of {budget} points.")
    yield line.format(name=name, points=rules.cost(filter(None, shown)), budget=rules.budget)
    colours = Counter(map(colour_name, COLOURS * rules.scale))
    if colours := colours - Counter(colour_name(p.colour) for p in shown if isinstance(p, Ability)):
        yield _("Abilities left: {colours}.").format(colours=_counted(colours))
    metals = Counter(map(metal_name, METALS * rules.scale))
    if metals := metals - Counter(metal_name(p.metal) for p in shown if isinstance(p, Gate)):
        yield _("Gates not seen: {metals}.").format(metals=_counted(metals))
    for kind in ("figures", "supports"):
        if pieces := Counter(_in_brief(state, seat, n, shown[n]) for n in rules.slots[kind]):
            yield f"{kind_name(kind)}: {_counted(pieces)}."


def _counted(things: Counter[str]) -> str:
    return ", ".join(thing + f" ×{count}" * (count > 1) for thing, count in things.items())


def task(view: View[Bakugan]) -> str:
    """What must be decided, however the answer is given."""
    match view.state.phase:
        case "kit":
            return _("Choose your kit. Nobody else sees it.")
        case "place":
            return _("Place one of your gates, face down.")
        case "throw":
            return _("Your turn: throw a figure at a gate.")
        case "move":
            return _("You already stand there. Move this figure to another gate.")
        case "attribute":
            return _("Both figures are clear. Choose the attribute for both.")
        case "battle":
            return f"{_standing(view)} {_way_on(view)}"
    return _("The battle is over.") + " " + _way_on(view)


def _standing(view: View[Bakugan]) -> str:
    battle = view.state.fight
    lead = battle.lead(view.seat)
    if battle.winner == view.seat:
        return _("You lead by {g} G.").format(g=lead) if lead else _("The tie is yours.")
    return _("You trail by {g} G.").format(g=-lead) if lead else _("The tie is not yours.")


def outlook(view: View[Bakugan], card: Playable) -> str:
    """How the battle that is on would stand after a card."""
    battle = view.state.fight.after(view.seat, card)
    lead = battle.lead(view.seat)
    if battle.winner == view.seat:
        return _("You would lead by {g} G.").format(g=lead) if lead else _("You would win the tie.")
    return _("You would trail by {g} G.").format(g=-lead) if lead else _("You would lose the tie.")


def _way_on(view: View[Bakugan]) -> str:
    if moves.playable(view):
        return _("Play a card, or pass.")
    return _("You have no card to play now, so pass.")


def chance(view: View[Bakugan], figure: Figure) -> str:
    """That this seat's next throw of a figure stands where it is aimed."""
    return percent(ACCURACY[figure.accuracy].aimed(view.state.players[view.seat].aim).hit)


def question(view: View[Bakugan]) -> list[str]:
    return [task(view), *_choices(view)]


def _choices(view: View[Bakugan]) -> Iterator[str]:
    state, kit = view.state, moves.kit_in(view)
    cards = [f"  {slot + 1}. {_offer(view, card)}" for slot, card in moves.playable(view).items()]
    match state.phase:
        case "kit":
            yield from _kits(state)
        case "place":
            gates = state.unused(view.seat, "gates")
            yield from (f"  {slot + 1}. {in_full(kit[slot])}" for slot in gates)
            yield _("Type its name or its number.")
        case "throw":
            slots = state.throwable(view.seat)
            for slot, figure in kit.items():
                if slot in slots and isinstance(figure, Figure):
                    yield f"  {slot + 1}. {label(figure)}: {chance(view, figure)}"
            yield from cards
            line = _("Type a figure and a gate, such as: {figure} {gate}")
            yield line.format(figure=kit[slots[0]].name, gate=min(state.field) + 1)
            if cards:
                yield _("To play an ability first, type its name or its number.")
        case "move":
            numbers = ", ".join(str(place + 1) for place in state.refuges(view.seat))
            yield _("Type the gate's number: {numbers}").format(numbers=numbers)
        case "attribute":
            yield from (f"  {n}. {attribute_name(a)}" for n, a in enumerate(ATTRIBUTES, start=1))
            yield _("Type its name or its number.")
        case _ if cards:
            yield from cards
            yield _("Type a card's name or its number, or: pass")
        case _:
            yield _("Type: pass")


def _offer(view: View[Bakugan], card: Playable) -> str:
    """It can be played now, so its time and its condition go without saying."""
    text = f"{label(card)}: {effects_text(card)}"
    return f"{text} {outlook(view, card)}" if view.state.phase == "battle" else text


def _example(rules: RuleSet) -> str:
    """The first ready kit, with the cheapest red ability in place of its own."""
    name, kit = next(iter(kits.ready(rules).items()))
    held = next(piece for piece in kits.pieces_of(kit) if kits.sort_of(piece) == "red")
    others = (piece for piece in kits.replacements(rules, held) if piece != held)
    return f"{name} -{held.name} +{min(others, key=rules.price).name}"


def _kits(state: Bakugan) -> Iterator[str]:
    for number, (name, kit) in enumerate(kits.ready(state.rules).items(), start=1):
        yield f"  {number}. {name.title()}: {kit_style(name)}"
        figures = (piece for piece in kits.pieces_of(kit) if isinstance(piece, Figure))
        yield "     " + ", ".join(f"{figure.name.title()} {figure.g} G" for figure in figures)
    yield _("Type a kit's name or its number.")
    yield _("To build your own, list its pieces, or change one: {example}").format(
        example=_example(state.rules)
    )
    yield _("A kit may cost up to this many points: {budget}.").format(budget=state.rules.budget)
    yield _("To read about pieces: show pyra, show scorvan, show fire, show gates")
