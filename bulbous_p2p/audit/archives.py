"""The transcripts in a zip or tar archive, or in one compressed file. Nothing is written out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO

from bulbous_p2p.i18n import N_, _
from bulbous_p2p.store.transcript import MAGIC, SUFFIX
from bulbous_p2p.table.limits import FILE_BYTES

UNPACKED_BYTES = 256 * 1024 * 1024
"""Of an archive, and also of all that is unpacked from it."""
MEMBERS = 20_000
SUFFIXES = frozenset(".zip .tar .gz .tgz .bz2 .tbz .tbz2 .xz .txz .7z .rar .zst".split())  # noqa: SIM905

_SIGNATURES = {
    "zip": rb"PK(\x03\x04|\x05\x06)",
    "gzip": rb"\x1f\x8b\x08",
    "bz2": rb"BZh[1-9]",
    "lzma": rb"\xfd7zXZ\x00",
    "tar": rb".{257}ustar",
    "other": rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd",
}
_TOO_LARGE = N_(
    "The archive holds more than {megabytes} MiB or {files} files. Unpack it, and name the folder."
)
_UNKNOWN = N_(
    "This archive has a password, lies in another, or is of a kind that cannot be read here. "
    "Unpack it, and name the folder."
)
_BROKEN = N_("The archive is damaged or cut short. Ask for another copy.")


class _Refused(Exception):
    """Its argument is one of the texts above."""


@dataclass(slots=True)
class Contents:
    """What could be read, by name. A `fault` means that there may have been more."""

    transcripts: dict[str, bytes] = field(default_factory=dict, repr=False)
    fault: str = ""

    def reason(self) -> str:
        """Why the archive cannot stand for one transcript."""
        if self.fault:
            return _(self.fault).format(megabytes=UNPACKED_BYTES >> 20, files=MEMBERS)
        if self.transcripts:
            text = _("The archive holds several transcripts. Name one, as in: {example}")
            return text.format(example=f"games.zip/game{SUFFIX}")
        return _("The archive holds no transcript.")


def kind_of(opening: bytes) -> str | None:
    """By a file's first bytes. None if it is no archive."""
    kinds = (kind for kind, it in _SIGNATURES.items() if re.match(it, opening, re.DOTALL))
    return None if opening.startswith(MAGIC) else next(kinds, None)


def contents_of(path: Path) -> Contents:
    """Raises `OSError`. The latest archive is kept, since its transcripts are asked for in turn."""
    status = path.stat()
    return _contents_of(path.absolute(), status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=1)
def _contents_of(path: Path, size: int, _changed: int) -> Contents:
    if size > UNPACKED_BYTES:
        return Contents(fault=_TOO_LARGE)
    return unpack(path.read_bytes(), path.stem)


def unpack(data: bytes, stem: str) -> Contents:
    """`stem` names the transcript in a file that is merely compressed."""
    contents, room = Contents(), UNPACKED_BYTES
    try:
        for count, (name, file) in enumerate(_members(data, stem), start=1):
            if count > MEMBERS:
                raise _Refused(_TOO_LARGE)
            path = PurePosixPath("/", name.replace("\\", "/"))
            if path.name.startswith("."):  # such as the ._ twins that macOS adds
                continue
            if file is None or path.suffix.lower() in SUFFIXES:
                contents.fault = _UNKNOWN
                continue
            opening = file.read(len(MAGIC))
            if opening == MAGIC or path.suffix.lower() == SUFFIX:
                whole = opening + file.read(min(room, FILE_BYTES))
                if (room := room - len(whole)) < 0:
                    raise _Refused(_TOO_LARGE)
                name = "/".join(part for part in path.parts[1:] if part != "..") or "_"
                name += f" ({count})" * (name in contents.transcripts)
                contents.transcripts[name] = whole
    except _Refused as refusal:
        contents.fault = refusal.args[0]
    except ImportError:  # Python may be built without bz2 or lzma
        contents.fault = _UNKNOWN
    except Exception:  # each library has errors of its own for damaged input, and leaks others
        contents.fault = _BROKEN
    return contents


def _members(data: bytes, stem: str) -> Iterator[tuple[str, IO[bytes] | None]]:
    """Ordinary files, with None for one that cannot be opened."""
    import tarfile
    import zipfile
    from importlib import import_module

    if (kind := kind_of(data)) in ("gzip", "bz2", "lzma"):
        with import_module(kind).open(BytesIO(data)) as packed:
            data = packed.read(UNPACKED_BYTES + 1)
    if len(data) > UNPACKED_BYTES:
        raise _Refused(_TOO_LARGE)
    match kind_of(data):
        case None:
            yield stem, BytesIO(data)
        case "tar":
            with tarfile.open(fileobj=BytesIO(data), mode="r:") as tar:
                yield from ((it.name, tar.extractfile(it)) for it in tar if it.isfile())
                if not data[tar.offset :].startswith(bytes(tarfile.BLOCKSIZE)):
                    raise _Refused(_BROKEN)  # tarfile takes a damaged header for the end
        case "zip":
            with zipfile.ZipFile(BytesIO(data)) as archive:
                for it in archive.infolist():
                    # zipfile sets no bound on what its other methods unpack at one go.
                    usual = it.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
                    locked = it.flag_bits & 1
                    if not it.is_dir():
                        yield it.filename, archive.open(it) if usual and not locked else None
        case _:
            raise _Refused(_UNKNOWN)
