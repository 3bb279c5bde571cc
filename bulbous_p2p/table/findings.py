"""What a referee has found: the checks that passed, and the offence if there was one."""

from dataclasses import dataclass

from bulbous_p2p.games.contract import Illegal

EQUIVOCATION = "equivocation"


@dataclass(frozen=True, slots=True)
class Checked:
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
    """A seat signed something forbidden. `evidence` holds the entries that prove it."""

    seat: int
    step: int
    code: str
    evidence: tuple[bytes, ...] = ()
    rule: Illegal | None = None
    """The game's own explanation, where a rule of the game was broken."""

    @property
    def rank(self) -> tuple[int, int, int]:
        """Of several offences, the one with the lowest rank is the one that is named."""
        return self.step, self.seat, int(self.code != EQUIVOCATION)


class Forbidden(Exception):
    """An entry breaks the protocol: they erred. Any other exception means that we did."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code
