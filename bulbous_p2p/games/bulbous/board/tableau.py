"""What lies on the table after the events told so far.

The state runs ahead of the telling: by the time bets are shown, it has already cleared them away.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bulbous_p2p.engine.contract import Card, Event, SeatReplaced
from bulbous_p2p.games.bulbous import events
from bulbous_p2p.games.bulbous.pieces import CREATURES, Creature
from bulbous_p2p.games.bulbous.ruleset import Seating


@dataclass(slots=True)
class Trick:
    creature: Creature
    actions: dict[int, Event] = field(default_factory=dict)
    thrown: dict[int, tuple[Card, ...]] = field(default_factory=dict)
    shown: dict[int, tuple[Card, ...]] = field(default_factory=dict)
    added: dict[int, tuple[Card, ...]] = field(default_factory=dict)
    best: tuple[int, ...] = ()
    end: events.TrickEnded | None = None

    def hold_back(self, count: int) -> None:
        """Turn the last bets that were placed face down again, and name no winner yet."""
        in_turn = [seat for seat in self.actions if seat in self.shown]
        self.shown = {seat: self.shown[seat] for seat in in_turn[: len(in_turn) - count]}
        self.best = ()


@dataclass(slots=True)
class Tableau:
    colours: Seating = ()
    governor: int | None = None
    centre: list[Creature] = field(default_factory=list)
    bulbs: dict[Creature, tuple[int, ...]] = field(default_factory=dict)
    order: list[Creature] = field(default_factory=list)
    contested: list[Creature] = field(default_factory=list)
    trick: Trick | None = None
    """The latest, which stays in view until the next begins."""

    @property
    def gone(self) -> list[Creature]:
        return [creature for creature in self.bulbs if creature not in self.centre]

    def is_full(self, creature: Creature) -> bool:
        return len(self.bulbs.get(creature, ())) == creature.slots

    def active(self, seat: int) -> list[Creature]:
        return [creature for creature in self.centre if creature.colour in self.colours[seat]]


def tableau(log: Sequence[Event]) -> Tableau:
    table = Tableau()
    for event in log:
        match event:
            case events.Seated(colours, governor):
                table.colours, table.governor = colours, governor
            case events.Activated(_, names):
                _clear(table)
                for name in names:
                    table.centre.append(CREATURES[name])
                    table.bulbs[CREATURES[name]] = ()
            case events.RoundBegan(_, governor):
                _clear(table)
                table.governor = governor
            case events.Drew() if table.trick is None or table.trick.end:
                _clear(table)
            case events.OrderDeclared(_, names):
                table.order = [CREATURES[name] for name in names]
            case events.TrickBegan(_, name):
                table.trick = Trick(CREATURES[name])
            case _ if table.trick:
                _follow(table, table.trick, event)
    return table


def _clear(table: Tableau) -> None:
    table.centre = [creature for creature in table.centre if not table.is_full(creature)]
    table.trick, table.order, table.contested = None, [], []


def _follow(table: Tableau, trick: Trick, event: Event) -> None:
    match event:
        case events.BetPlaced(seat) | events.Passed(seat):
            trick.actions[seat] = event
        case SeatReplaced(seat) if seat not in trick.shown and not trick.end:
            if isinstance(trick.actions.get(seat), events.BetPlaced):
                del trick.actions[seat]
        case events.Swapped(seat, cards):
            trick.actions[seat], trick.thrown[seat] = event, cards
        case events.Discarded(seat, cards):
            trick.thrown[seat] = cards
        case events.BetsRevealed(bets, best):
            trick.shown, trick.best = dict(bets), best
        case events.TieBreaksRevealed(added):
            trick.added = dict(added)
        case events.TrickEnded(_, winner, placed):
            trick.end, trick.best = event, () if winner is None else (winner,)
            table.contested.append(trick.creature)
            if placed:
                table.bulbs[trick.creature] += trick.best
