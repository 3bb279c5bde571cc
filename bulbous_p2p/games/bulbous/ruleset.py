"""Every way that Bulbous is played, as one small description that the engine reads."""

from dataclasses import dataclass
from functools import cache
from itertools import permutations

from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.games.bulbous.pieces import COLOURS, SYMBOL

LAST_ROUND = 100
"""So that endless passing ends."""

Seating = tuple[tuple[str, ...], ...]
"""The colours that each seat owns."""


@dataclass(frozen=True, slots=True)
class Rulebook:
    """The points in which the rulebooks differ."""

    order_declared: bool
    full_hand_draws: bool
    refill_from_governor: bool
    one_active_per_colour: bool
    bulbs: int | None
    symbol_bonus: int
    size_bonus: int


RULEBOOKS = {
    "classic": Rulebook(
        order_declared=False,
        full_hand_draws=True,
        refill_from_governor=False,
        one_active_per_colour=False,
        bulbs=None,
        symbol_bonus=5,
        size_bonus=0,
    ),
    "revised": Rulebook(
        order_declared=True,
        full_hand_draws=False,
        refill_from_governor=True,
        one_active_per_colour=True,
        bulbs=14,
        symbol_bonus=0,
        size_bonus=10,
    ),
}


@dataclass(frozen=True, slots=True)
class RuleSet:
    book: Rulebook
    hand_limit: int
    active_each: int
    sides: tuple[tuple[int, ...], ...]
    """The seats that win or lose together."""
    seatings: tuple[Seating, ...]
    """The ways to share out the colours. A toss picks one."""
    first: int | None
    """The first Governor, unless the toss picks that too."""


@cache
def rule_set(setup: Setup) -> RuleSet:
    duel, teams = setup.players == 2, setup.option("teams") == "yes"
    first = dict(setup.options).get("first")
    return RuleSet(
        book=RULEBOOKS[setup.option("rules")],
        hand_limit=9 if duel else 7,
        active_each=2 if duel else 1,
        sides=((0, 2), (1, 3)) if teams else tuple((seat,) for seat in range(setup.players)),
        seatings=_by_symbol(setup.option("symbol")) if duel else _by_colour(setup.players, teams),
        first=None if first is None else int(first),
    )


def _by_symbol(hosts: str) -> tuple[Seating, ...]:
    triangle, circle = ("red", "yellow"), ("blue", "green")
    seatings = {"triangle": (triangle, circle), "circle": (circle, triangle)}
    return (seatings[hosts],) if hosts in seatings else tuple(seatings.values())


def _by_colour(players: int, teams: bool) -> tuple[Seating, ...]:
    return tuple(
        tuple((colour,) for colour in order)
        for order in permutations(COLOURS, players)
        if not teams or SYMBOL[order[0]] == SYMBOL[order[2]]
    )
