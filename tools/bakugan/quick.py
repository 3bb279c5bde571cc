"""A game for two with `steady` in both seats, some fifty times as fast as the real rules play it.

It keeps no log, seals nothing and checks nothing. A test gives it and the real rules the same luck,
and requires the same result, so a change to either the rules or `steady` shows there.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from bulbous_p2p.games.bakugan import effects as fx
from bulbous_p2p.games.bakugan.effects import Either, Knack, Rule, Situation
from bulbous_p2p.games.bakugan.pieces import (
    ACCURACY,
    ATTRIBUTES,
    CHANCES,
    CLEAR,
    TIMES,
    Ability,
    Figure,
    Gate,
    Piece,
    Playable,
)

Luck = Callable[[], float]
"""Such as `Random.random`."""

_BITS = {rule: 1 << number for number, rule in enumerate(Rule)}
_LOWEST, _HIGHEST, _DOUBLE, _SWAP, _NO_BONUS, _NO_ABILITIES, _NO_SUPPORTS = _BITS.values()


@dataclass(slots=True, eq=False)
class _Card:
    """A gate, an ability or a support, with its effects added up."""

    time: str
    only: str
    """A situation, or empty."""
    needs: tuple[str, ...]
    """The attributes that it can be played with."""
    is_support: bool
    rules: int
    g: int
    aim: int
    hinder: int
    charge: int
    knacks: frozenset[str]
    becomes: str
    shifts: bool
    bonuses: dict[str, int]
    favours: dict[str, int]


@cache
def _card(piece: Gate | Playable) -> _Card:
    def total(kind: Any, field: str) -> int:
        return sum(getattr(it, field) for it in piece.effects if isinstance(it, kind))

    only, trap = getattr(piece, "only", None), getattr(piece, "attribute", None)
    return _Card(
        time=getattr(piece, "time", "battle"),
        only=only.value if isinstance(only, Situation) else "",
        needs=(only.one, only.other) if isinstance(only, Either) else (trap,) if trap else (),
        is_support=not isinstance(piece, Gate | Ability),
        rules=sum(_BITS[it] for it in piece.effects if isinstance(it, Rule)),
        g=total(fx.Boost | fx.Drain, "g"),
        aim=total(fx.Aim, "chances"),
        hinder=total(fx.Hinder, "chances"),
        charge=total(fx.Charge, "g"),
        knacks=frozenset(it.value for it in piece.effects if isinstance(it, Knack)),
        becomes="".join(it.attribute for it in piece.effects if isinstance(it, fx.Become)),
        shifts=fx.Shift() in piece.effects,
        bonuses=dict(zip(ATTRIBUTES, getattr(piece, "bonuses", ()), strict=False)),
        favours={it.figure: it.g for it in piece.effects if isinstance(it, fx.Favour)},
    )


class Kit:
    """Sorted once, for many games. Of equal figures or cards, the earlier is used first."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.figures = sorted((it for it in pieces if isinstance(it, Figure)), key=lambda f: -f.g)
        self.gates = [_card(it) for it in pieces if isinstance(it, Gate)]
        cards = [_card(it) for it in pieces if isinstance(it, Playable)]
        self.cards = [[it for it in cards if it.time == time] for time in TIMES]


class _Side:
    """`unused` and `used` are sets of figures, as bits. The strongest figure is bit 0."""

    def __init__(self, kit: Kit) -> None:
        self.figures, self.gates = kit.figures, kit.gates.copy()
        before, during, after = kit.cards
        self.before, self.during, self.after = before.copy(), during.copy(), after.copy()
        self._in_order, self.used_supports = during, list[_Card]()
        self.unused = (1 << len(kit.figures)) - 1
        self.used = self.won = self.aim = self.retries = self.charge = 0

    def take_back(self) -> None:
        self.unused, self.used = self.unused | self.used, 0
        if self.used_supports:
            self.during = sorted(self.during + self.used_supports, key=self._in_order.index)
            self.used_supports = []

    def prepare(self, cards: list[_Card], rival: "_Side", situations: tuple[str, ...]) -> bool:
        """Play all of these cards that can be played. Returns whether one gives an extra turn."""
        extra = False
        for card in [it for it in cards if not it.only or it.only in situations]:
            cards.remove(card)
            self.aim += card.aim
            rival.aim -= card.hinder
            self.charge += card.charge
            self.retries += "retry" in card.knacks
            extra |= "extra-turn" in card.knacks
            if "recall" in card.knacks:
                self.take_back()
        return extra


