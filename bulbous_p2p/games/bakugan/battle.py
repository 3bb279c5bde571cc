"""One battle as a value: who fights, what has been played, and how it adds up."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

from bulbous_p2p.games.bakugan.effects import Become, Boost, Charge, Drain, Favour, Rule, Shift
from bulbous_p2p.games.bakugan.pieces import Ability, Figure, Gate, Playable, Support

Part = Literal["figure", "gate", "favour", "ability", "support"]
_PARTS: tuple[Part, ...] = ("figure", "gate", "favour", "ability", "support")


@dataclass(frozen=True, slots=True)
class Line:
    """One line of a sum, and the piece that it comes from."""

    part: Part
    piece: str
    g: int


@dataclass(frozen=True, slots=True)
class Sum:
    seat: int
    figure: str
    attribute: str
    lines: tuple[Line, ...]
    total: int


@dataclass(frozen=True, slots=True)
class Fighter:
    """`attribute` is the present one. `charges` were played for this battle before it began."""

    seat: int
    figure: Figure
    attribute: str
    charges: tuple[Ability, ...] = ()


@dataclass(frozen=True)
class Battle:
    """`place` is the seat whose gate it is. The `gate` is None until it is turned over."""

    place: int
    defender: Fighter
    thrower: Fighter
    gate: Gate | None = None
    played: tuple[tuple[int, Playable], ...] = ()

    def fighter(self, seat: int) -> Fighter:
        return self.defender if seat == self.defender.seat else self.thrower

    def opponent(self, seat: int) -> Fighter:
        return self.thrower if seat == self.defender.seat else self.defender

    def supported(self, seat: int) -> bool:
        return any(by == seat and isinstance(card, Support) for by, card in self.played)

    def with_attribute(self, seat: int, attribute: str) -> Self:
        fighter = replace(self.fighter(seat), attribute=attribute)
        if seat == self.defender.seat:
            return replace(self, defender=fighter)
        return replace(self, thrower=fighter)

    def after(self, seat: int, card: Playable) -> Self:
        """The battle once this seat has played this card."""
        battle = replace(self, played=(*self.played, (seat, card)))
        for effect in card.effects:
            match effect, battle.fighter(seat):
                case Become(attribute), _:
                    battle = battle.with_attribute(seat, attribute)
                case Shift(), Fighter(figure=Figure(attribute=first, second=str(second))) as own:
                    other = first if own.attribute == second else second
                    battle = battle.with_attribute(seat, other)
        return battle

    @cached_property
    def rules(self) -> frozenset[Rule]:
        """The changes in force. Where two conflict a prohibition wins, and then the later card."""
        rules: set[Rule] = set()
        for card in (self.gate, *(card for _, card in self.played)):
            for effect in card.effects if card else ():
                if effect is Rule.HIGHEST_WINS:
                    rules.discard(Rule.LOWEST_WINS)
                elif isinstance(effect, Rule):
                    rules.add(effect)
        if Rule.NO_BONUS in rules:
            rules.discard(Rule.DOUBLE_BONUS)
        return frozenset(rules)

    @cached_property
    def sums(self) -> tuple[Sum, Sum]:
        """The thrower's, then the defender's."""
        return self._sum(self.thrower), self._sum(self.defender)

    def lead(self, seat: int) -> int:
        """By how much G a seat is winning. At 0 the defender wins."""
        thrower, defender = self.sums
        lead = (thrower.total - defender.total) * (1 if seat == thrower.seat else -1)
        return -lead if Rule.LOWEST_WINS in self.rules else lead

    @property
    def winner(self) -> int:
        """Who wins if nothing more is played."""
        return self.thrower.seat if self.lead(self.thrower.seat) > 0 else self.defender.seat

    def _sum(self, own: Fighter) -> Sum:
        printed = (self.opponent(own.seat) if Rule.SWAP_POWER in self.rules else own).figure
        lines = [Line("figure", printed.name, printed.g)]
        if gate := self.gate:
            times = (Rule.NO_BONUS not in self.rules) + (Rule.DOUBLE_BONUS in self.rules)
            lines.append(Line("gate", gate.name, times * gate.bonus(own.attribute)))
            for effect in gate.effects:
                if isinstance(effect, Favour) and effect.figure == own.figure.name:
                    lines.append(Line("favour", gate.name, effect.g))
        for seat, card in (*((own.seat, card) for card in own.charges), *self.played):
            part: Part = "ability" if isinstance(card, Ability) else "support"
            for effect in card.effects:
                match effect:
                    case Boost(g) | Charge(g) if seat == own.seat:
                        lines.append(Line(part, card.name, g))
                    case Become() if seat == own.seat:
                        lines.append(Line(part, card.name, 0))
                    case Drain(g) if seat != own.seat:
                        lines.append(Line(part, card.name, -min(g, sum(x.g for x in lines))))
        lines.sort(key=lambda line: _PARTS.index(line.part))
        return Sum(own.seat, own.figure.name, own.attribute, tuple(lines), sum(x.g for x in lines))
