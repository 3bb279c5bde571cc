"""The options of a game of Bakugan, and the counts that follow from them."""

from dataclasses import dataclass
from functools import cached_property

from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.engine.options import Option, Value
from bulbous_p2p.games.bakugan.catalogue import DIGEST
from bulbous_p2p.games.bakugan.pieces import KINDS, Kind, Support
from bulbous_p2p.i18n import N_

LAST_TURN = 300

_SEASONS = (
    Value("3", N_("3: traps and gear"), N_("Each kit has two supports: traps or battle gear.")),
    Value("2", N_("2: one trap"), N_("In season 2, each kit has one trap and no battle gear.")),
    Value("1", N_("1: no supports"), N_("In season 1, kits have no traps and no battle gear.")),
)
_DOUBLED = N_("The Big Game doubles every kit, and six gates win it.")
_SIZES = Value("no", N_("no: three gates win")), Value("yes", N_("yes: six gates win"), _DOUBLED)
_STARTERS = (
    Value("tossed", N_("tossed")),
    Value("0", N_("Player 1"), typed="1"),
    Value("1", N_("Player 2"), typed="2"),
    Value("2", N_("Player 3"), typed="3", players=(3, 4)),
    Value("3", N_("Player 4"), typed="4", players=(4,)),
)

OPTIONS = (
    Option("season", N_("Season"), _SEASONS, "--season", "which supports.", since=1),
    Option("big", N_("Big Game"), _SIZES, "--big-game", "double kits, and six gates.", since=1),
    Option("first", N_("Who starts"), _STARTERS, "--first", "who starts. The host is 1.", since=1),
    Option("catalogue", "Catalogue", (Value(DIGEST, DIGEST, revisions=(1,)),), since=1),
)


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
