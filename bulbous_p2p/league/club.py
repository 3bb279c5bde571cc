"""The club's file, which people type: it gives a title, joins keys, and excludes games."""

import codecs
import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from unicodedata import normalize

from bulbous_p2p.audit.results import GameResult
from bulbous_p2p.audit.sources import cannot_read, shown
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.table.text import clean
from bulbous_p2p.wording.table import listed

FILE_NAME = "bulbous-club.txt"
FORMAT = 1
LARGEST = 64 * 1024
LONGEST_TEXT = 100
SHORT_ID = 8
"""How many digits of a key or a game's id are shown, and the fewest that can be typed."""

_LINE = re.compile(r"[-*•\s]*(\w*)[\s:=]*(.*)")
_ID = re.compile(rf"([0-9a-f]{{{SHORT_ID},64}})(-\w+(\.bulb)?)?")  # or a transcript's name
_QUOTES = "\"'“”„‘’"


@dataclass(frozen=True, slots=True)
class Line:
    """A `join` or an `exclude`, with the starts of the keys or the game ids that it names."""

    path: Path
    number: int
    ids: tuple[str, ...] = ()
    comment: str = ""

    def problem(self, reason: str) -> Problem:
        text = _("{file}, line {line}: {reason}\nCorrect that line, or delete it.")
        return Problem(text.format(file=shown(str(self.path)), line=self.number, reason=reason))

    def noting(self, change: str) -> str:
        return f"{change} ({self.comment})" if self.comment else change


@dataclass(frozen=True, slots=True)
class Changes:
    notes: Sequence[str]
    """What the file changed, in words."""
    keys: dict[str, list[str]]
    """For each player with several keys, all of them, under the first."""


@dataclass(slots=True)
class Club:
    title: str = ""
    joins: list[Line] = field(default_factory=list)
    exclusions: list[Line] = field(default_factory=list)

    def apply(self, results: Sequence[GameResult]) -> tuple[list[GameResult], Changes]:
        """Raises `Problem` for an id that is ambiguous, or for keys that cannot be one person."""
        notes: list[str] = []
        names = {seat.key: seat.name for result in results for seat in result.seats}
        games = {result.table: result for result in results}
        ids = list(games)
        for line in self.exclusions:
            for table in _found(line, ids, notes):
                if game := games.pop(table, None):
                    text = _("The game {id} of {names} is excluded.")
                    players = listed([seat.name for seat in game.seats])
                    notes.append(line.noting(text.format(id=table[:SHORT_ID], names=players)))
        groups: dict[str, list[str]] = {}
        for line in self.joins:
            keys = _found(line, names, notes)
            group = list(dict.fromkeys(it for key in keys for it in groups.get(key, [key])))
            if len(group) > 1:
                _require_apart(line, group, games.values())
                groups |= dict.fromkeys(group, group)
                players = listed([f"{names[key]} ({key[:SHORT_ID]})" for key in group])
                notes.append(line.noting(_("{names} count as one player.").format(names=players)))
        first = {key: group[0] for key, group in groups.items()}
        joined = [_under(first, game) if first else game for game in games.values()]
        return joined, Changes(notes, {group[0]: group for group in groups.values()})


def _under(keys: dict[str, str], result: GameResult) -> GameResult:
    seats = (replace(seat, key=keys.get(seat.key, seat.key)) for seat in result.seats)
    return replace(result, seats=tuple(seats))


def _found(line: Line, known: Collection[str], notes: list[str]) -> list[str]:
    """An id that matches nothing is only noted: its files may not have been copied yet."""
    found = []
    for start in line.ids:
        matches = sorted(it for it in known if it.startswith(start))
        if len(matches) > 1:
            text = _("{id} is the start of more than one id. Give one of these in full: {ids}")
            raise line.problem(text.format(id=start, ids=", ".join(matches)))
        if not matches:
            text = _("Line {line} names {id}, which matches nothing here.")
            notes.append(text.format(line=line.number, id=start))
        found += matches
    return found


def _require_apart(line: Line, keys: Collection[str], results: Iterable[GameResult]) -> None:
    for result in results:
        if sum(seat.key in keys for seat in result.seats) > 1:
            text = _(
                "Two of these keys both sat in the game {id}, so they are not one player. "
                "If they are, exclude that game."
            )
            raise line.problem(text.format(id=result.table[:SHORT_ID]))


def club_in(paths: Iterable[str]) -> Club:
    """From the file in each of these folders, or beside each transcript. Raises `Problem`."""
    club, files = Club(), dict[Path, Path]()
    named = (Path(path) for path in paths if path != "-")
    for folder in dict.fromkeys(path if path.is_dir() else path.parent for path in named):
        with suppress(OSError):
            # Windows hides the suffix, so people type it a second time.
            names = (FILE_NAME, f"{FILE_NAME}.txt")
            files |= {it.resolve(): it for it in folder.iterdir() if it.name.lower() in names}
    for _real, path in sorted(files.items()):
        for number, text in enumerate(_text_of(path).splitlines(), 1):
            _take(club, Line(path, number), clean(text))
    return club


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
    except OSError as error:
        raise Problem(f"{shown(str(path))}: {cannot_read(error)}") from None
    if len(data) > LARGEST:
        text = _("{file} is larger than {limit} KiB, which is too large for a club's file.")
        raise Problem(text.format(file=shown(str(path)), limit=LARGEST // 1024))
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _take(club: Club, line: Line, text: str) -> None:
    if not text or text.startswith(("#", "//", "```")):
        return
    [(word, rest)] = _LINE.findall(text)[:1]
    values, _mark, comment = normalize("NFKC", rest).partition("#")
    line = replace(line, comment=comment.strip()[:LONGEST_TEXT])
    match normalize("NFKC", word).lower():
        case "title":
            club.title = rest.strip(_QUOTES)[:LONGEST_TEXT]
        case "format":
            if values.strip(f" .{_QUOTES}") != str(FORMAT):
                raise line.problem(_("It is in a format that this version does not know."))
        case "join":
            club.joins.append(replace(line, ids=_ids(line, values, least=2)))
        case "exclude":
            club.exclusions.append(replace(line, ids=_ids(line, values, least=1)))
        case _:
            raise line.problem(_("A line starts with title, join or exclude, or # for a comment."))


def _ids(line: Line, text: str, least: int) -> tuple[str, ...]:
    ids = []
    for word in re.findall(rf"[^\s,;+=\[\]{_QUOTES}]+", text.lower().rstrip(" .")):
        if not (match := _ID.fullmatch(word)):
            reason = _(
                "{word} is not a key or a game's id. Copy at least {count} of its digits from "
                "the league, and put # before a comment."
            )
            raise line.problem(reason.format(word=word[:24], count=SHORT_ID))
        ids.append(match[1])
    if len(ids) < least:
        raise line.problem(_("A join needs two keys or more, and an exclude needs a game's id."))
    return tuple(ids)
