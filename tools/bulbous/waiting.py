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
    blocks: bool = False
    """Whether it bets meanwhile on the other's creatures, once the other has bet."""
    lays: str = "freely"
    """Which creatures it activates meanwhile: `large` ones use up the other's bulbs."""
    swaps: bool = True
    opens_with: int = 0
    """The bulbs that it wins before it begins to wait."""

    @classmethod
    def any(cls, rng: Random) -> Self:
        return cls(
            until_bulbs=rng.choice((0, 0, 0, 0, 1, 2, 3, 4, 6, 8)),
            until_round=rng.choice((5, 7, 9, 12, 100, 100, 100)),
            takes_last_slots=rng.random() < 0.2,
            blocks=rng.random() < 0.1,
            lays=rng.choice(("freely", "freely", "large", "large", "small")),
            swaps=rng.random() < 0.8,
        )

    def waits(self, view: View[Bulbous]) -> bool:
        state = view.state
        left = state.bulbs_left(1 - view.seat) or 0
        begun = state.placed[view.seat] >= self.opens_with
        return begun and left > self.until_bulbs and state.round < self.until_round

    def __call__(self, view: View[Bulbous]) -> list[Option]:
        """The options that it allows itself."""
        state, choices = view.state, options(view)
        if not self.waits(view):
            return brisk_options(view)
        if state.phase == "activate" and self.lays != "freely":
            # Names sort by colour and then by size, and each colour keeps its last.
            owned = [creature.name for creature in state.choosable(view.seat)]
            owned.sort(reverse=self.lays == "small")
            laid = {name.partition("-")[0]: name for name in owned}.values()
            return [option for option in choices if option.names[0] in laid]
        if state.phase == "action":
            creature = state.contested
            if self.takes_last_slots and len(state.bulbs[creature]) + 1 == creature.slots:
                return choices
            if self.blocks and state.bets and state.owner(creature) != view.seat:
                return choices
        barred = ("bet",) if self.swaps else ("bet", "swap")
        return [option for option in choices if option.verb not in barred]