def play(kits: tuple[Kit, Kit], turn: int, luck: Luck) -> int:
    """The winning seat. Seat `turn` starts. No game of `steady` comes near the last turn."""
    sides, goal = (_Side(kits[0]), _Side(kits[1])), len(kits[0].figures)
    gates: dict[int, _Card] = {}
    stands: dict[int, tuple[int, int]] = {}  # by place, as (seat, figure)
    while True:
        if not gates:
            for seat, side in enumerate(sides):
                count = len(side.gates)
                gates[seat] = side.gates.pop(int(luck() * count) if count > 1 else 0)
        own, rival = sides[turn], sides[1 - turn]
        if not own.unused:
            own.take_back()
        if own.before:
            own.prepare(own.before, rival, ("behind",) if own.won < rival.won else ())
        number = (own.unused & -own.unused).bit_length() - 1
        own.unused ^= 1 << number
        figure, target, best = own.figures[number], 0, -10_000
        for at in gates:
            met, appeal = stands.get(at), 0
            if met:  # a gate where the seat stands is its last resort
                appeal = figure.g - sides[met[0]].figures[met[1]].g - 5000 * (met[0] == turn)
            if appeal > best:
                target, best = at, appeal
        place, extra = _landing(own, figure, target, len(gates) > 1, luck), False
        if place is None:
            own.used |= 1 << number
        else:
            met = stands.get(place)
            if met and met[0] == turn and len(gates) > 1 and stands.get(1 - place, (2,))[0] != turn:
                place = 1 - place
                met = stands.get(place)
            if not met:
                stands[place] = turn, number
            else:
                gate, fought = gates.pop(place), met[0] != turn
                del stands[place]
                figures = figure, sides[met[0]].figures[met[1]]
                wins = not fought or _battle((own, rival), figures, gate, place != turn, luck)
                own.used |= 1 << number
                sides[met[0]].used |= 1 << met[1]
                taker = own if wins else rival
                taker.won += 1
                if taker.won == goal:
                    return turn if wins else 1 - turn
                if fought and own.after:
                    extra = own.prepare(own.after, rival, ("thrower", "" if wins else "lost"))
                if fought and rival.after:
                    rival.prepare(rival.after, own, ("lost",) if wins else ())
        turn = turn if extra else 1 - turn


def _landing(side: _Side, figure: Figure, target: int, can_stray: bool, luck: Luck) -> int | None:
    hit, stray = ACCURACY[figure.accuracy]
    if side.aim:
        hit, side.aim = max(hit + side.aim, 1), 0
    while True:
        roll = luck() * CHANCES
        if roll < hit:
            return target
        if can_stray and roll < hit + stray:
            return 1 - target
        if not side.retries:
            return None
        side.retries -= 1


def _battle(
    sides: tuple[_Side, _Side], figures: tuple[Figure, Figure], gate: _Card, owner: int, luck: Luck
) -> bool:
    """Whether the thrower wins, who is side 0 here. Whoever is losing plays the best card."""
    one, other = figures[0].attribute, figures[1].attribute
    if one == CLEAR:
        one = ATTRIBUTES[int(luck() * 6)] if other == CLEAR else other
    attributes, rules, supported = [one, one if other == CLEAR else other], gate.rules, [0, 0]
    printed, added = figures[0].g - figures[1].g, sides[0].charge - sides[1].charge
    sides[0].charge = sides[1].charge = 0
    if gate.favours:
        added += gate.favours.get(figures[0].name, 0) - gate.favours.get(figures[1].name, 0)
    bonuses = gate.bonuses
    lead = _lead(rules, printed, bonuses[attributes[0]] - bonuses[attributes[1]], added)
    while True:
        loser, sign = (1, -1) if lead > 0 else (0, 1)
        figure, present, best = figures[loser], attributes[loser], None
        for card in sides[loser].during:
            if card.is_support:
                if supported[loser] or rules & _NO_SUPPORTS:
                    continue
            elif rules & _NO_ABILITIES or (card.only and not _holds(card, loser, owner, figure)):
                continue
            if card.needs and present not in card.needs:
                continue
            changed = rules & ~_LOWEST if card.rules & _HIGHEST else rules | card.rules
            becomes = card.becomes or present
            if card.shifts and figure.second:
                becomes = figure.attribute if present == figure.second else figure.second
            bonus = sign * (bonuses[becomes] - bonuses[attributes[1 - loser]])
            after = _lead(changed, printed, bonus, added + sign * card.g)
            if sign * after > sign * lead:
                lead, best = after, (card, changed, becomes)
        if best is None:
            return lead > 0
        card, rules, attributes[loser] = best
        added += sign * card.g
        sides[loser].during.remove(card)
        if card.is_support:
            supported[loser] = 1
            sides[loser].used_supports.append(card)


def _holds(card: _Card, side: int, owner: int, figure: Figure) -> bool:
    if card.only == "two-attributes":
        return figure.second is not None
    return side == (owner if card.only == "own-gate" else card.only == "defender")


def _lead(rules: int, printed: int, bonus: int, added: int) -> int:
    """The thrower's, from the differences between the two sides. No card drains a side to 0."""
    if not rules:
        return printed + bonus + added
    times = 0 if rules & _NO_BONUS else 2 if rules & _DOUBLE else 1
    lead = (-printed if rules & _SWAP else printed) + times * bonus + added
    return -lead if rules & _LOWEST else lead


def share(kit: Kit, rivals: Sequence[Kit], games: int, luck: Luck) -> float:
    """Of the games won, with the rivals, the seats and the first turn all taken in turn."""
    wins = 0
    for number in range(games):
        rival, seat = rivals[number // 4 % len(rivals)], number & 1
        wins += play((rival, kit) if seat else (kit, rival), number >> 1 & 1, luck) == seat
    return wins / games
