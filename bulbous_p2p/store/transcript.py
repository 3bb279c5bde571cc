"""The transcript file: a header, then the charter and the entries as records, in any order."""

import struct
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Illegal
from bulbous_p2p.i18n import _
from bulbous_p2p.store.framing import OVERHEAD, end_of_record, framed
from bulbous_p2p.table import codec
from bulbous_p2p.table.charter import Charter, read_charter, version_in
from bulbous_p2p.table.limits import FILE_BYTES, FILE_RECORDS
from bulbous_p2p.table.versions import UnknownVersion

MAGIC = b"BULBOUS\n"
FORMATS = (1, 2)
SUFFIX = ".bulb"
_HEADER = struct.Struct(">8sH32s")  # magic, format, table id


class NotATranscript(Exception):
    """No table can be read from the file. The message says why, in plain words."""


@dataclass(frozen=True, slots=True)
class Transcript:
    """A file taken apart. No signature has been checked yet."""

    charter: Charter
    entries: list[bytes]
    """In the order of the file, each once."""
    torn: bool
    """The last record was cut short, as a crash or a hasty copy leaves it."""
    junk: bool
    """Some bytes were not framed as this table's records, or came after the limit on those."""


def to_bytes(charter: Charter, entries: Iterable[bytes] = ()) -> bytes:
    header = _HEADER.pack(MAGIC, charter.version.transcript_format, charter.table_id)
    return b"".join((header, framed(charter.raw), *(record_of(charter, it) for it in entries)))


def record_of(charter: Charter, entry: bytes) -> bytes:
    """In format 2 an entry may be of a later table, so the game's id is put before it."""
    return framed(entry if charter.version.transcript_format == 1 else charter.table_id + entry)


def read(path: Path) -> Transcript:
    """Raises `NotATranscript` or `OSError`."""
    with path.open("rb") as file:
        if path.stat().st_size > FILE_BYTES:
            raise _too_large()
        return read_stream(file)


def read_stream(file: BinaryIO) -> Transcript:
    header = file.read(_HEADER.size)
    table_in(header)  # before reading on, so that a large foreign file costs nothing
    return parse(header + file.read(FILE_BYTES))


def table_in(data: bytes) -> bytes:
    """The table id in a file's header."""
    if not data:
        raise NotATranscript(_("The file is empty."))
    if not MAGIC.startswith(data[: len(MAGIC)]):
        raise NotATranscript(_("The file is not a Bulbous transcript."))
    if len(data) < _HEADER.size:
        raise _no_charter()
    _magic, version, table_id = _HEADER.unpack_from(data)
    if version not in FORMATS:
        raise NotATranscript(
            _(
                "The file has format {theirs}, and this version reads format {ours}. "
                "If it is not damaged, upgrade Bulbous to read it."
            ).format(theirs=version, ours=FORMATS[-1])
        )
    return bytes(table_id)


def parse(data: bytes) -> Transcript:
    if len(data) > FILE_BYTES:
        raise _too_large()
    table_id, file_format = table_in(data), _HEADER.unpack_from(data)[1]
    charter: bytes | None = None
    entries: dict[bytes, None] = {}
    torn = junk = False
    at = _HEADER.size
    for _record in range(FILE_RECORDS):
        if at >= len(data):
            break
        end = end_of_record(data, at)
        record = data[at + OVERHEAD : end] if end else b""
        if end and end > len(data) and table_id.startswith(record[: len(table_id)]):
            torn = True
        elif end and record.startswith(table_id):
            entries[record if file_format == 1 else record[len(table_id) :]] = None
        elif end and _is_charter(record, table_id):
            charter = record
        else:
            junk = True
            if not end or end > len(data) or charter:
                # Every entry starts with the table id, so the rest of the file is not lost.
                found = data.find(table_id, at + OVERHEAD + 1)
                end = found - OVERHEAD if found >= 0 else len(data)
        at = end
    if charter is None:
        with suppress(codec.Malformed), _known_version():
            version_in(data[_HEADER.size + OVERHEAD :])
        raise _no_charter()
    first = playable_charter(charter)
    if first.continues or first.version.transcript_format != file_format:
        raise _no_charter()
    return Transcript(first, list(entries), torn, junk or at < len(data))


def salvage(charter: Charter, data: bytes) -> list[bytes]:
    """The entries in a file of this table, even if its header or its charter is altered."""
    return parse(to_bytes(charter) + data[_HEADER.size : FILE_BYTES - 2**16]).entries


def playable_charter(raw: bytes) -> Charter:
    """Decode a charter, and make sure that this version knows its protocol and its rules."""
    try:
        with _known_version():
            charter = read_charter(raw)
        registry.start(charter.setup)
        return charter
    except Illegal as refusal:
        if refusal.code in ("unknown-game", "broken-game"):
            raise NotATranscript(refusal.translated()) from None
    except codec.Malformed:
        pass
    raise NotATranscript(
        _(
            "The table's charter is malformed, or is for a protocol or rules that this version "
            "does not know. If the file is not damaged, upgrade Bulbous to read it."
        )
    )


def _is_charter(record: bytes, table_id: bytes) -> bool:
    with suppress(codec.Malformed, UnknownVersion):
        return version_in(record).domain.digest("charter", record) == table_id
    return False


@contextmanager
def _known_version() -> Iterator[None]:
    try:
        yield
    except UnknownVersion as unknown:
        text = _(
            "The game was played under protocol {number}, which this version does not know. "
            "If the file is not damaged, upgrade Bulbous to read it."
        )
        raise NotATranscript(text.format(number=unknown.args[0])) from None


def _too_large() -> NotATranscript:
    return NotATranscript(
        _("The file is larger than {limit} MiB, which no transcript is.").format(
            limit=FILE_BYTES // 2**20
        )
    )


def _no_charter() -> NotATranscript:
    return NotATranscript(
        _("The start of the transcript, which names the table, is cut or altered.")
    )
