"""Checks that an offence which an honest computer could once prove stays provable."""

from bulbous_p2p.store import transcript
from bulbous_p2p.table.charter import Charter
from bulbous_p2p.table.offences import Offence
from bulbous_p2p.table.referee import Referee
from tests.v1 import parse


class Proofs:
    """Of one computer. Each offence is kept with the chain that its evidence stands on."""

    def __init__(self, charter: Charter) -> None:
        self._charter = charter
        self._held: dict[tuple[bytes, ...], tuple[Offence, set[bytes]]] = {}

    def note(self, referee: Referee) -> None:
        for offence in referee.offences:
            if offence.evidence not in self._held:
                steps = referee.log[: offence.step] if len(offence.evidence) == 1 else ()
                chain = {entry.raw for entries in steps for entry in entries.values()}
                self._held[offence.evidence] = offence, chain

    def excuse(self, spoiled: bytes) -> None:
        """The program cannot answer for bytes that were destroyed behind its back."""
        left = set(transcript.salvage(self._charter, spoiled))
        self._held = {
            evidence: (offence, chain)
            for evidence, (offence, chain) in self._held.items()
            if left >= {*evidence, *chain}
        }

    def check(self, file: bytes) -> int:
        """Prove each again to a new referee, from the file. Returns how many there were."""
        stored = set(transcript.parse(file).entries)
        for offence, chain in self._held.values():
            referee = Referee(self._charter)
            entries = [parse(raw) for raw in (*chain, *offence.evidence) if raw in stored]
            for entry in sorted(entries, key=lambda entry: entry.step):
                referee.receive(entry)
            found = referee.offence and referee.offence.rank
            assert found == offence.rank, f"the proof against seat {offence.seat} is lost"
        return len(self._held)
