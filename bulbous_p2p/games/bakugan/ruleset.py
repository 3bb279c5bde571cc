"""The options of a game of Bakugan, and the counts that follow from them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from bulbous_p2p.engine.contract import Illegal, Setup
from bulbous_p2p.games.bakugan.catalogue import DIGEST
from bulbous_p2p.games.bakugan.pieces import KINDS, Kind, Support

LAST_TURN = 300

_DEFAULTS = {"big": "no", "catalogue": DIGEST, "first": "tossed", "season": "3"}


@dataclass(frozen=True)
class RuleSet:
    season: int = 3
    scale: int = 1
    """2 in the Big Game, which doubles every count."""

    @property
    def gates_to_win(self) -> int:
        return 3 * self.scale

    @property
    def budget(self) -> int:
        return 24 * self.scale + 2 * len(self.slots["supports"])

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
    return RuleSet(int(setup.option("season")), 2 if setup.option("big") == "yes" else 1)


def checked_options(players: int, given: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    options = {**_DEFAULTS, **given}
    if players not in (2, 3, 4):
        raise Illegal("bad-setup", "Bakugan is for 2, 3 or 4 players.")
    for name in sorted(given.keys() - _DEFAULTS.keys()):
        raise Illegal(
            "bad-setup",
            "Bakugan has no option {option}. Leave it out.",
            option=ascii(name[:24]),
        )
    if options["season"] not in ("1", "2", "3"):
        raise Illegal("bad-setup", "The season is 1, 2 or 3.")
    if options["big"] not in ("no", "yes"):
        raise Illegal("bad-setup", "The Big Game is either on or off.")
    if options["first"] not in ("tossed", *map(str, range(players))):
        raise Illegal(
            "bad-setup",
            "The first player is tossed for, or is a seat from 0 to {last}.",
            last=players - 1,
        )
    if options["catalogue"] != DIGEST:
        raise Illegal(
            "unknown-revision",
            "That game uses another catalogue of pieces. Everyone needs the same version.",
        )
    return tuple(sorted(options.items()))
