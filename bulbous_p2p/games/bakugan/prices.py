"""What each piece costs and what a kit may cost. Revisions differ in nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass

from bulbous_p2p.games.bakugan.catalogue import DATA, DIGEST, digest, read_data
from bulbous_p2p.games.bakugan.pieces import KINDS


@dataclass(frozen=True, slots=True)
class PriceList:
    digest: str
    """The setup's option `catalogue`."""
    points: Mapping[str, int]
    budgets: tuple[int, ...]
    """For seasons 1, 2 and 3. The Big Game doubles them."""


_FIRST = {name: fields["points"] for kind in KINDS for name, fields in DATA[kind].items()}
_SECOND = read_data("prices-2.toml")

PRICE_LISTS = {
    1: PriceList(DIGEST, _FIRST, (24, 26, 28)),
    2: PriceList(digest(_SECOND), _SECOND["points"], tuple(_SECOND["budgets"])),
}
"""By revision."""
