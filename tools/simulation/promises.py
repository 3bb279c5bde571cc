"""What must hold in every run: as it goes, and in the files that it leaves."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from bulbous_p2p.audit.verdict import Verdict, audit
from bulbous_p2p.net.messages import Message
from bulbous_p2p.store import transcript
from bulbous_p2p.table.catch_up import Entries
from bulbous_p2p.table.charter import Charter
from bulbous_p2p.table.entry import Entry, Unsigned
from bulbous_p2p.table.offences import Offence
from bulbous_p2p.table.referee import Referee
from tools.simulation.computer import Computer
from tools.simulation.lan import Port

Proof = tuple[Charter, Offence, frozenset[bytes]]
"""An offence, and the entries that its evidence stands on."""


class Promises:
    def __init__(self, cheats: Collection[str]) -> None:
        self.charters: dict[bytes, Charter] = {}
        self._cheats = cheats
        self._sent: dict[tuple[bytes, int, int], bytes] = {}  # the digest by table, step and seat
        self._seen: set[bytes] = set()
        self._proofs = defaultdict[tuple[Computer, Path], dict[tuple[bytes, ...], Proof]](dict)

    def is_honest(self, charter: Charter, seat: int) -> bool:
        return charter.names[charter.peer_of(seat)] not in self._cheats

    def overhear(self, source: Port, message: Message) -> None:
        for raw in message.entries if isinstance(message, Entries) else ():
            if raw not in self._seen and (charter := self.charters.get(raw[:32])):
                self._seen.add(raw)
                with suppress(Unsigned):
                    (entry := Entry.parse(charter.domain, raw)).authenticate(charter)
                    if self.is_honest(charter, entry.seat):
                        turn = entry.table_id, entry.step, entry.seat
                        first = self._sent.setdefault(turn, entry.digest)
                        assert first == entry.digest, f"{entry.seat} signed {entry.step} twice"

    def inspect(self, computer: Computer) -> None:
        if not (game := computer.game):
            return
        charter, referee = game.charter, game.peer.referee
        self.charters[charter.table_id] = charter
        for offence in referee.offences:
            assert not self.is_honest(charter, offence.seat), f"blamed for {offence.code}"
            held = self._proofs[computer, game.journal.path]
            if offence.evidence not in held and computer.name not in self._cheats:
                steps = referee.log[: offence.step] if len(offence.entries) == 1 else ()
                chain = (entry.raw for entries in steps for entry in entries.values())
                held[offence.evidence] = charter, offence, frozenset((*chain, *offence.evidence))

    def excuse(self, computer: Computer, path: Path) -> None:
        """The program cannot answer for bytes that were destroyed behind its back."""
        held = self._proofs[computer, path]
        for evidence, (charter, _, needed) in list(held.items()):
            if not needed <= set(transcript.salvage(charter, computer.disk.read(path))):
                del held[evidence]

    def check_proofs(self) -> int:
        """Prove each offence again to a new referee, from the file. Returns how many there are."""
        for (computer, path), held in self._proofs.items():
            for charter, offence, needed in held.values():
                referee = Referee(charter)
                stored = transcript.salvage(charter, computer.disk.read(path))
                entries = (referee.parse(raw) for raw in stored if raw in needed)
                for entry in sorted(entries, key=lambda entry: entry.step):
                    referee.receive(entry)
                found = referee.offence and referee.offence.rank
                assert found == offence.rank, f"the proof against seat {offence.seat} is lost"
        return sum(map(len, self._proofs.values()))

    def check_files(self, computers: Sequence[Computer], must_agree: bool) -> list[Verdict]:
        """Of the game at which each honest computer sits."""
        verdicts = []
        for computer in computers:
            if not (game := computer.game) or computer.name in self._cheats:
                continue
            referee, stored = game.peer.referee, computer.disk.read(game.journal.path)
            verdicts.append(verdict := audit(transcript.parse(stored)))
            blamed = [it for it in verdict.offences if self.is_honest(game.charter, it.seat)]
            assert not blamed, "an audit blamed an honest seat"
            if referee.offence:
                assert verdict.verdict == "cheated", "a conviction is lost"
            elif must_agree:
                assert verdict.verdict == ("valid" if referee.result else "unfinished")
                assert verdict.head == verdicts[0].head == referee.state.head, "the heads differ"
                kept = {entry.digest for entries in referee.log for entry in entries.values()}
                sent = (it for turn, it in self._sent.items() if turn[0] == verdict.table_id)
                assert kept.issuperset(sent), "a move that was sent is lost"
        return verdicts
