"""Moves of Bakugan as people type them. English always works, and so does the current language."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from bulbous_p2p.engine.contract import Illegal, Move, View
from bulbous_p2p.games.bakugan import kits, moves
from bulbous_p2p.games.bakugan.catalogue import FIGURES, PIECES
from bulbous_p2p.games.bakugan.pieces import ATTRIBUTES, CLEAR, KINDS, Figure, Gate, Piece
from bulbous_p2p.games.bakugan.ruleset import RuleSet
from bulbous_p2p.games.bakugan.state import Bakugan
from bulbous_p2p.games.bakugan.text.cards import folded, matching, priced
from bulbous_p2p.games.bakugan.text.names import attribute_name, kind_name
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.wording.game_text import NotUnderstood, explain

T = TypeVar("T")

_FILLERS = ("kit", "place", "throw", "move", "attribute", "play", "gate", "at", "to", "on")


def _verbs() -> dict[str, str]:
    return {
        "kit": pgettext("typed move", "kit"),
        "place": pgettext("typed move", "place"),
        "throw": pgettext("typed move", "throw"),
        "move": pgettext("typed move", "move"),
        "attribute": pgettext("typed move", "attribute"),
        "play": pgettext("typed move", "play"),
        "pass": pgettext("typed move", "pass"),
    }


def spell(move: Move, view: View[Bakugan]) -> str:
    words: Iterable[str] = ()
    match move.verb, move.words:
        case "kit", _:
            ready = [name for name, kit in kits.ready(view.state.rules).items() if kit == move]
            words = ready or [piece.name for piece in kits.pieces_of(move)]
        case "move", (place,):
            words = [str(int(place) + 1)]
        case "attribute", (attribute,):
            words = [attribute_name(attribute)]
        case _, (slot, *rest):
            piece = moves.kit_in(view)[int(slot)]
            name = piece.name if moves.slot_of(view, piece) == int(slot) else str(int(slot) + 1)
            words = [name, str(int(rest[0]) + 1)] if rest else [name]
    return " ".join((_verbs()[move.verb], *words))


def parse(text: str, view: View[Bakugan]) -> Move:
    """The verb may be left out, because the piece and the moment tell it."""
    fillers = {*_FILLERS, *(folded(word) for verb, word in _verbs().items() if verb != "pass")}
    words = [word for word in _words(text) if word not in fillers]
    phase = view.state.phase
    if not words:
        raise NotUnderstood(_("Type one of the choices, by its name or its number."))
    if len(words) == 1 and words[0] in ("p", "pass", "no", folded(_verbs()["pass"])):
        return moves.PASS
    if phase == "kit":
        return _kit(words, view.state.rules)
    words = [word for word in words if word not in "+-"] or words
    if phase == "attribute":
        numbered = {str(number): name for number, name in enumerate(ATTRIBUTES, start=1)}
        return moves.choose(_pick(" ".join(words), {**_attribute_words(ATTRIBUTES), **numbered}))
    if phase == "move":
        return moves.move_to(_place(words, view))
    kit = moves.kit_in(view)
    slots = {piece.name: moves.slot_of(view, piece) for piece in kit.values()}
    slot = _pick(words[0], {**slots, **{str(slot + 1): slot for slot in kit}})
    piece = kit[slot]
    if isinstance(piece, Figure):
        return moves.throw(slot, piece, _place(words[1:], view) if phase == "throw" else 0)
    if words[1:]:
        raise NotUnderstood(_("Name one card at a time."))
    return moves.place(slot) if isinstance(piece, Gate) else moves.play(slot)


def look_up(text: str, rules: RuleSet) -> list[str]:
    """The answer to `show` and a piece, a ready kit, an attribute, a kind or a search."""
    verb, *words = _words(text) or [""]
    if verb not in ("show", folded(pgettext("typed move", "show"))):
        return []
    asked = " ".join(words)
    try:
        pieces = _pick(asked, _topics(rules))
    except NotUnderstood:
        pieces = matching(PIECES.values(), asked) if asked else []
    how = _("To read about pieces: show pyra, show scorvan, show fire, show gates")
    return [priced(piece, rules) for piece in pieces] or [how]


def _topics(rules: RuleSet) -> dict[str, list[Piece]]:
    topics = {name: [piece] for name, piece in PIECES.items()}
    topics |= {name: kits.pieces_of(kit) for name, kit in kits.ready(rules).items()}
    for kind in KINDS:
        alike = [piece for piece in PIECES.values() if piece.kind == kind]
        topics[kind] = topics[folded(kind_name(kind))] = alike
    for word, attribute in _attribute_words((*ATTRIBUTES, CLEAR)).items():
        topics[word] = [f for f in FIGURES.values() if attribute in (f.attribute, f.second)]
    return topics


def _words(text: str) -> list[str]:
    return re.findall(r"[-+]|[0-9]+|[^\W\d_]+", re.sub("[‐-—−]", "-", folded(text)))


def _attribute_words(attributes: Iterable[str]) -> dict[str, str]:
    return {word: a for a in attributes for word in (a, folded(attribute_name(a)))}


def _pick(word: str, choices: Mapping[str, T]) -> T:
    """The choice that a word is, or the only one that it begins."""
    if word in choices:
        return choices[word]
    names = [name for name in choices if not name.isdecimal()]
    begun = [name for name in names if name.startswith(word)]
    if begun and all(choices[name] == choices[begun[0]] for name in begun):
        return choices[begun[0]]
    line = _('Which is "{text}"? Type one of: {choices}')
    raise NotUnderstood(line.format(text=word[:24], choices=", ".join(begun or names)))


def _place(words: Sequence[str], view: View[Bakugan]) -> int:
    places = {str(place + 1): place for place in view.state.field}
    if not words and len(places) == 1:
        return min(view.state.field)
    if len(words) != 1 or words[0] not in places:
        raise NotUnderstood(
            _("Give the gate's number too: {numbers}").format(numbers=", ".join(places))
        )
    return places[words[0]]


def _kit(words: Sequence[str], rules: RuleSet) -> Move:
    ready = kits.ready(rules)
    ready = ready | {str(number): kit for number, kit in enumerate(ready.values(), start=1)}
    pieces: list[Piece] = []
    if len(words) == 1 or words[0] in ready:
        pieces, words = kits.pieces_of(_pick(words[0], ready)), words[1:]
    for sign, word in zip(["+", *words], words, strict=False):
        if word in "+-":
            continue
        try:
            piece = kits.named(word)
        except Illegal as refusal:
            raise NotUnderstood(explain(refusal)) from None
        if sign != "-":
            pieces.append(piece)
        elif piece in pieces:
            pieces.remove(piece)
        else:
            raise NotUnderstood(_("{name} is not in the kit.").format(name=word.title()))
    return kits.kit_of(pieces)
