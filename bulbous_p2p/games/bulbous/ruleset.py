"""Every way that Bulbous is played, as one small description that the engine reads."""

from dataclasses import dataclass
from functools import cache
from itertools import permutations

from bulbous_p2p.engine.contract import Illegal, Setup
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

CHOICES = {
    "rules": tuple(RULEBOOKS),
    "symbol": ("tossed", "circle", "triangle"),
    "teams": ("no", "yes"),
}
"""Each option's values, the default first. `symbol` is that of seat 0, the host."""


@dataclass(frozen=True, slots=True)
class RuleSet:
    book: Rulebook
    hand_limit: int
    active_each: int
    sides: tuple[tuple[int, ...], ...]
    """The seats that win or lose together."""
    seatings: tuple[Seating, ...]
    """The ways to share out the colours. A toss picks one."""


def checked_options(players: int, options: dict[str, str]) -> tuple[tuple[str, str], ...]:
    """The options with their defaults, or `Illegal` if they make no sense together."""
    for name, value in options.items():
        if name not in CHOICES:
            raise Illegal("bad-setup", "Bulbous has no option {name}.", name=ascii(name))
        if value not in CHOICES[name]:
            raise Illegal(
                "bad-setup",
                "{name} must be one of: {choices}.",
                name=name,
                choices=", ".join(CHOICES[name]),
            )
    full = {name: options.get(name, values[0]) for name, values in CHOICES.items()}
    if players not in (2, 3, 4):
        raise Illegal("bad-setup", "Bulbous is for 2, 3 or 4 players.")
    if full["teams"] == "yes" and players != 4:
        raise Illegal("bad-setup", "Teams are two against two, so they need 4 players.")
    if full["symbol"] != "tossed" and players != 2:
        raise Illegal(
            "bad-setup", "A symbol can be chosen only with 2 players. With more, each has a colour."
        )
    return tuple(sorted(full.items()))


@cache
def rule_set(setup: Setup) -> RuleSet:
    duel, teams = setup.players == 2, setup.option("teams") == "yes"
    return RuleSet(
        book=RULEBOOKS[setup.option("rules")],
        hand_limit=9 if duel else 7,
        active_each=2 if duel else 1,
        sides=((0, 2), (1, 3)) if teams else tuple((seat,) for seat in range(setup.players)),
        seatings=_by_symbol(setup.option("symbol")) if duel else _by_colour(setup.players, teams),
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
