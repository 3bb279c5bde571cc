"""Finds the open records in a file, as people save and type them."""

import json
import re
from codecs import getincrementaldecoder
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import IncrementalNewlineDecoder
from typing import Any, BinaryIO
from unicodedata import normalize

from bulbous_p2p.audit.sources import shown
from bulbous_p2p.engine.contract import Unreadable
from bulbous_p2p.i18n import _
from bulbous_p2p.store.transcript import MAGIC
from bulbous_p2p.table.limits import FILE_BYTES, FILE_RECORDS

RECORD_CHARACTERS = 2**20
"""Several times the longest game, however it is laid out."""

MOST_SLIPS = 100
"""After this many records that are not JSON, the file is taken for something else."""

_CHUNK_BYTES = 64 * 1024
_SPELLINGS = {"colors": "colours"}
_ODD_SPACES = "\u00a0\u2000-\u200b\u202f\u3000\ufeff\x1a\f\v"
# What is not UTF-8 is taken to be as older Windows programs save it.
_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}

# What editors and habit add to JSON. Proper JSON is matched too, in long runs, and left alone.
_HABITS = re.compile(
    r'(?P<proper>(?:"(?:[^"\\\n]++|\\.)*+"?|[ \t\n:{}\[\]]++|,(?!\s*+[\]}])'
    r"|(?!(?i:true|false|null)\b)\w++)++)"
    r'|[“”„](?P<curly>[^“”"\n]*+)(?P<closed>[“”"]?)'
    r"|(?P<truth>\b(?i:true|false|null)\b)"
    rf"|(?://|#|```).*|,|[{_ODD_SPACES}]++"
)
_BETWEEN_RECORDS = re.compile(r"[\s,\]]*+(?:\[[\s,\]]*+){0,8}")
_BETWEEN_EVENTS = re.compile(r"[\s,]*+")
_EVENTS = re.compile(r'"\s*events\s*"\s*:\s*\[', re.IGNORECASE)


class Fields(Mapping[str, Any]):
    """A JSON object whose keys are read in any letter case and either spelling.

    A key that is given two values is an error only if it is read: unknown keys are ignored.
    One that is null is not given.
    """

    def __init__(self, pairs: Sequence[tuple[str, Any]]) -> None:
        self._values: dict[str, list[Any]] = {}
        for written, value in pairs:
            key = written.strip().lower()
            if value is not None:
                self._values.setdefault(_SPELLINGS.get(key, key), []).append(value)

    def __getitem__(self, key: str) -> Any:
        first, *others = self._values[key]
        if any(type(other) is not type(first) or other != first for other in others):
            raise Unreadable('"{key}" is given twice, with different values. Keep one.', key=key)
        return _meant(first)

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


def _meant(value: Any) -> Any:
    """A word in any letter case, or a number such as 1.0, or a number or a truth in quotes."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, str):
        return value
    word = normalize("NFKC", value).strip().lower()
    if re.fullmatch("[0-9]{1,3}", word):
        return int(word)
    return {"true": True, "yes": True, "false": False, "no": False}.get(word, word)


@dataclass(frozen=True, slots=True)
class Written:
    """A record, and where it stands. Lines count from 1."""

    fields: Fields
    line: int
    text: str

    def line_of(self, event: int) -> int:
        """The line of an event, or else the record's first."""
        with suppress(ValueError):
            if opening := _EVENTS.search(self.text):
                at = _past(_BETWEEN_EVENTS, self.text, opening.end())
                for _earlier in range(event):
                    at = _past(_BETWEEN_EVENTS, self.text, _DECODER.raw_decode(self.text, at)[1])
                return self.line + self.text.count("\n", 0, at)
        return self.line


@dataclass(frozen=True, slots=True)
class Slip:
    """Something that is no record. It has no `line` if it is the whole file."""

    reason: str
    line: int | None = None


class _GiveUp(Exception):
    """The rest of the file is not worth reading. The argument is a `Slip`."""


_DECODER = json.JSONDecoder(object_pairs_hook=tuple, strict=False)  # an object is its pairs


def records_in(file: BinaryIO, name: str, size: int = 0) -> Iterator[Written | Slip]:
    """Always yields something. `size` is the file's, where it is known. Raises `OSError`."""
    count = slips = 0
    try:
        for count, found in enumerate(_scan(_texts(file, name, size)), 1):
            slips += isinstance(found, Slip)
            if slips > MOST_SLIPS:
                text = _("Too much of the file is not JSON, so the rest was not read.")
                raise _GiveUp(Slip(text, found.line))
            if count > FILE_RECORDS:
                text = _("The file holds more than {limit} records. Split it here.")
                raise _GiveUp(Slip(text.format(limit=FILE_RECORDS), found.line))
            yield found
    except _GiveUp as stop:
        yield stop.args[0]
    else:
        if not count:
            yield Slip(_("The file holds no record."))


