"""Ways to hold back under the revised rules for two, in the hope that the other's bulbs run out."""

from dataclasses import dataclass
from random import Random
from typing import Self

from bulbous_p2p.engine.contract import View
from bulbous_p2p.games.bulbous.bots.options import Option, brisk_options, options
from bulbous_p2p.games.bulbous.state import Bulbous


@dataclass(frozen=True)
class Waiting:
    until_bulbs: int = 0
    """It waits until the other has no more bulbs than this, or until a round."""
    until_round: int = 100
    takes_last_slots: bool = False
    """Whether it bets meanwhile for the last slot of a creature."""
    lays_large: bool = False
    """Whether it activates its largest creatures meanwhile, to use up the other's bulbs."""

    @classmethod
    def any(cls, rng: Random) -> Self:
        bulbs, round_ = rng.choice((0, 0, 0, 1, 2, 4, 6, 8)), rng.choice((5, 7, 9, 12, 100, 100))
        return cls(bulbs, round_, rng.random() < 0.25, rng.random() < 0.5)

    def waits(self, view: View[Bulbous]) -> bool:
        state = view.state
        left = state.bulbs_left(1 - view.seat) or 0
        return left > self.until_bulbs and state.round < self.until_round

    def __call__(self, view: View[Bulbous]) -> list[Option]:
        """The options that it allows itself."""
        state, choices = view.state, options(view)
        if not self.waits(view):
            return brisk_options(view)
        if state.phase == "activate" and self.lays_large:
            owned = [c.name for c in state.choosable(view.seat)]
            # Names sort by colour and then by size, so each colour's last is its largest.
            largest = {name.partition("-")[0]: name for name in sorted(owned)}.values()
            return [option for option in choices if option.names[0] in largest]
        if state.phase == "action" and self.takes_last_slots:
            creature = state.contested
            if len(state.bulbs[creature]) + 1 == creature.slots:
                return choices
        return [option for option in choices if option.verb != "bet"]
