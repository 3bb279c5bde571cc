"""Moves of Bulbous as people type them. English always works, and so does the current language."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile

from bulbous_p2p.engine.contract import Card, Move, View
from bulbous_p2p.games.bulbous import moves
from bulbous_p2p.games.bulbous.pieces import (
    COLOUR,
    COLOURS,
    CREATURES,
    JOKER,
    JOKERS,
    PLAYABLE,
    SIZES,
    SYMBOL,
    Creature,
)
from bulbous_p2p.games.bulbous.state import Bulbous
from bulbous_p2p.games.bulbous.text.names import (
    colour_name,
    creature_list,
    creature_name,
    size_name,
)
from bulbous_p2p.games.bulbous.text.position import choices, task
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.wording.game_text import NotUnderstood

_ENGLISH = {
    "bet": "bet",
    "swap": "swap",
    "pass": "pass",
    "discard": "discard",
    "add": "tiebreak",
    "tiebreak": "tiebreak",
    "no": "decline",
    "none": "decline",
    "decline": "decline",
    "activate": "activate",
    "target": "target",
    "pick": "target",
}
_ENGLISH_SIZES = ("juvenile", "adult", "bailiff", "leader")
_CARD_MOVES = {
    "bet": moves.bet,
    "swap": moves.swap,
    "discard": moves.discard,
    "tiebreak": moves.tiebreak,
}


def _verbs() -> dict[str, str]:
    return {
        "bet": pgettext("typed move", "bet"),
        "swap": pgettext("typed move", "swap"),
        "pass": pgettext("typed move", "pass"),
        "discard": pgettext("typed move", "discard"),
        "tiebreak": pgettext("typed move", "add"),
        "decline": pgettext("typed move", "no"),
        "activate": pgettext("typed move", "activate"),
        "target": pgettext("typed move", "pick"),
    }


def spell(move: Move) -> str:
    if move.verb == "tiebreak" and not move.spent:
        return _verbs()["decline"]
    if move.verb in ("activate", "target"):
        return " ".join((_verbs()[move.verb], creature_list(moves.pieces_of(move))))
    return " ".join((_verbs()[move.verb], *move.spent))


def parse(text: str, view: View[Bulbous]) -> Move:
    phase, plain = view.state.phase, _fold(text)
    first = "".join(takewhile(str.isalpha, plain))
    rest = plain.removeprefix(first)
    verb = _verb(first)
    # A lone b is the colour blue wherever it cannot start a bet, and so is the b of b7.
    if first == "b" and (phase not in ("action", "tiebreak") or re.match(r"\S", rest)):
        verb = None
    if verb is None:
        if phase == "action":
            raise NotUnderstood(_("Start with bet, swap or pass. For example: bet R7 Rx2"))
        if not plain:
            raise NotUnderstood(task(view))
        verb, rest = phase, plain
    if phase == "tiebreak":
        verb = {"bet": "tiebreak", "pass": "decline"}.get(verb, verb)
    match verb:
        case "pass" | "decline" if rest.strip():
            raise _unknown(rest)
        case "pass":
            return moves.PASS
        case "decline":
            return moves.tiebreak()
        case "activate":
            return moves.activate(*_creatures(rest, view))
        case "target":
            return moves.target(*_creatures(rest, view))
        case _ if verb in _CARD_MOVES:
            cards = tuple(_cards(rest, view, betting=verb in ("bet", "tiebreak")))
            if not cards:
                raise NotUnderstood(_("Name the cards too. They look like R7, Gx2 or JT."))
            return _CARD_MOVES[verb](*cards)
    raise _unknown(plain)


def _fold(text: str) -> str:
    """Lower case with no accents or punctuation, and one way to write the Double."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    plain = re.sub(r"[x×*х]2|2[x×]\b", "x2", plain)
    return re.sub(r"[\W_]+", " ", plain).strip()


def _verb(word: str) -> str | None:
    """The verb that a word is, or else the first that it begins."""
    known = [*_ENGLISH.items(), *((_fold(local), verb) for verb, local in _verbs().items())]
    exact = (verb for spelling, verb in known if spelling == word)
    begun = (verb for spelling, verb in known if word and spelling.startswith(word))
    return next(exact, None) or next(begun, None)


