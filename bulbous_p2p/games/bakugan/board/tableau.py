"""What lies on the field after the events told so far.

The state runs ahead of the telling: by the time a battle is shown, it may have been cleared away.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bulbous_p2p.engine.contract import Event, SeatReplaced
from bulbous_p2p.games.bakugan import events
from bulbous_p2p.games.bakugan.battle import Battle, Fighter, Sum
from bulbous_p2p.games.bakugan.catalogue import FIGURES, GATES, PIECES
from bulbous_p2p.games.bakugan.pieces import Figure, Piece, Playable


@dataclass(slots=True)
class Tableau:
    turn: int | None = None
    held: dict[int, int] = field(default_factory=dict)
    gates: dict[int, list[tuple[int, Figure]]] = field(default_factory=dict)
    """By place, who stands there: for a moment there may be two."""
    throw: events.Threw | None = None
    missed: bool = False
    battle: Battle | None = None
    """For its fighters, gate and rules. It knows of no charges, so the `sums` are kept apart."""
    sums: tuple[Sum, Sum] | None = None
    card: Piece | None = None
    """The last one played in this turn."""
    passed: int | None = None
    taken: events.GateTaken | None = None
    winner: int | None = None

    def lift(self, seat: int, figure: str) -> None:
        for standing in self.gates.values():
            if (seat, FIGURES[figure]) in standing:
                standing.remove((seat, FIGURES[figure]))

    def vacate(self, seat: int) -> None:
        """A seat's figures leave, and its throw or its battle is void."""
        for standing in self.gates.values():
            standing[:] = [stand for stand in standing if stand[0] != seat]
        if self.throw and self.throw.seat == seat:
            self.throw = None
        if self.battle and seat in (self.battle.thrower.seat, self.battle.defender.seat):
            self.battle = self.sums = self.card = None

    def tidy(self) -> None:
        """Clear away the last turn."""
        if self.taken:
            del self.gates[self.taken.place]
        self.throw = self.battle = self.sums = self.card = None
        self.passed = self.taken = self.winner = None


def tableau(log: Sequence[Event], players: int) -> Tableau:
    table = Tableau()
    for event in log:
        if isinstance(event, events.Played):
            table.card = PIECES[event.card]
        match event:
            case events.GatesPlaced():
                table.tidy()
                table.gates = {place: [] for place in range(players)}
            case events.TurnBegan(_turn, seat):
                table.tidy()
                table.turn = seat
            case SeatReplaced(seat):
                table.vacate(seat)
            case events.PickedUp(seat, figure):
                table.lift(seat, figure)
            case events.Threw():
                table.throw, table.missed = event, False
            case events.Missed(again=again):
                table.missed = not again
            case events.Stood(seat, figure, place) | events.Moved(seat, figure, place):
                table.throw = None
                table.lift(seat, figure)
                table.gates[place].append((seat, FIGURES[figure]))
            case events.BattleBegan(place):
                first, second = (Fighter(seat, f, f.attribute) for seat, f in table.gates[place])
                table.battle = Battle(place, first, second)
            case events.GateTaken(seat, _place, held):
                table.taken, table.held[seat] = event, held
            case _ if table.battle:
                _fight_on(table, table.battle, event)
    return table


def _fight_on(table: Tableau, battle: Battle, event: Event) -> None:
    match event:
        case events.TookAttribute(seat, _figure, attribute):
            table.battle = battle.with_attribute(seat, attribute)
        case events.GateTurned(_place, gate, sums):
            table.battle, table.sums = replace(battle, gate=GATES[gate]), sums
        case events.Played(seat, name, sums) if sums and isinstance(card := PIECES[name], Playable):
            table.battle, table.sums, table.passed = battle.after(seat, card), sums, None
        case events.Passed(seat):
            table.passed = seat
        case events.BattleEnded(winner=winner):
            table.winner, table.passed = winner, None
