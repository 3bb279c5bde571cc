"""Where the pieces are: with a player, on the field, or in the air."""

from dataclasses import dataclass
from typing import NamedTuple

from bulbous_p2p.games.bakugan.pieces import CHANCES, Ability, Figure, Odds, Piece


class Stand(NamedTuple):
    seat: int
    slot: int
    figure: Figure


class Spot(NamedTuple):
    """A gate on the field: its slot in its owner's kit, and the figure that stands on it."""

    slot: int
    stand: Stand | None = None


@dataclass(slots=True)
class Player:
    """The public facts of one seat. Every field is immutable, so a shallow copy is a whole one."""

    shown: tuple[Piece | None, ...]
    """By slot: the piece, once its seal is open."""
    declared: tuple[tuple[str, str] | None, ...]
    """By slot: the attribute and accuracy that a throw claimed."""
    unused: frozenset[int]
    used: frozenset[int] = frozenset()
    """Figures and supports, which come back, and abilities, which never do."""
    won: tuple[tuple[int, int], ...] = ()
    """The gates held, as (owner, slot)."""
    aim: int = 0
    retries: int = 0
    charges: tuple[Ability, ...] = ()


@dataclass(frozen=True, slots=True)
class Throw:
    """A figure aimed at the gate in `place`. `others` are the other gates, in rising order."""

    slot: int
    place: int
    others: tuple[int, ...]
    odds: Odds

    @property
    def bound(self) -> int:
        return CHANCES * max(len(self.others), 1)

    def landing(self, toss: int) -> int | None:
        """The place where the figure stands, or None for a miss."""
        other, roll = divmod(toss, CHANCES)
        if roll < self.odds.hit:
            return self.place
        if roll < self.odds.hit + self.odds.stray and self.others:
            return self.others[other]
        return None
