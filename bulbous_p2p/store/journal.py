"""Keeps a running game on disk, and brings it back after a crash."""

import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from typing import Self

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.store import seat_file, transcript
from bulbous_p2p.store.disk import Appender, Disk
from bulbous_p2p.store.framing import framed
from bulbous_p2p.store.seat_file import Copy, Keys, Own, Record
from bulbous_p2p.store.transcript import NotATranscript
from bulbous_p2p.table.charter import Charter
from bulbous_p2p.table.codec import Malformed
from bulbous_p2p.table.entry import Entry, Unsigned
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.seat import Seat, Signed


def stem(table: bytes, seat: int | str) -> str:
    """Files are named by table id and seat, never by anything that a player typed."""
    return f"{table.hex()[:16]}-{seat}"


class Journal:
    """The transcript, its copy for `--out`, and for a player the seat file.

    Writing may raise `OSError`. Whatever was committed before that is safe.
    """

    def __init__(self, disk: Disk, path: Path, charter: Charter) -> None:
        self.path = path
        self.referee = Referee(charter)
        self.seats: list[Seat] = []
        self.keys: Keys | None = None
        self.records: list[Record] = []
        self.copy_failed: Callable[[Path, OSError], None] = lambda path, error: None
        self._disk = disk
        self._entries: list[bytes] = []
        self._open = ExitStack()
        self._copy: tuple[Path, Appender] | None = None
        self._unsynced = False

    @classmethod
    def for_spectator(cls, disk: Disk, folder: Path, charter: Charter, tag: str) -> Self:
        journal = cls(disk, folder / (stem(charter.table, tag) + transcript.SUFFIX), charter)
        journal._start_transcript()
        return journal

    @classmethod
    def create(cls, disk: Disk, folder: Path, keys: Keys) -> Self:
        charter = transcript.playable_charter(keys.charter)
        seat = keys.seats[0].seat_in(charter)
        assert seat is not None
        path = folder / (stem(charter.table, seat) + seat_file.SUFFIX)
        with suppress(FileNotFoundError):
            disk.read(path)
            raise FileExistsError(path)  # a new file would forget what this seat has signed
        disk.replace(path, seat_file.HEADER + seat_file.to_bytes(keys), private=True)
        return cls.reopen(disk, path)

    @classmethod
    def reopen(cls, disk: Disk, seat_path: Path) -> Self:
        """Take a seat again, with every entry that its transcript still holds checked anew."""
        with ExitStack() as opened:
            release = disk.lock(seat_path.with_suffix(".lock"))
            if release is None:
                raise Problem(
                    _(
                        "This seat is already being played by another Bulbous on this computer.\n"
                        "Go back to that window, or close it and try again."
                    )
                )
            opened.callback(release)
            keys, records, charter = read_seat(disk, seat_path)
            journal = cls(disk, seat_path.with_suffix(transcript.SUFFIX), charter)
            opened.callback(journal.close)
            journal.keys, journal.records = keys, records
            history = [record.signed for record in records if isinstance(record, Own)]
            journal.seats = [Seat(journal.referee, own, history) for own in keys.seats]
            journal._replay()

            # Written afresh, so that nothing is ever appended after a torn record.
            whole = seat_file.HEADER + b"".join(map(seat_file.to_bytes, (keys, *records)))
            disk.replace(seat_path, whole, private=True)
            journal._secrets = disk.append(seat_path)
            journal._open.callback(journal._secrets.close)
            journal._start_transcript()
            journal._open.callback(release)
            opened.pop_all()
        return journal

    def _replay(self) -> None:
        """In the order of the file, so that of two conflicting entries ours stays the first."""
        try:
            data = self._disk.read(self.path)
        except FileNotFoundError:
            return
        damaged = True
        with suppress(NotATranscript):
            stored = transcript.parse(data)
            damaged = stored.junk
            for raw in stored.entries:
                try:
                    self._replay_entry(Entry.parse(raw))
                except Unsigned:
                    damaged = True
        if damaged:
            self._disk.replace(self.path.with_suffix(".damaged"), data)

    def _replay_entry(self, entry: Entry) -> None:
        due = [entry]
        while due:
            self._entries += [kept.raw for it in due for kept in self.referee.receive(it)]
            due = self.referee.ready()

    def _start_transcript(self) -> None:
        self._disk.replace(self.path, transcript.to_bytes(self.referee.charter, self._entries))
        self._transcript = self._disk.append(self.path)
        self._open.callback(self._transcript.close)

    # What a peer needs

    def append(self, entry: bytes) -> None:
        self._transcript.write(framed(entry))
        self._entries.append(entry)
        self._unsynced = True
        if self._copy:
            path, file = self._copy
            try:
                file.write(framed(entry))
            except OSError as error:  # the game does not depend on the copy
                self._copy = None
                self.copy_failed(path, error)

    def commit(self, signed: Signed) -> None:
        self.sync()
        self._secrets.write(seat_file.to_bytes(Own(signed)))
        self._secrets.sync()

    def sync(self) -> None:
        if self._unsynced:
            self._transcript.sync()
            self._unsynced = False

    # The rest

    def record(self, record: Record) -> None:
        """Add a hint to the seat file. Losing it in a crash would do no harm."""
        if self.keys and record not in self.records[-1:]:
            self._secrets.write(seat_file.to_bytes(record))
            self.records.append(record)

    @property
    def copy_path(self) -> Path | None:
        copies = [record for record in self.records if isinstance(record, Copy)]
        return Path(os.fsdecode(copies[-1].path)) if copies else None

    def copy_to(self, path: Path) -> Path | None:
        """Keep a copy from now on. Returns where another file that stood there was moved."""
        self.record(Copy(os.fsencode(path)))
        if path == self.path.resolve():
            return None
        try:
            moved = _make_way(path, self.referee.charter.table)
            self._disk.replace(path, transcript.to_bytes(self.referee.charter, self._entries))
            self._copy = path, self._disk.append(path)
        except OSError as error:
            self.copy_failed(path, error)
            return None
        self._open.callback(self._copy[1].close)
        return moved

    def close(self) -> None:
        with suppress(OSError), self._open:
            self.sync()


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


def _make_way(path: Path, table: bytes) -> Path | None:
    """Never overwrite anything but an earlier copy of this same game."""
    if not path.is_file() or not path.stat().st_size:
        return None
    with suppress(NotATranscript), path.open("rb") as file:
        if transcript.table_in(file.read(64)) == table:
            return None
    spare: Iterable[Path] = (path.with_stem(f"{path.stem}.{number}") for number in count(1))
    return path.rename(next(name for name in spare if not name.exists()))
