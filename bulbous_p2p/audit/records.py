"""Finds the open records in a file, as people save and type them."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, BinaryIO

from bulbous_p2p.audit.sources import shown
from bulbous_p2p.games.contract import Unreadable
from bulbous_p2p.i18n import _
from bulbous_p2p.store.transcript import MAGIC
from bulbous_p2p.table.limits import FILE_BYTES

MOST_SLIPS = 100
"""After this many records that are not JSON, the file is taken for something else."""

_OPENING_BYTES = 64 * 1024
_SPELLINGS = {"colors": "colours"}
_ODD_SPACES = "\u00a0\u2000-\u200b\u202f\u3000\ufeff\x1a\f\v"

# What editors and habit add to JSON. A proper string is matched too, so that it is left alone.
_HABITS = re.compile(
    r'(?P<string>"(?:[^"\\\n]|\\.)*+"?)'
    r'|[“”„](?P<curly>[^“”"\n]*+)[“”"]?'
    r"|(?P<truth>\b(?i:true|false|null)\b)"
    rf"|(?://|#).*|,(?=\s*+[\]}}])|[{_ODD_SPACES}]"
)
_BETWEEN_RECORDS = re.compile(r"[\s,\[\]]*+")
_BETWEEN_EVENTS = re.compile(r"[\s,]*+")
_EVENTS = re.compile(r'"\s*events\s*"\s*:\s*\[', re.IGNORECASE)


class Fields(Mapping[str, Any]):
    """A JSON object whose keys are read in any letter case and either spelling.

    A key that is given two values is an error only if it is read: unknown keys are ignored.
    """

    def __init__(self, pairs: Sequence[tuple[str, Any]]) -> None:
        self._values: dict[str, list[Any]] = {}
        for written, value in pairs:
            key = written.strip().lower()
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
    """A word in any letter case, or a number or a truth that was put in quotes."""
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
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


_DECODER = json.JSONDecoder(object_pairs_hook=Fields, strict=False)


def records_in(file: BinaryIO, name: str, size: int = 0) -> Iterator[Written | Slip]:
    """Always yields something. `size` is the file's, where it is known. Raises `OSError`."""
    data = file.read(_OPENING_BYTES)
    if data.startswith(MAGIC):
        text = _("This is a transcript, and not an open record. Try: bulbous audit {file}")
        yield Slip(text.format(file=shown(name)))
    elif size > FILE_BYTES:
        yield _too_large()
    elif slip := _foreign(_text(data)):
        yield slip
    elif len(data := data + file.read(FILE_BYTES + 1 - len(data))) > FILE_BYTES:
        yield _too_large()
    else:
        found = _scan(_text(data))
        yield next(found, Slip(_("The file holds no record.")))
        yield from found


def _foreign(opening: str) -> Slip | None:
    """What the start of a file gives away, so that the rest of it need not be read."""
    if "\0" in opening:
        return Slip(_("The file is not text, so it holds no open record."))
    try:
        _DECODER.raw_decode(opening.lstrip())
    except RecursionError:
        return _too_deep(None)
    except ValueError:
        pass
    return None


def _text(data: bytes) -> str:
    """As strict JSON, if that is what was meant, with each line where it was."""
    encoding = json.detect_encoding(data)
    text = data.decode(encoding, errors="replace")
    if encoding == "utf-8" and "\ufffd" in text and not re.search("[^\0-\x7f\ufffd]", text):
        text = data.decode("cp1252", errors="replace")  # as older Windows programs save it
    return _HABITS.sub(_strictly, re.sub("\r\r?\n?", "\n", text))


def _strictly(found: re.Match[str]) -> str:
    if found["curly"] is not None:
        return f'"{found["curly"]}"'
    return found["string"] or (found["truth"] or " ").lower()


def _scan(text: str) -> Iterator[Written | Slip]:
    """Objects, one after another or in a list. After a slip, from the next line that opens one."""
    start, line, slips = 0, 1, 0
    end = 0
    while (at := _past(_BETWEEN_RECORDS, text, end)) < len(text) and slips < MOST_SLIPS:
        line += text.count("\n", start, at)
        start = at
        try:
            fields, end = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            fields = error
        if isinstance(fields, Fields):
            yield Written(fields, line, text[start:end])
        else:
            slips += 1
            end = _next_record(text, start)
            yield _slip(fields, text[start:end].rstrip(), start, line)
    if at < len(text):
        yield Slip(_("Too much of the file is not JSON, so the rest was not read."), line)


def _next_record(text: str, start: int) -> int:
    """The next brace that opens a line, and is indented no further than the one at `start`."""
    margin = text[text.rfind("\n", 0, start) + 1 : start]
    following = re.compile(rf"\n[ \t]{{0,{min(len(margin), 80)}}}(?=\{{)").search(text, start)
    return following.end() if following else len(text)


def _slip(error: object, record: str, start: int, line: int) -> Slip:
    if isinstance(error, RecursionError):
        return _too_deep(line)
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


def _too_deep(line: int | None) -> Slip:
    return Slip(_("The brackets are nested far more deeply than in any record."), line)


def _too_large() -> Slip:
    text = _("The file is larger than {limit} MiB. If it does hold records, split it.")
    return Slip(text.format(limit=FILE_BYTES // 2**20))
