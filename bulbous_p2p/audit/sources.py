"""The files that a command was given: by name, in folders or archives, or on standard input."""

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

from bulbous_p2p.audit import archives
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
    refusal: str = ""
    """Why an archive gives no transcript."""

    def opening(self) -> bytes:
        """The first few bytes, or none if they cannot be read."""
        with suppress(OSError), self._open() as file:
            return file.read(OPENING_BYTES)
        return b""

    def read(self) -> Transcript:
        """Raises `NotATranscript`."""
        if self.refusal:
            raise NotATranscript(self.refusal)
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
    if (data := _in_archive(name)) is not None:
        return Source(name, data)
    # A worker has other descriptors than ours, so it cannot open /dev/stdin or /dev/fd/3.
    if name == STANDARD_INPUT or name.startswith("/dev/") or not os.path.isfile(name):
        with suppress(OSError), opened(name) as pipe:
            data = pipe.read(OPENING_BYTES)
            if archives.kind_of(data):
                data += pipe.read(archives.UNPACKED_BYTES)
                return _only_transcript(name, archives.unpack(data, name))
            return Source(name, data + pipe.read(FILE_BYTES * data.startswith(MAGIC)))
    elif contents := _archive(name):
        return _only_transcript(name, contents)
    return Source(name)


def _archive(name: str) -> archives.Contents | None:
    is_file = name != STANDARD_INPUT and not name.startswith("/dev/") and os.path.isfile(name)
    with suppress(OSError):
        if is_file and archives.kind_of(Source(name).opening()):
            return archives.contents_of(Path(name))
    return None


def _in_archive(name: str) -> bytes | None:
    """An archive is named like a folder: `games.zip/friday/final.bulb`."""
    if not _is_there(name):
        for parent in Path(name).parents:
            if contents := _archive(str(parent)):
                return contents.transcripts.get(Path(name).relative_to(parent).as_posix())
    return None


def _only_transcript(name: str, contents: archives.Contents) -> Source:
    if len(contents.transcripts) == 1 and not contents.fault:
        return Source(name, next(iter(contents.transcripts.values())))
    return Source(name, b"", contents.reason())


def opened(name: str) -> AbstractContextManager[BinaryIO]:
    """Raises `OSError`."""
    if name != STANDARD_INPUT:
        return Path(name).open("rb")
    return nullcontext(sys.stdin.buffer if sys.stdin else BytesIO())


def names_in(paths: Iterable[str]) -> Iterator[str]:
    """Each path that is no folder, and the transcripts at any depth of each that is.

    An archive gives its transcripts, and then its own name if some of it cannot be read.
    """
    for path in paths:
        if path == STANDARD_INPUT or not os.path.isdir(path):
            yield from _unpacked(path, named=True)
            continue
        closed: list[OSError] = []
        for folder, folders, files in os.walk(path, onerror=closed.append):
            folders.sort()
            names = (str(Path(folder, file)) for file in sorted(files))
            yield from (it for name in filter(_is_wanted, names) for it in _unpacked(name))
        yield from (error.filename for error in closed)


def _unpacked(name: str, named: bool = False) -> Iterator[str]:
    """One that was `named` is never passed over in silence."""
    contents = _archive(name)
    if contents:
        yield from (f"{name}/{member}" for member in contents.transcripts)
    if not contents or contents.fault or (named and not contents.transcripts):
        yield name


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
    return _is_there(path) or _in_archive(path) is not None


def _is_there(path: str) -> bool:
    return path == STANDARD_INPUT or os.path.exists(path)


def _is_wanted(name: str) -> bool:
    """By its suffix or its first bytes: mail and chat programs rename what they carry."""
    # macOS leaves a ._ twin beside each file that it copies to a stick or into an archive.
    if not os.path.isfile(name) or Path(name).name.startswith("."):
        return False
    known = Path(name).suffix.lower() in (SUFFIX, *archives.SUFFIXES)
    return known or Source(name).opening().startswith(MAGIC)


def cannot_read(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return _("There is no such file. Check the name and the folder.")
    if isinstance(error, IsADirectoryError):
        return _("This is a folder. Name one file in it.")
    return _("The file cannot be read: {cause}.").format(cause=cause_of(error))


def shown(name: str) -> str:
    """A file's name with nothing that a terminal would obey, or that cannot be encoded."""
    return "".join(letter if letter == " " or clean(letter) else "?" for letter in name)
