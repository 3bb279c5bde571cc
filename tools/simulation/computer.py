"""One simulated computer: a disk that lasts, and a process that may die at any moment."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random

from bulbous_p2p.errors import Problem
from bulbous_p2p.store import seat_file
from bulbous_p2p.store.journal import Journal
from bulbous_p2p.store.seat_file import Keys
from bulbous_p2p.table.catch_up import Status
from bulbous_p2p.table.charter import Charter, Credentials
from bulbous_p2p.table.peer import Message, Peer
from tools.simulation.cheat import Cheat
from tools.simulation.disk import SimulatedDisk
from tools.simulation.proofs import Proofs

FOLDER = Path("games")


class Died(BaseException):
    """Not an `Exception`, so that nothing in the product can catch it and carry on."""


class Computer:
    """With no credentials it is a spectator's, which starts from nothing each time."""

    def __init__(
        self,
        key: bytes,
        charter: Charter,
        credentials: list[Credentials],
        rng: Random,
        faults: Counter[str],
        send: Callable[["Computer", bytes, Message], None],
    ) -> None:
        self.key = key
        self.plays = bool(credentials)
        self.peer: Peer | None = None
        self.fuse: int | None = None  # how many moments the process has left to live
        self.cheat: Cheat | None = None
        self.proofs = Proofs(charter)
        self.disk = SimulatedDisk(rng, self._moment)
        self._charter, self._rng, self._faults, self._post = charter, rng, faults, send
        self._starts = 0
        self._backup = b""
        if credentials:
            keys = Keys(charter.raw, tuple(credentials), ("random",) * (len(credentials) - 1), None)
            self.journal = Journal.create(self.disk, FOLDER, keys)
            self.journal.close()

    def start(self) -> None:
        if self.plays:
            self.journal = Journal.reopen(self.disk, self._seat_path())
        else:
            self.journal = Journal.for_spectator(self.disk, FOLDER, self._charter, "watch")
        journal = self.journal
        resuming = self.plays and self._starts > 0
        self._starts += 1
        self.peer = Peer(journal.referee, journal.seats, journal, self._send, resuming=resuming)

    def stop(self, power_cut: bool) -> None:
        """A killed process leaves its unsynced writes in the cache; a power cut does not."""
        self.peer, self.fuse = None, None
        self.disk.locks.clear()
        if power_cut:
            self.disk.lose_power()

    def start_a_second_process(self) -> None:
        try:
            Journal.reopen(self.disk, self._seat_path())
        except Problem:
            self._faults["second processes"] += 1
        else:
            raise AssertionError("two processes hold one seat")

    def spoil_transcript(self) -> None:
        path = self.journal.path
        data = self.disk.read(path)
        at = self._rng.randint(0, len(data))
        stale, self._backup = self._backup, data
        altered = data[:at] + self._rng.randbytes(1) + data[at + 1 :]
        self.disk.put(path, self._rng.choice((stale, data[:at], altered)))
        self.proofs.excuse(self.disk.read(path))
        self._faults["stale, cut or altered transcripts"] += 1

    def _seat_path(self) -> Path:
        return self.journal.path.with_suffix(seat_file.SUFFIX)

    def _send(self, key: bytes, message: Message) -> None:
        self._moment()
        lying = self.cheat and isinstance(message, Status)
        for sent in self.cheat.status(message) if lying else [message]:
            self._post(self, key, sent)
        self._moment()

    def _moment(self) -> None:
        """Once the fuse is spent every moment raises, so no clean-up reaches the disk."""
        if self.fuse is not None:
            self.fuse -= 1
            if self.fuse < 0:
                raise Died
