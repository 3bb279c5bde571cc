"""Keeps a running game on disk, and brings it back after a crash."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Self

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.store import seat_file, transcript
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.store.seat_file import Copy, Keys, OfStandIn, Origin, Own, Record
from bulbous_p2p.store.transcript import NotATranscript
from bulbous_p2p.table.charter import Charter
from bulbous_p2p.table.codec import Malformed
from bulbous_p2p.table.continuation import proposed_in
from bulbous_p2p.table.entry import RESIGNATION, Unsigned, step_of
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.seat import Seat, Signed
from bulbous_p2p.table.tables import Tables

SPARE_RECORDS = 128
"""A file with more superseded records is written afresh, so that no cheat can fill the disk."""


class SeatBusy(Problem):
    """Another process holds the seat's lock."""


def stem(table_id: bytes, seat: int | str) -> str:
    """Files are named by table id and seat, never by anything that a player typed."""
    return f"{table_id.hex()[:16]}-{seat}"


class _Log:
    """A file of records, which starts afresh from `whole` when appending to it would not do."""

    def __init__(
        self, disk: Disk, path: Path, whole: Callable[[], bytes], private: bool = False
    ) -> None:
        self.path = path
        self._disk, self._whole, self._private = disk, whole, private
        self._torn = False
        self._start()

    def _start(self) -> None:
        """A file that is whole is left as it is, and so keeps its time."""
        self._unsynced = not self._torn and self.is_whole()
        if not self._unsynced:
            self._disk.replace(self.path, self._whole(), self._private)
        self._file = self._disk.append(self.path)
        self._spare, self._torn = 0, False
        self.sync()  # a process that was killed may not have, and we may now send what it wrote

    def is_whole(self) -> bool:
        return self._disk.exists(self.path) and self._disk.read(self.path) == self._whole()

    def restart(self) -> None:
        self._torn = True
        self._file.close()  # Windows does not replace an open file
        self._start()

    def add(self, record: bytes, supersedes: bool = False) -> None:
        if self._torn or self._spare >= SPARE_RECORDS:
            self.restart()
        self._torn = True  # until we know better: nothing may ever follow half a record
        self._file.write(record)
        self._torn, self._unsynced = False, True
        self._spare += supersedes

    def sync(self) -> None:
        if self._torn:
            self.restart()
        if self._unsynced:
            self._torn = True  # after a failed fsync, the bytes may be gone
            self._file.sync()
            self._torn = self._unsynced = False

    def close(self) -> None:
        with suppress(OSError), closing(self._file):
            self.sync()


