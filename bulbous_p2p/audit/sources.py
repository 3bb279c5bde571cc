"""The files that a command was given: by name, in folders, or on standard input."""

# ruff: noqa: PTH110, PTH112, PTH113 (for a name that is too long, Path raises and os.path says no)

import codecs
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _, cause_of
from bulbous_p2p.store import transcript
from bulbous_p2p.store.transcript import MAGIC, SUFFIX, NotATranscript, Transcript
from bulbous_p2p.table.limits import FILE_BYTES
from bulbous_p2p.table.text import clean

STANDARD_INPUT = "-"
OPENING_BYTES = 4096
_MARKS = b"\0" + codecs.BOM_UTF8 + codecs.BOM_UTF16


@dataclass(frozen=True, slots=True)
class Source:
    """A transcript to read, in this process or another. A pipe has been read into `data`."""

    name: str
    data: bytes | None = field(default=None, repr=False)

    def opening(self) -> bytes:
        """The first few bytes, or none if they cannot be read."""
        with suppress(OSError), self._open() as file:
            return file.read(OPENING_BYTES)
        return b""

    def read(self) -> Transcript:
        """Raises `NotATranscript`."""
        if re.match(rb"\s*(\[\s*)?\{", self.opening().translate(None, _MARKS)):
            raise NotATranscript(
                _(
                    "This looks like an open record, which has no signatures to check. "
                    "Try: bulbous score {file}"
                ).format(file=shown(self.name))
            )
        try:
            if self.data is None:
                return transcript.read(Path(self.name))
            return transcript.parse(self.data)
        except OSError as error:
            raise NotATranscript(cannot_read(error)) from None

    def _open(self) -> BinaryIO:
        return Path(self.name).open("rb") if self.data is None else BytesIO(self.data)


def source(name: str) -> Source:
    """Raises nothing: what is wrong with a file is said when it is read."""
    # A worker has other descriptors than ours, so it cannot open /dev/stdin or /dev/fd/3.
    if name == STANDARD_INPUT or name.startswith("/dev/") or not os.path.isfile(name):
        with suppress(OSError), opened(name) as pipe:
            data = pipe.read(OPENING_BYTES)
            return Source(name, data + pipe.read(FILE_BYTES * data.startswith(MAGIC)))
    return Source(name)


def opened(name: str) -> AbstractContextManager[BinaryIO]:
    """Raises `OSError`."""
    if name != STANDARD_INPUT:
        return Path(name).open("rb")
    return nullcontext(sys.stdin.buffer if sys.stdin else BytesIO())


def names_in(paths: Iterable[str]) -> Iterator[str]:
    """Each path that is no folder, and the transcripts at any depth of each that is."""
    for path in paths:
        if path == STANDARD_INPUT or not os.path.isdir(path):
            yield path
            continue
        closed: list[OSError] = []
        for folder, folders, files in os.walk(path, onerror=closed.append):
            folders.sort()
            names = (str(Path(folder, file)) for file in sorted(files))
            yield from filter(_is_transcript, names)
        yield from (error.filename for error in closed)


def count_in(paths: Sequence[str]) -> int:
    """How many names `names_in` will give. Raises `Problem` if there is nothing to read at all."""
    if not any(map(_exists, paths)):
        require(paths)
    if count := sum(1 for _name in names_in(paths)):
        return count
    text = _("There is no transcript in {folder}.\nThe name of a transcript ends in {suffix}.")
    raise Problem(text.format(folder=", ".join(map(shown, paths)), suffix=SUFFIX))


def require(paths: Iterable[str]) -> None:
    """Raises `Problem` unless each exists."""
    for path in paths:
        if not _exists(path):
            raise Problem(f"{shown(path)}: {cannot_read(FileNotFoundError())}")


def _exists(path: str) -> bool:
    return path == STANDARD_INPUT or os.path.exists(path)


def _is_transcript(name: str) -> bool:
    """By its suffix or its first bytes: mail and chat programs rename what they carry."""
    # macOS leaves a ._ twin beside each file that it copies to a stick or into an archive.
    if not os.path.isfile(name) or Path(name).name.startswith("."):
        return False
    return name.lower().endswith(SUFFIX) or Source(name).opening().startswith(MAGIC)


def cannot_read(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return _("There is no such file. Check the name and the folder.")
    if isinstance(error, IsADirectoryError):
        return _("This is a folder. Name one file in it.")
    return _("The file cannot be read: {cause}.").format(cause=cause_of(error))


def shown(name: str) -> str:
    """A file's name with nothing that a terminal would obey, or that cannot be encoded."""
    return "".join(letter if letter == " " or clean(letter) else "?" for letter in name)
