"""Loads the pieces, which all revisions share, and checks them against the rules."""

import json
import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from hashlib import sha256
from importlib.resources import files
from types import UnionType
from typing import Any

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
    Lasting,
    Rule,
    Shift,
    Situation,
)
from bulbous_p2p.games.bakugan.pieces import (
    ACCURACY,
    ATTRIBUTES,
    CLEAR,
    COLOURS,
    KINDS,
    METALS,
    TIMES,
    Ability,
    Figure,
    Gate,
    Piece,
    Support,
)

_AMOUNTS: dict[str, Callable[[int], Effect]] = {
    "aim": Aim,
    "hinder": Hinder,
    "charge": Charge,
    "boost": Boost,
    "drain": Drain,
}
_PLAIN: dict[str, Effect] = {"shift": Shift(), **{word.value: word for word in (*Knack, *Rule)}}


def load(data: Mapping[str, Any]) -> dict[str, Piece]:
    """The pieces by name. Raises `ValueError`, naming the piece at fault."""
    _require(data.get("format") == 1, "the catalogue's format is not 1")
    pieces: dict[str, Piece] = {}
    readers: list[Callable[[str, dict[str, Any]], Piece]] = [_figure, _gate, _ability, _support]
    for kind, read in zip(KINDS, readers, strict=True):
        for name, fields in data[kind].items():
            try:
                _require(re.fullmatch("[a-z]{3,10}", name), "a name is 3 to 10 small letters")
                _require(name not in pieces, "the name is taken")
                rest = dict(fields)
                _require(_is_amount(rest.pop("points", None)), "points are a whole number")
                pieces[name] = read(name, rest)
            except (KeyError, TypeError, ValueError) as fault:
                raise ValueError(f"{name}: {fault}") from None
    _check_as_a_whole(pieces)
    return pieces


def read_data(name: str) -> dict[str, Any]:
    """One of the TOML files that lie beside this module."""
    return tomllib.loads(files(__package__).joinpath(name).read_text(encoding="utf-8"))


def digest(data: Mapping[str, Any]) -> str:
    """A hash of the data alone, so that comments, order and line endings do not count."""
    canonical = json.dumps(data, sort_keys=True, separators=(",", ":"))
    return sha256(b"bulbous/bakugan/catalogue/1\n" + canonical.encode("ascii")).hexdigest()


def _require(holds: object, rule: str) -> None:
    if not holds:
        raise ValueError(rule)


def _is_amount(value: object) -> bool:
    return type(value) is int and value >= 0


def _figure(name: str, fields: dict[str, Any]) -> Figure:
    figure = Figure(name, **fields)
    _require(figure.attribute in (*ATTRIBUTES, CLEAR), "unknown attribute")
    _require(figure.accuracy in ACCURACY, "unknown accuracy")
    _require(_is_amount(figure.g), "G-Power is a whole number")
    if figure.second is not None:
        pair = {figure.attribute, figure.second}
        _require(len(pair.intersection(ATTRIBUTES)) == 2, "two attributes must be two of the six")
    return figure


def _gate(name: str, fields: dict[str, Any]) -> Gate:
    texts, bonuses = fields.pop("effects", ()), tuple(fields.pop("bonuses"))
    _require(fields["metal"] in METALS, "unknown metal")
    _require(len(bonuses) == 6 and all(map(_is_amount, bonuses)), "a gate has six bonuses")
    _require(bool(texts) != (fields["metal"] == "silver"), "silver gates alone have no text")
    effects = _effects(texts, Favour if fields["metal"] == "gold" else Rule)
    return Gate(name, bonuses=bonuses, effects=effects, **fields)


def _ability(name: str, fields: dict[str, Any]) -> Ability:
    time = fields["time"]
    _require(fields["colour"] in COLOURS and time in TIMES, "unknown colour or time")
    allowed = Boost | Drain | Shift | Rule if time == "battle" else Lasting
    effects = _effects(fields.pop("effects"), allowed)
    only = _condition(fields.pop("only")) if "only" in fields else None
    _require(effects, "an ability does something")
    _require(time != "throw" or only in (None, Situation.BEHIND), "no battle has begun by then")
    _require(time == "after" or only != Situation.LOST, "no battle is lost by then")
    _require(Shift() not in effects or only == Situation.TWO_ATTRIBUTES, "shift needs two")
    _require(Knack.EXTRA_TURN not in effects or only == Situation.THROWER, "whose turn is extra?")
    return Ability(name, effects=effects, only=only, **fields)


def _support(name: str, fields: dict[str, Any]) -> Support:
    trap = "attribute" in fields
    effects = _effects(fields.pop("effects"), Boost | Become if trap else Boost)
    _require(not trap or fields["attribute"] in ATTRIBUTES, "unknown attribute")
    _require(len(effects) == 1, "a support does one thing")
    return Support(name, effects=effects, **fields)


def _effects(texts: Iterable[str], allowed: type | UnionType) -> tuple[Effect, ...]:
    effects = tuple(map(_effect, texts))
    _require(all(isinstance(e, allowed) for e in effects), "the effect is not for such a piece")
    return effects


def _effect(text: str) -> Effect:
    match str(text).split():
        case [word] if word in _PLAIN:
            return _PLAIN[word]
        case [word, amount] if word in _AMOUNTS and amount.isdecimal():
            return _AMOUNTS[word](int(amount))
        case ["become", attribute] if attribute in ATTRIBUTES:
            return Become(attribute)
        case ["favour", figure, amount] if amount.isdecimal():
            return Favour(figure, int(amount))
    raise ValueError(f"unknown effect {text!r}")


def _condition(text: str) -> Condition:
    match str(text).split():
        case ["either", one, other] if one in ATTRIBUTES and other in ATTRIBUTES:
            return Either(one, other)
    return Situation(text)


def _check_as_a_whole(pieces: Mapping[str, Piece]) -> None:
    figures = {name: piece for name, piece in pieces.items() if isinstance(piece, Figure)}
    for attribute in (*ATTRIBUTES, CLEAR):
        for accuracy in ACCURACY:
            declared = (attribute, accuracy)
            powers = {f.g for f in figures.values() if (f.attribute, f.accuracy) == declared}
            _require(len(powers) >= 3, f"a {accuracy} {attribute} throw would give G-Power away")
    for gate in pieces.values():
        for effect in gate.effects if isinstance(gate, Gate) else ():
            if isinstance(effect, Favour):
                _require(effect.figure in figures, f"{gate.name}: it favours no known figure")


DATA = read_data("catalogue.toml")
PIECES = load(DATA)
DIGEST = digest(DATA)

FIGURES = {name: piece for name, piece in PIECES.items() if isinstance(piece, Figure)}
GATES = {name: piece for name, piece in PIECES.items() if isinstance(piece, Gate)}
ABILITIES = {name: piece for name, piece in PIECES.items() if isinstance(piece, Ability)}
SUPPORTS = {name: piece for name, piece in PIECES.items() if isinstance(piece, Support)}
