"""The few things that the store asks of a disk, so that a simulated one can stand in."""

import errno
import os
import sys
import time
from collections.abc import Callable
from itertools import chain, count
from pathlib import Path
from typing import Protocol, TypeVar

from bulbous_p2p.i18n import _
from bulbous_p2p.table.limits import FILE_BYTES

_BINARY = getattr(os, "O_BINARY", 0)
_SHARING_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8) if sys.platform == "win32" else ()

T = TypeVar("T")


class InUse(OSError):
    """Another program, such as a virus scanner or a backup, keeps the file open."""


def _when_free(action: Callable[[], T], path: Path) -> T:
    """Windows denies access to a file that another program has open. That seldom lasts."""
    for pause in _SHARING_PAUSES:
        try:
            return action()
        except PermissionError:
            if not (path.is_file() and os.access(path, os.W_OK)):
                break
            time.sleep(pause)
    else:
        if _SHARING_PAUSES:
            raise InUse(errno.EBUSY, _("Another program has it open"), str(path))
    return action()


class Appender(Protocol):
    def write(self, data: bytes) -> None: ...

    def sync(self) -> None: ...

    def close(self) -> None: ...


class Disk:
    """The real one. Every method may raise `OSError`."""

    def read(self, path: Path) -> bytes:
        """Stops one byte past the limit on files."""
        with _when_free(lambda: path.open("rb"), path) as file:
            return file.read(min(os.fstat(file.fileno()).st_size, FILE_BYTES) + 1)

    def replace(self, path: Path, data: bytes, private: bool = False) -> None:
        """Durably, and all at once: after a crash the file is wholly old or wholly new."""
        if path.exists() and not path.is_file():  # such as /dev/null, which root could replace
            raise OSError(errno.EINVAL, _("Not an ordinary file"), str(path))
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
        file = _File(draft, os.O_CREAT | os.O_TRUNC, 0o600 if private else 0o666)
        try:
            try:
                file.write(data)
                file.sync()
            finally:
                file.close()
            _when_free(lambda: draft.replace(path), path if path.exists() else draft)
        finally:
            draft.unlink(missing_ok=True)
        if sys.platform != "win32":
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            except OSError as error:
                if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # shared folders cannot
                    raise
            finally:
                os.close(folder)

    def exists(self, path: Path) -> bool:
        return os.path.lexists(path)

    def remove(self, path: Path) -> None:
        _when_free(path.unlink, path)

    def move(self, path: Path, to: Path) -> None:
        to.parent.mkdir(parents=True, exist_ok=True)
        _when_free(lambda: path.rename(to), path)

    def set_aside(self, path: Path, name: Path) -> Path:
        """Move a file to that name or, if it is taken, to a numbered one. Returns which."""
        self.move(path, free := self.free_name(name))
        return free

    def free_name(self, path: Path) -> Path:
        numbered = (path.with_stem(f"{path.stem}.{number}") for number in count(1))
        return next(name for name in chain([path], numbered) if not self.exists(name))

    def append(self, path: Path) -> Appender:
        return _when_free(lambda: _File(path, os.O_APPEND), path)

    def lock(self, path: Path) -> Callable[[], None] | None:
        """Returns how to release the lock, or None if another process holds it."""
        from filelock import FileLock, Timeout  # slow to import, so not before the first screen

        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(path, thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return None
        return lock.release


class _File:
    def __init__(self, path: Path, flags: int, mode: int = 0o600) -> None:
        self._fd = os.open(path, os.O_WRONLY | _BINARY | flags, mode)

    def write(self, data: bytes) -> None:
        while data:
            data = data[os.write(self._fd, data) :]

    def sync(self) -> None:
        if sys.platform == "darwin":
            import fcntl

            try:
                fcntl.fcntl(self._fd, fcntl.F_FULLFSYNC)  # fsync stops at the drive's cache there
                return
            except OSError:
                pass  # network and FAT volumes lack it
        os.fsync(self._fd)

    def close(self) -> None:
        """Closing twice must not close another file that has since been given the number."""
        fd, self._fd = self._fd, -1
        if fd >= 0:
            os.close(fd)
