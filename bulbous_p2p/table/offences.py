"""What a referee has found: the checks that passed, and the offence if there was one."""

from dataclasses import dataclass

from bulbous_p2p.engine.contract import Illegal
from bulbous_p2p.table.entry import Entry

EQUIVOCATION = "equivocation"


@dataclass(frozen=True, slots=True)
class CheckCounts:
    """How many of each thing were verified. `deals` and `shown` count cards."""

    signatures: int = 0
    shuffles: int = 0
    deals: int = 0
    shown: int = 0
    seals: int = 0
    tosses: int = 0
    moves: int = 0
    seeds: int = 0


@dataclass(frozen=True, slots=True)
class Offence:
    """A seat signed something forbidden. The `entries` prove it."""

    seat: int
    step: int
    code: str
    entries: tuple[Entry, ...]
    rule: Illegal | None = None
    """The game's own explanation, where a rule of the game was broken."""
    name: str = ""
    """Of whoever had the seat at that table."""
    by_newcomer: bool = False
    """The seat's first player, who may have had the same name, is not to blame."""

    @property
    def evidence(self) -> tuple[bytes, ...]:
        return tuple(entry.raw for entry in self.entries)

    @property
    def rank(self) -> tuple[int, int, bytes]:
        """Of several offences, the one with the lowest rank is the one that is named.

        An equivocation comes before a forbidden entry. That entry's digest lets two peers see that
        they were sent different ones, which is an equivocation too.
        """
        forbidden = b"" if self.code == EQUIVOCATION else self.entries[0].digest
        return self.step, self.seat, forbidden


class Forbidden(Exception):
    """An entry breaks the protocol: they erred. Any other exception means that we did."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code
