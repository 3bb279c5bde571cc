"""The score: bulbs, majorities and collections."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bulbous_p2p.games.bulbous.pieces import SIZES, SYMBOL, Creature
from bulbous_p2p.games.bulbous.ruleset import RuleSet, Seating

SOLE_MAJORITY = 3
SHARED_MAJORITY = 1
COLOUR_BONUS = 5


@dataclass(frozen=True, slots=True)
class Score:
    bulbs: int
    majority: int
    collection: int

    @property
    def total(self) -> int:
        return self.bulbs + self.majority + self.collection


def controllers(bulbs: Sequence[int]) -> list[int]:
    """The seats that nobody outnumbers among these bulbs."""
    most = max(map(bulbs.count, bulbs))
    return [seat for seat in sorted(set(bulbs)) if bulbs.count(seat) == most]


def scores(
    rules: RuleSet, colours: Seating, bulbs: Mapping[Creature, Sequence[int]]
) -> list[Score]:
    control = {
        creature: controllers(placed)
        for creature, placed in bulbs.items()
        if len(placed) == creature.slots
    }
    in_play = {colour for owned in colours for colour in owned}
    result = []
    for seat in range(len(colours)):
        mine = [creature for creature, seats in control.items() if seat in seats]
        result.append(
            Score(
                bulbs=sum(placed.count(seat) for placed in bulbs.values()),
                majority=sum(
                    SOLE_MAJORITY if len(control[creature]) == 1 else SHARED_MAJORITY
                    for creature in mine
                ),
                collection=sum(collection(rules, in_play, mine)),
            )
        )
    return result


def collection(
    rules: RuleSet, colours: set[str], controlled: Sequence[Creature]
) -> tuple[int, int, int]:
    """The bonuses for every colour, for both symbols and for every size."""
    every_colour = {creature.colour for creature in controlled} == colours
    both_symbols = len({SYMBOL[creature.colour] for creature in controlled}) == 2
    every_size = {creature.slots for creature in controlled} == set(SIZES)
    return (
        COLOUR_BONUS * every_colour,
        rules.book.symbol_bonus * both_symbols,
        rules.book.size_bonus * every_size,
    )


def winners(rules: RuleSet, totals: Sequence[int]) -> tuple[int, ...]:
    """Every seat of each side with the highest sum."""
    sums = {side: sum(totals[seat] for seat in side) for side in rules.sides}
    best = max(sums.values())
    return tuple(sorted(seat for side in sums if sums[side] == best for seat in side))
