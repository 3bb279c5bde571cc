"""The text of each piece, made from its effects, so that the two cannot disagree."""

import re
import unicodedata
from collections.abc import Iterable

from bulbous_p2p.games.bakugan.effects import (
    Aim,
    Become,
    Boost,
    Charge,
    Condition,
    Drain,
    Effect,
    Either,
    Favour,
    Hinder,
    Knack,
    Rule,
    Shift,
    Situation,
)
from bulbous_p2p.games.bakugan.pieces import (
    ACCURACY,
    ATTRIBUTES,
    CLEAR,
    Ability,
    Figure,
    Gate,
    Piece,
    Playable,
    Support,
)
from bulbous_p2p.games.bakugan.ruleset import RuleSet
from bulbous_p2p.games.bakugan.text.names import (
    accuracy_name,
    attribute_name,
    attributes_of,
    colour_name,
    metal_name,
    percent,
)
from bulbous_p2p.games.bakugan.text.sayings import saying
from bulbous_p2p.i18n import _, ngettext


def effect_text(effect: Effect) -> str:
    match effect:
        case Aim(chances):
            return _("Your next throw gains {percent} accuracy.").format(percent=percent(chances))
        case Hinder(chances):
            line = _("Each opponent's next throw loses {percent} accuracy.")
            return line.format(percent=percent(chances))
        case Charge(g):
            return _("You gain {g} G in your next battle.").format(g=g)
        case Boost(g):
            return _("You gain {g} G.").format(g=g)
        case Drain(g):
            return _("Your opponent loses {g} G.").format(g=g)
        case Become(attribute):
            line = _("Your attribute becomes {attribute}.")
            return line.format(attribute=attribute_name(attribute))
        case Shift():
            return _("Your figure changes to its other attribute.")
        case Favour(figure, g):
            return _("{figure} gains {g} G here.").format(figure=figure.title(), g=g)
        case Knack() | Rule():
            return _fixed_text(effect)


def _fixed_text(effect: Knack | Rule) -> str:
    return {
        Knack.RETRY: _("The next time you miss, that throw is made again."),
        Knack.RECALL: _("Take back your used figures and supports."),
        Knack.EXTRA_TURN: _("Take another turn."),
        Rule.LOWEST_WINS: _("The lowest G wins."),
        Rule.HIGHEST_WINS: _("The highest G wins after all."),
        Rule.DOUBLE_BONUS: _("The gate's bonuses are doubled."),
        Rule.SWAP_POWER: _("The figures swap their printed G-Power."),
        Rule.NO_BONUS: _("The gate's bonuses do not count."),
        Rule.NO_ABILITIES: _("No more abilities may be played."),
        Rule.NO_SUPPORTS: _("No supports may be played."),
    }[effect]


def condition_text(condition: Condition) -> str:
    if isinstance(condition, Either):
        return _("Only if your attribute is {one} or {other}.").format(
            one=attribute_name(condition.one), other=attribute_name(condition.other)
        )
    return {
        Situation.BEHIND: _("Only if someone holds more gates than you."),
        Situation.THROWER: _("Only if it is your turn."),
        Situation.DEFENDER: _("Only if your figure stood first."),
        Situation.OWN_GATE: _("Only on a gate that you placed."),
        Situation.TWO_ATTRIBUTES: _("Only if your figure has two attributes."),
        Situation.LOST: _("Only if you lost."),
    }[condition]


def time_text(time: str) -> str:
    return {
        "throw": _("Play before your throw."),
        "battle": _("Play during a battle."),
        "after": _("Play after a battle."),
    }[time]


def effects_text(piece: Gate | Playable) -> str:
    return " ".join(map(effect_text, piece.effects))


def bonuses_text(gate: Gate) -> str:
    return ", ".join(f"{attribute_name(a)} +{gate.bonus(a)}" for a in ATTRIBUTES)


def type_text(piece: Piece) -> str:
    """What sort of piece it is, in a few words."""
    match piece:
        case Figure():
            return f"{attributes_of(piece)}, {accuracy_name(piece.accuracy)}, {piece.g} G"
        case Gate(metal=metal):
            return _("gate, {metal}").format(metal=metal_name(metal))
        case Ability(colour=colour):
            return _("ability, {colour}").format(colour=colour_name(colour))
        case Support(attribute=attribute):
            if attribute is None:
                return _("battle gear")
            return _("trap, {attribute}").format(attribute=attribute_name(attribute))


def card_text(piece: Piece) -> str:
    """All that a piece does, in whole sentences."""
    match piece:
        case Figure():
            line = _("Stands where it is aimed {percent} of the time.")
            lines = [line.format(percent=percent(ACCURACY[piece.accuracy].hit))]
            if piece.attribute == CLEAR:
                lines.append(_("It takes its opponent's attribute."))
            if piece.second:
                line = _("A card can change its attribute to {attribute}.")
                lines.append(line.format(attribute=attribute_name(piece.second)))
        case Gate():
            bonuses = _("Bonuses: {bonuses}.").format(bonuses=bonuses_text(piece))
            lines = [effects_text(piece), bonuses]
        case Ability(time=time, only=only):
            lines = [time_text(time), condition_text(only) if only else "", effects_text(piece)]
        case Support():
            lines = [effects_text(piece)]
    return " ".join(filter(None, lines))


def brief(card: Playable) -> str:
    """The first number in a card's text, as a reminder. Some cards have none."""
    for effect in card.effects:
        match effect:
            case Boost(g) | Charge(g):
                return f"+{g} G"
            case Drain(g):
                return f"-{g} G"
            case Aim(chances):
                return percent(chances, "+")
            case Hinder(chances):
                return percent(-chances)
    return ""


def gist(piece: Piece) -> str:
    """What tells a piece from others of its sort, for a list."""
    match piece:
        case Figure():
            return f"{piece.g} G  {attributes_of(piece)}, {accuracy_name(piece.accuracy)}"
        case Gate():
            most = max(piece.bonuses)
            best = "/".join(attribute_name(a) for a in ATTRIBUTES if piece.bonus(a) == most)
            if min(piece.bonuses) == most:
                return _("Every attribute gains {g} G.").format(g=most)
            if piece.metal == "copper":
                return effects_text(piece)
            favours = (f"{e.figure.title()} +{e.g}" for e in piece.effects if isinstance(e, Favour))
            return ", ".join((f"{best} +{most}", *favours))
        case Ability(only=only):
            return " ".join((effects_text(piece), *([condition_text(only)] if only else [])))
        case Support():
            return f"{type_text(piece)}: {effects_text(piece)}"


def label(piece: Piece) -> str:
    return f"{piece.name.title()} ({type_text(piece)})"


def points_text(points: int) -> str:
    return ngettext("{points} point", "{points} points", points).format(points=points)


def in_full(piece: Piece) -> str:
    return f"{label(piece)}: {card_text(piece)}"


def priced(piece: Piece, rules: RuleSet) -> str:
    heading = f"{piece.name.title()} ({type_text(piece)}; {points_text(rules.price(piece))})"
    return f"{heading}: {card_text(piece)} {saying(piece)}".rstrip()


def folded(text: str) -> str:
    """With no capitals and no accents, for comparing what was typed."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def matching(pieces: Iterable[Piece], search: str) -> list[Piece]:
    """Those whose name, type or gist holds every word of a search."""
    words = re.findall(r"\w+", folded(search))
    texts = {piece: folded(f"{label(piece)} {gist(piece)}") for piece in pieces}
    return [piece for piece, text in texts.items() if all(word in text for word in words)]
