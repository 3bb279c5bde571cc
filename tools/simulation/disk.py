"""A disk in memory, which can fill up, and which loses or tears what was not synced."""

import errno
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from bulbous_p2p.store.disk import Appender, Disk


@dataclass
class File:
    data: bytes
    synced: int
    """How many of the bytes would survive a power cut."""


class SimulatedDisk(Disk):
    """`moment` is called before and after every write and sync. It raises to kill the caller."""

    def __init__(self, rng: Random, moment: Callable[[], None] = lambda: None) -> None:
        self.files: dict[Path, File] = {}
        self.locks: set[Path] = set()
        self.room: int | None = None  # bytes that can still be written
        self.moment = moment
        self._rng = rng

    def read(self, path: Path) -> bytes:
        if path not in self.files:
            raise FileNotFoundError(path)
        return self.files[path].data

    def replace(self, path: Path, data: bytes, private: bool = False) -> None:
        self.moment()
        if self.fit(data) != data:
            raise _full()
        self.put(path, data)
        self.moment()

    def exists(self, path: Path) -> bool:
        return path in self.files

    def remove(self, path: Path) -> None:
        self.files.pop(path, None)

    def move(self, path: Path, to: Path) -> None:
        self.moment()
        self.files[to] = self.files.pop(path)
        self.moment()

    def append(self, path: Path) -> Appender:
        return _Appender(self, self.files[path])

    def lock(self, path: Path) -> Callable[[], None] | None:
        if path in self.locks:
            return None
        self.locks.add(path)
        return lambda: self.locks.discard(path)

    def put(self, path: Path, data: bytes) -> None:
        self.files[path] = File(data, len(data))

    def fit(self, data: bytes) -> bytes:
        """As much of the data as there is room for."""
        if self.room is not None:
            data = data[: self.room]
            self.room -= len(data)
        return data

    def lose_power(self) -> None:
        """Of the unsynced bytes, keep none, a part, or a part with a hole of zeros in it."""
        for path, file in list(self.files.items()):
            start, stop, end = sorted(
                self._rng.randint(file.synced, len(file.data)) for _ in range(3)
            )
            holed = file.data[:start] + bytes(stop - start) + file.data[stop:end]
            self.put(path, self._rng.choice((file.data[: file.synced], file.data[:end], holed)))


@dataclass
class _Appender:
    disk: SimulatedDisk
    file: File

    def write(self, data: bytes) -> None:
        self.disk.moment()
        written = self.disk.fit(data)
        self.file.data += written
        if written != data:
            raise _full()
        self.disk.moment()

    def sync(self) -> None:
        self.disk.moment()
        self.file.synced = len(self.file.data)
        self.disk.moment()

    def close(self) -> None:
        """Closing a file syncs nothing."""


def _full() -> OSError:
    return OSError(errno.ENOSPC, "No space left on device")