def _texts(file: BinaryIO, name: str, size: int) -> Iterator[str]:
    """The file piece by piece, decoded, and with plain line ends."""
    data = file.read(_CHUNK_BYTES)
    if data.startswith(MAGIC):
        text = _("This is a transcript, and not an open record. Try: bulbous audit {file}")
        raise _GiveUp(Slip(text.format(file=shown(name))))
    encoding = json.detect_encoding(data)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    decoder = IncrementalNewlineDecoder(getincrementaldecoder(encoding)(errors), translate=True)
    read = 0
    while data:
        read += len(data)
        if max(size, read) > FILE_BYTES:
            text = _("The file is larger than {limit} MiB. If it does hold records, split it.")
            raise _GiveUp(Slip(text.format(limit=FILE_BYTES // 2**20)))
        piece = decoder.decode(data)
        if "\0" in piece and read == len(data):
            raise _GiveUp(Slip(_("The file is not text, so it holds no open record.")))
        yield piece if piece.isascii() else piece.translate(_WINDOWS)
        data = file.read(_CHUNK_BYTES)
    yield decoder.decode(b"", final=True).translate(_WINDOWS)


def _scan(pieces: Iterator[str]) -> Iterator[Written | Slip]:
    """Objects, one after another or in a list, through a window that two records would fit."""
    window, line, more = "", 1, True
    while more:
        while len(window) <= 2 * RECORD_CHARACTERS and (piece := next(pieces, None)) is not None:
            window += piece
        more = len(window) > 2 * RECORD_CHARACTERS
        text, end = _HABITS.sub(_strictly, window), 0
        while not (more and end > RECORD_CHARACTERS):
            start = _past(_BETWEEN_RECORDS, text, end)
            if start == len(text) and not more:
                return
            line += text.count("\n", end, start)
            found, following = _record(text, start, line)
            if following - end > RECORD_CHARACTERS:
                reason = _("No record ends within {limit} characters, so the rest was not read.")
                raise _GiveUp(Slip(reason.format(limit=RECORD_CHARACTERS), line))
            yield found
            line += text.count("\n", start, following)
            end = following
        window = window[end:]


def _strictly(found: re.Match[str]) -> str:
    """The strict JSON that was meant. It has the same length, so every place stays where it was."""
    if found["curly"] is not None:
        return f'"{found["curly"]}' + '"' * len(found["closed"])
    return found["proper"] or (found["truth"] or " " * len(found[0])).lower()


def _record(text: str, start: int, line: int) -> tuple[Written | Slip, int]:
    """What stands at `start`, and where to go on: after a slip, at the next line that opens one."""
    try:
        value, end = _DECODER.raw_decode(text, start)
    except RecursionError:
        reason = _("The brackets are nested far more deeply than in any record.")
        raise _GiveUp(Slip(reason, line)) from None
    except ValueError as error:
        value = error
    if isinstance(value, tuple):
        return Written(Fields(value), line, text[start:end]), end
    end = _next_record(text, start)
    return _slip(value, text[start:end].rstrip(), start, line), end


def _next_record(text: str, start: int) -> int:
    """The next brace that opens a line, and is indented no further than the one at `start`."""
    margin = text[text.rfind("\n", 0, start) + 1 : start]
    following = re.compile(rf"\n(?=[ \t]{{0,{min(len(margin), 80)}}}\{{)").search(text, start)
    return following.start() if following else len(text)


def _slip(error: object, record: str, start: int, line: int) -> Slip:
    if not record.startswith("{"):
        return Slip(_("A record must be a JSON object, which starts with a curly bracket."), line)
    if not isinstance(error, json.JSONDecodeError):
        return Slip(_("The record holds a number that is far too long."), line)
    at = error.pos - start
    if at >= len(record) or error.msg.startswith("Unterminated"):
        text = _("The record stops short: a closing quote or bracket is missing.")
        return Slip(text, line + record.count("\n", 0, at))
    text = _('This is not JSON, at "{text}". Look for a missing comma, bracket or double quote.')
    near = shown(record[at : at + 16].partition("\n")[0])
    return Slip(text.format(text=near), line + record.count("\n", 0, at))


def _past(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at
