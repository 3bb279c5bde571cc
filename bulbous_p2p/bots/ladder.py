"""The ladder: eight opponents in rising strength, the same in every game."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rung:
    number: int
    name: str
    """A proper name, the same in every language."""
    face: str
    """The key under which a screen keeps its picture."""
    stand_in: str
    """The level that plays for it in a game that has no ladder of its own."""

    @property
    def level(self) -> str:
        """What `--level` and `make_bot` call it."""
        return str(self.number)


LADDER = (
    Rung(1, "Pip", "pip", "random"),
    Rung(2, "Button", "button", "casual"),
    Rung(3, "Puffball", "puffball", "casual"),
    Rung(4, "Inkcap", "inkcap", "steady"),
    Rung(5, "Porcini", "porcini", "steady"),
    Rung(6, "Morel", "morel", "steady"),
    Rung(7, "Truffle", "truffle", "strong"),
    Rung(8, "Amanita", "amanita", "strong"),
)

RUNGS = {rung.level: rung for rung in LADDER} | {"master": LADDER[-1]}
"""By level. `master` is another name for the top rung."""