def _unknown(text: str) -> NotUnderstood:
    line = _('"{text}" is not understood. Cards look like R7, Gx2 or JT, and creatures like red 2.')
    return NotUnderstood(line.format(text=text.strip()[:24]))


def _colour_words() -> dict[str, str]:
    return {
        word: colour
        for colour in COLOURS
        for word in (_fold(colour_name(colour)), colour, colour[0])
    }


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


def _scan(pattern: str, text: str) -> Iterator[re.Match[str]]:
    reader, place = re.compile(rf" ?(?:{pattern})"), 0
    while place < len(text):
        if not (found := reader.match(text, place)):
            raise _unknown(text[text.rfind(" ", 0, place + 1) + 1 :].split()[0])
        yield found
        place = found.end()


def _cards(text: str, view: View[Bulbous], betting: bool) -> Iterator[Card]:
    """While betting, a card with no colour has the creature's. Otherwise the hand decides."""
    colours, target = _colour_words(), view.state.target
    colour = target.colour if betting and target else None
    everything = _any_of(("all", _fold(pgettext("typed move", "all"))))
    double = _any_of(("x2", "double", _fold(_("Double"))))
    joker = _any_of(("j", "joker", _fold(_("Joker"))))
    pattern = (
        rf"(?P<all>{everything})\b|(?P<named>j[ct])|(?P<joker>{joker})\b|"
        rf"(?:(?P<colour>{_any_of(colours)}) ?)?(?P<face>[3-9](?!\d)|{double})"
    )
    for found in _scan(pattern, text):
        if found["all"]:
            yield from (card for card in view.hand if not colour or card in PLAYABLE[colour])
        elif found["named"]:
            yield found["named"].upper()
        elif found["joker"]:
            yield JOKER[SYMBOL[colour]] if colour else _held(found[0], JOKERS, view)
        else:
            face = found["face"] if found["face"].isdigit() else "x2"
            meant = colours.get(found["colour"], colour)
            like = [c for c in COLOUR if c[1:] == face and meant in (None, COLOUR[c])]
            yield like[0] if meant else _held(found[0], like, view)


def _held(word: str, like: Iterable[Card], view: View[Bulbous]) -> Card:
    held = sorted(set(like) & set(view.hand))
    if len(held) == 1:
        return held[0]
    line = _('Which card is "{text}"? Type one of: {cards}')
    raise NotUnderstood(line.format(text=word.strip(), cards=" ".join(held or view.hand)))


def _creatures(text: str, view: View[Bulbous]) -> list[str]:
    colours, offered = _colour_words(), choices(view)
    sizes = {
        word: slots
        for slots in SIZES
        for word in (str(slots), _ENGLISH_SIZES[slots - 1], _fold(size_name(slots)))
    }
    whole = {_fold(creature_name(name)): name for name in CREATURES}
    pattern = (
        rf"(?P<whole>{_any_of(whole)})\b|(?P<number>[0-9]{{1,2}})\b|"
        rf"(?P<colour>{_any_of(colours)})(?: ?(?P<size>{_any_of(sizes)}))?\b|"
        rf"(?P<size_alone>{_any_of(sizes)})\b"
    )
    names = []
    for found in _scan(pattern, text):
        colour, slots = colours.get(found["colour"]), sizes.get(found["size_alone"])
        if found["whole"]:
            names.append(whole[found["whole"]])
        elif found["size"]:
            names.append(f"{colour}-{sizes[found['size']]}")
        elif not offered:
            raise NotUnderstood(task(view))
        elif found["number"]:
            names.append(_numbered(int(found["number"]), offered).name)
        else:
            like = [it for it in offered.values() if it.colour == colour or it.slots == slots]
            if len(like) != 1:
                line = _('Which creature is "{text}"? Type one of: {creatures}')
                listed = creature_list(like or offered.values())
                raise NotUnderstood(line.format(text=found[0].strip(), creatures=listed))
            names.append(like[0].name)
    return names


def _numbered(number: int, offered: Mapping[int, Creature]) -> Creature:
    if number not in offered:
        line = _("There is no {number} in the list. Type one of: {numbers}")
        raise NotUnderstood(line.format(number=number, numbers=", ".join(map(str, offered))))
    return offered[number]