class Journal:
    """The transcript, its copy for `--out`, and for a player the seat file.

    A signed entry that was once in the transcript stays there, whatever the referee makes of it.
    Writing may raise `OSError`. Whatever was committed before that is safe.
    """

    _transcript: _Log
    _secrets: _Log

    def __init__(self, disk: Disk, path: Path, charter: Charter) -> None:
        self.path = path
        self.tables = Tables(Referee(charter))
        self.referee = self.tables.first
        self.seats: list[Seat] = []
        self.keys: Keys | None = None
        self.records: list[Record] = []
        self.copy_failed: Callable[[Path, OSError], None] = lambda path, error: None
        self._disk = disk
        self._open = ExitStack()
        self._copy: _Log | None = None
        self._copy_named = path
        self._entries: dict[bytes, None] = {}  # all that the transcript holds, in its order

    @classmethod
    def for_spectator(cls, disk: Disk, folder: Path, charter: Charter, tag: str) -> Self:
        journal = cls(disk, folder / (stem(charter.table_id, tag) + transcript.SUFFIX), charter)
        journal._replay()
        journal._transcript = journal._start_transcript(journal.path)
        return journal

    @classmethod
    def create(cls, disk: Disk, folder: Path, keys: Keys, hints: Sequence[Record] = ()) -> Self:
        """The `hints` are stored with the keys, so that no crash can come between the two."""
        charter = transcript.playable_charter(keys.charter)
        seat = keys.seats[0].seat_in(charter)
        assert seat is not None
        tag = f"{seat}-{keys.seats[0].nonce.hex()[:6]}" if charter.continues else seat
        path = folder / (stem(charter.game_id, tag) + seat_file.SUFFIX)
        if disk.exists(path):
            raise FileExistsError(path)  # a new file would forget what this seat has signed
        disk.replace(path, seat_file.whole(keys, hints), private=True)
        return cls.reopen(disk, path)

    @classmethod
    def reopen(cls, disk: Disk, seat_path: Path) -> Self:
        """Take a seat again, with every entry that its transcript still holds checked anew."""
        with ExitStack() as opened:
            release = disk.lock(seat_path.with_suffix(".lock"))
            if release is None:
                raise SeatBusy(
                    _(
                        "This seat is already being played by another Bulbous on this computer.\n"
                        "Go back to that window, or close it and try again."
                    )
                )
            opened.callback(release)
            keys, records, charter = read_seat(disk, seat_path)
            origins = (it.charter for it in records if isinstance(it, Origin))
            first = next(map(transcript.playable_charter, origins), charter)
            journal = cls(disk, seat_path.with_suffix(transcript.SUFFIX), first)
            journal.keys, journal.records = keys, records
            history = [record.signed for record in records if isinstance(record, Own)]
            journal.seats = [Seat(journal.referee, own, history, charter) for own in keys.seats]
            journal._restore_stand_ins(history)
            journal._replay()
            journal._secrets = _Log(
                disk, seat_path, lambda: seat_file.whole(keys, journal.records), private=True
            )
            opened.callback(journal._secrets.close)
            journal._transcript = journal._start_transcript(journal.path)
            opened.enter_context(journal._open)
            journal._open = opened.pop_all()
        return journal

    def _restore_stand_ins(self, history: Sequence[Signed]) -> None:
        own, version = self.seats[0], self.referee.charter.version
        for entry in (self.referee.parse(signed.entry) for signed in history):
            if entry.seat == own.number and (charter := proposed_in(entry, version)):
                self.seats += own.stand_ins(charter)
        for record in (it for it in self.records if isinstance(it, OfStandIn)):
            for seat in self.seats[1:]:
                if seat.joined.table_id == record.joined:
                    seat.remember(record.signed)

    def _replay(self) -> None:
        """In the order of the file, so that of two conflicting entries ours stays the first."""
        try:
            data = self._disk.read(self.path)
        except FileNotFoundError:
            return
        for raw in transcript.salvage(self.referee.charter, data):
            with suppress(Unsigned):
                self.tables.receive(self.referee.parse(raw), stored=True)
                self._entries[raw] = None
            while due := self.tables.ready():
                for entry in due:
                    self.tables.receive(entry, stored=True)
        self._set_damaged_aside(data)

    def _set_damaged_aside(self, data: bytes) -> None:
        if not self._is_within(data):
            self._disk.replace(self._disk.free_name(self.path.with_suffix(".damaged")), data)

    def _is_within(self, data: bytes) -> bool:
        """Whether a file holds nothing that the transcript lacks, a torn end aside."""
        try:
            stored = transcript.parse(data)
        except NotATranscript:
            return self._whole().startswith(data)
        is_ours = stored.charter == self.referee.charter and not stored.junk
        return is_ours and self._entries.keys() >= set(stored.entries)

    def _whole(self) -> bytes:
        return transcript.to_bytes(self.referee.charter, self._entries)

    def _start_transcript(self, path: Path) -> _Log:
        log = _Log(self._disk, path, self._whole)
        self._open.callback(log.close)
        return log

    # What a peer needs

    def append(self, entry: bytes) -> None:
        if entry in self._entries:
            return
        record = transcript.record_of(self.referee.charter, entry)
        self._transcript.add(record)
        if self._copy:
            try:
                self._copy.add(record)
            except OSError as error:  # the game does not depend on the copy
                path, self._copy = self._copy.path, None
                self.copy_failed(path, error)
        self._entries[entry] = None
        if self.tables.offences or step_of(entry) >= RESIGNATION:
            self.sync()  # no commit will follow to do it

    def commit(self, signed: Signed, seat: Seat) -> None:
        self.sync()
        is_stored = self.keys is not None and seat.credentials in self.keys.seats
        self._store(Own(signed) if is_stored else OfStandIn(seat.joined.table_id, signed))

    def sync(self) -> None:
        self._transcript.sync()

    # The rest

    def record(self, record: Record) -> None:
        """Add a hint to the seat file, in place of the last on the same subject."""
        if self.keys:
            older = [it for it in self.records if seat_file.supersedes(record, it)]
            if record not in older[-1:]:
                self._store(record, older)

    def _store(self, record: Record, superseded: Sequence[Record] = ()) -> None:
        """Each record is synced before the next is written, so only the last can be torn."""
        if getattr(record, "since", 1) > seat_file.format_for(self.records):
            self.records.append(record)
            self._secrets.restart()  # under a later format
            return
        self._secrets.add(seat_file.to_bytes(record), supersedes=bool(superseded))
        self._secrets.sync()
        self.records.append(record)
        for old in superseded:
            self.records.remove(old)

    @property
    def levels(self) -> dict[int, str]:
        """Of the bots that sat down with us, by seat."""
        bots = zip(self.seats[1:], self.keys.bots if self.keys else (), strict=False)
        return {seat.number: level for seat, level in bots}

    @property
    def copy_path(self) -> Path | None:
        copies = [record for record in self.records if isinstance(record, Copy)]
        return Path(os.fsdecode(copies[-1].path)) if copies else None

    def entries_in(self, copy: Path) -> list[bytes]:
        """What an earlier copy of this game holds. It may be more than we still do."""
        with suppress(OSError, NotATranscript):
            stored = transcript.parse(self._disk.read(copy)) if copy.is_file() else None
            if stored and stored.charter == self.referee.charter:
                return stored.entries
        return []

    def copy_to(self, path: Path) -> Path | None:
        """Keep a copy from now on. Returns where another file that stood there was moved."""
        self.record(Copy.at(path))
        self._copy_named, path = path, Path(os.path.realpath(path))
        if path == self.path.resolve():
            return None
        try:
            in_the_way = path.is_file() and not self._is_within(self._disk.read(path))
            moved = self._disk.set_aside(path, path) if in_the_way else None
            self._copy = self._start_transcript(path)
        except OSError as error:
            self.copy_failed(path, error)
            return None
        return moved

    def stop_copying(self) -> None:
        if self._copy:
            self._copy.close()
        self._copy = None

    @property
    def live_path(self) -> Path:
        """The copy as the player named it, while that is being kept, or else the transcript."""
        return self._copy_named if self._copy else self.path

    def restore_deleted(self) -> None:
        """Write our files again, if someone has deleted them while we play."""
        for log in (self._secrets, self._transcript) if self.keys else (self._transcript,):
            if not self._disk.exists(log.path):
                log.restart()

    def whole_file(self) -> Path:
        """A file that holds the whole game now: the copy if it does, or else the transcript."""
        self.restore_deleted()
        self.sync()
        if not self._transcript.is_whole():
            self._set_damaged_aside(self._disk.read(self.path))
            self._transcript.restart()
        with suppress(OSError):
            if self._copy and self._copy.is_whole():
                return self.live_path
        return self.path

    def close(self) -> None:
        with suppress(OSError):
            self._open.close()

    def abandon(self) -> None:
        """Take a closed journal out of the list of games, deleting nothing."""
        folder = self.path.parent.with_name("abandoned")
        for path in (self.path.with_suffix(seat_file.SUFFIX), self.path):
            if self._disk.exists(path):  # a spectator has no seat file
                self._disk.set_aside(path, folder / path.name)


def read_seat(disk: Disk, path: Path) -> tuple[Keys, list[Record], Charter]:
    try:
        keys, records = seat_file.parse(disk.read(path))
        return keys, records, transcript.playable_charter(keys.charter)
    except (Malformed, NotATranscript):
        raise Problem(
            _(
                "The seat's secrets in {path} are damaged, or were saved by a newer version.\n"
                "Playing on could sign a step twice, so nothing was changed. Upgrade Bulbous, "
                "or start a new game."
            ).format(path=path)
        ) from None
