"""The proofs that a referee holds against each seat. None is ever given up."""

from bulbous_p2p.table.limits import EVIDENCE_BYTES
from bulbous_p2p.table.offences import Offence


class Evidence:
    """Takes an offence if it is its seat's earliest, so that all who share proofs name the same.

    A cheat can sign ever earlier offences, so each seat has a budget. That limits only further
    proofs against a seat that is convicted already.
    """

    def __init__(self) -> None:
        self.taken: list[Offence] = []
        self.earliest: tuple[Offence, ...] = ()
        """One for each convicted seat, by rank."""

    def take(self, offence: Offence) -> bool:
        own = [it for it in self.taken if it.seat == offence.seat]
        size = sum(len(raw) for it in (*own, offence) for raw in it.evidence)
        if own and (own[-1].rank <= offence.rank or size > EVIDENCE_BYTES):
            return False
        self.taken.append(offence)
        others = (it for it in self.earliest if it.seat != offence.seat)
        self.earliest = tuple(sorted((*others, offence), key=lambda it: it.rank))
        return True
