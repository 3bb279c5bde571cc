"""What lies on the table in a game of Bulbous, and what can be read off it."""

from collections.abc import Sequence
from copy import copy
from typing import Any, Literal, Self

from bulbous_p2p.engine.contract import (
    Card,
    Setup,
    State,
    Toss,
    View,
)
from bulbous_p2p.games.bulbous import scoring
from bulbous_p2p.games.bulbous.pieces import (
    Creature,
)
from bulbous_p2p.games.bulbous.ruleset import Seating, rule_set

Phase = Literal["seating", "refill", "activate", "target", "action", "discard", "tiebreak", "over"]


class Layout(State):
    """All that a spectator can see. A decision's topic is the name of its phase."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.rules = rule_set(setup)
        self.players = setup.players
        self.log = []
        self.phase: Phase = "seating"
        self.need = Toss(len(self.rules.seatings) * self.players)

        self.colours: Seating = ((),) * self.players
        self.deck: tuple[Card, ...] = ()
        self.pile = 0
        self.discards: list[Card] = []
        self.hand_sizes = [0] * self.players
        self.reserves: list[tuple[Creature, ...]] = [()] * self.players
        self.centre: list[Creature] = []
        self.bulbs: dict[Creature, tuple[int, ...]] = {}  # whose, on each creature ever active
        self.placed = [0] * self.players
        self.settled = False  # every bulb is placed: the rounds that remain can change nothing

        self.round = 0
        self.last_round = False
        self.governor = 0
        self.waiting: list[Creature] = []  # their trick of this round is still to come
        self.trick = 0
        self.target: Creature | None = None
        self.turn = 0
        self.activating: tuple[int, ...] = ()  # whose choice of creatures is sealed
        self.bets: dict[int, int] = {}  # how many cards each bettor has face down
        self.revealed: dict[int, tuple[Card, ...]] = {}  # face up, until the tie is broken

        self.draws: list[tuple[int, int, int]] = []  # seat, cards in all, cards still to come
        self._sealed = [0] * self.players

    @property
    def contested(self) -> Creature:
        assert self.target is not None
        return self.target

    def owner(self, creature: Creature) -> int:
        return next(seat for seat, owned in enumerate(self.colours) if creature.colour in owned)

    def is_complete(self, creature: Creature) -> bool:
        return len(self.bulbs.get(creature, ())) == creature.slots

    def bulbs_left(self, seat: int) -> int | None:
        """None where the supply has no limit."""
        supply = self.rules.book.bulbs
        return None if supply is None else supply - self.placed[seat]

    def choosable(self, seat: int) -> Sequence[Creature]:
        """The creatures of a seat's reserve that could fill an empty place."""
        if not self.rules.book.one_active_per_colour:
            return self.reserves[seat]
        taken = {creature.colour for creature in self.centre}
        return [creature for creature in self.reserves[seat] if creature.colour not in taken]

    def vacancies(self, seat: int) -> int:
        """How many creatures a seat must activate."""
        choosable = self.choosable(seat)
        if self.rules.book.one_active_per_colour:
            return len({creature.colour for creature in choosable})
        active = sum(creature.colour in self.colours[seat] for creature in self.centre)
        return min(self.rules.active_each - active, len(choosable))

    def targets_due(self) -> int:
        """How many creatures the Governor names at once."""
        return len(self.waiting) if self.rules.book.order_declared else 1

    def unseen(self, view: View[Self] | None = None) -> tuple[Card, ...]:
        """The cards that a seat, or a spectator, cannot place: in the pile, a hand or a bet."""
        seen = set(self.discards).union(*self.revealed.values())
        if view:
            seen.update(view.hand, *(secret.cards for secret in view.seals.values()))
        return tuple(card for card in self.deck if card not in seen)

    def scores(self) -> list[scoring.Score]:
        return scoring.scores(self.rules, self.colours, self.bulbs)

    def sides(self) -> Sequence[tuple[int, ...]]:
        return self.rules.sides

    def standing(self) -> tuple[int, ...]:
        if self.phase == "seating":
            return (0,) * self.players
        return tuple(score.total for score in self.scores())

    def summary(self) -> dict[str, Any]:
        return {
            "phase": self.phase,
            "round": self.round,
            "last_round": self.last_round,
            "trick": self.trick,
            "governor": self.governor,
            "colours": self.colours,
            "centre": [creature.name for creature in self.centre],
            "waiting": [creature.name for creature in self.waiting],
            "target": self.target and self.target.name,
            "bulbs": {creature.name: placed for creature, placed in self.bulbs.items()},
            "bulbs_left": [self.bulbs_left(seat) for seat in range(self.players)],
            "reserves": [[creature.name for creature in own] for own in self.reserves],
            "bets": [self.bets.get(seat, 0) for seat in range(self.players)],
            "revealed": [self.revealed.get(seat, ()) for seat in range(self.players)],
            "hand_limit": self.rules.hand_limit,
            "hand_sizes": list(self.hand_sizes),
            "pile": self.pile,
            "discards": list(self.discards),
            "totals": self.standing(),
        }

    def copy(self) -> Self:
        twin = copy(self)
        # No list or dict here holds anything mutable.
        for name, value in vars(self).items():
            if isinstance(value, list | dict):
                setattr(twin, name, value.copy())
        return twin
