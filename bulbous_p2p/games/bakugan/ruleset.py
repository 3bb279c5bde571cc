"""The counts and prices that follow from the options of a game of Bakugan."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.games.bakugan.pieces import KINDS, Kind, Piece, Support
from bulbous_p2p.games.bakugan.prices import PRICE_LISTS

LAST_TURN = 300


@dataclass(frozen=True)
class RuleSet:
    revision: int
    season: int
    scale: int
    """2 in the Big Game, which doubles every count."""

    @property
    def gates_to_win(self) -> int:
        return 3 * self.scale

    @property
    def budget(self) -> int:
        return PRICE_LISTS[self.revision].budgets[self.season - 1] * self.scale

    def price(self, piece: Piece) -> int:
        return PRICE_LISTS[self.revision].points[piece.name]

    def cost(self, pieces: Iterable[Piece]) -> int:
        return sum(map(self.price, pieces))

    def allows(self, support: Support) -> bool:
        """Traps came with season 2, and battle gear, which has no attribute, with season 3."""
        return self.season >= (2 if support.attribute else 3)

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        """The kind of piece in each slot."""
        counts = (3, 3, 3, self.season - 1)
        return tuple(k for k, n in zip(KINDS, counts, strict=True) for _ in range(n * self.scale))

    @cached_property
    def slots(self) -> dict[Kind, tuple[int, ...]]:
        return {kind: tuple(i for i, k in enumerate(self.kinds) if k == kind) for kind in KINDS}


def rule_set(setup: Setup) -> RuleSet:
    scale = 2 if setup.option("big") == "yes" else 1
    return RuleSet(setup.revision, int(setup.option("season")), scale)
