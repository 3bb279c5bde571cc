"""The games that this user has had a seat in."""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import filterfalse
from pathlib import Path

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _, cause_of
from bulbous_p2p.store import seat_file, transcript
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.store.home import games_folder
from bulbous_p2p.store.journal import Journal, read_seat
from bulbous_p2p.store.seat_file import Copy, Dismissed, Ended, Own, Record
from bulbous_p2p.table.bodies import Key, bodies_of
from bulbous_p2p.table.charter import Charter
from bulbous_p2p.table.codec import Malformed
from bulbous_p2p.table.entry import Entry, Unsigned
from bulbous_p2p.table.text import likeness


@dataclass(frozen=True, slots=True)
class SavedGame:
    """As the seat file remembers it; only an audit proves it. `resume` takes `transcript`."""

    charter: Charter
    seat: int
    transcript: Path
    played: float
    """When its transcript last gained an entry, by `time.time`."""
    ended: Ended | None
    began: int | None = None
    """The time that our first entry gives. Unlike a file's, it survives a backup."""
    dismissed: bool = False
    """The player has resigned, was replaced or asked for it, so `resume` passes it over."""

    def is_of(self, name: str) -> bool:
        return likeness(self.charter.names[self.seat]) == likeness(name)


def seat_files(table_id: bytes | None = None) -> list[Path]:
    """Of one table, or of all, the latest first."""
    prefix = table_id.hex()[:16] if table_id else ""
    return list(_latest_first(prefix))


def _latest_first(prefix: str = "") -> Iterator[Path]:
    """Games pile up for years, so this opens no file, and leaves `Path` for those reached."""
    folder, names = games_folder(), []
    with suppress(OSError):
        names = os.listdir(folder)  # noqa: PTH208
    stems = (it.removesuffix(seat_file.SUFFIX) for it in names if it.endswith(seat_file.SUFFIX))
    base = f"{folder}{os.sep}"
    ours = [it for it in stems if it.startswith(prefix)]
    ours.sort(key=lambda stem: _played(base + stem), reverse=True)
    return (folder / (stem + seat_file.SUFFIX) for stem in ours)


def _played(without_suffix: str) -> float:
    """The seat file is a poor guide, since it also records where the peers are."""
    for suffix in (transcript.SUFFIX, seat_file.SUFFIX):
        with suppress(OSError):
            return os.stat(without_suffix + suffix).st_mtime  # noqa: PTH116
    return 0.0


def saved_game(path: Path) -> SavedGame:
    """Raises `Problem` or `OSError`."""
    keys, records, charter = read_seat(Disk(), path)
    ended = next((record for record in reversed(records) if isinstance(record, Ended)), None)
    dismissed = [False, *(it.dismissed for it in records if isinstance(it, Dismissed))][-1]
    seat = keys.seats[0].seat_in(charter) or 0
    file, began = path.with_suffix(transcript.SUFFIX), _began(charter, records)
    played = _played(str(path.with_suffix("")))
    return SavedGame(charter, seat, file, played, ended, began, dismissed)


def _began(charter: Charter, records: Iterable[Record]) -> int | None:
    """Protocol 1 has no clock."""
    if first := next((it.signed for it in records if isinstance(it, Own)), None):
        with suppress(Malformed, Unsigned):
            body = bodies_of(charter.version).decode(Entry.parse(charter.domain, first.entry).body)
            return body.clock or None if isinstance(body, Key) else None
    return None


def dismiss(game: SavedGame) -> None:
    """Take an unfinished game off the lists. Nothing is deleted. Raises `Problem` or `OSError`."""
    with closing(Journal.reopen(Disk(), game.transcript.with_suffix(seat_file.SUFFIX))) as journal:
        journal.record(Dismissed(True))


def saved_games() -> Iterator[SavedGame]:
    """The latest first, each read only when it is reached. Unreadable ones are left out."""
    return _each_readable(_latest_first())


def unfinished_games() -> Iterator[SavedGame]:
    """Those that `resume` takes, the latest first. A tournament's are resumed with it."""
    games = _each_readable(filterfalse(seat_file.tail_shows_end, _latest_first()))
    return (it for it in games if not (it.ended or it.dismissed or it.charter.sheet))


def _each_readable(paths: Iterable[Path]) -> Iterator[SavedGame]:
    for path in paths:
        with suppress(Problem, OSError):
            yield saved_game(path)


def seats_to_resume(
    path: Path | None,
    name: str | None = None,
    copy: Path | None = None,
    busy: Collection[Path] = (),
) -> tuple[list[Path], list[bytes]]:
    """The seat files of one table, the likeliest first, and the entries that `path` may add.

    Several players may share this folder. Their `name`, or their `copy`, tells them apart.
    With no `path`, the seats that are `busy` in other windows are passed over.
    """
    if path is None:
        return _likeliest(_latest_unfinished(name, busy), name, copy), []
    own = games_folder() / path.with_suffix(seat_file.SUFFIX).name if path.name else path
    is_seat_file = path.suffix == seat_file.SUFFIX
    in_folder = os.path.realpath(own.parent) == os.path.realpath(path.parent)
    if own.is_file() and (in_folder or is_seat_file):
        # Peers can send a lost transcript again. A backup of a seat file would rewind the seat.
        return [own], []
    if is_seat_file and path.is_file():
        return [path], []
    try:
        given = transcript.read(path)
    except (OSError, transcript.NotATranscript) as error:
        cause = f"{cause_of(error)}." if isinstance(error, OSError) else error
        text = _("Cannot resume from {path}. {cause}\nLeave it out to resume your latest game.")
        raise Problem(text.format(path=path, cause=cause)) from None
    if games := _readable(seat_files(given.charter.table_id)):
        return _likeliest(games, name, copy or path), given.entries
    raise Problem(
        _(
            "You have no seat in that game: its secrets are not in {folder}.\n"
            "Resume on the computer that you played on, with the same BULBOUS_HOME."
        ).format(folder=games_folder())
    )


def _latest_unfinished(name: str | None, busy: Collection[Path]) -> list[SavedGame]:
    """The unfinished seats of the latest table, or of the latest with that name at it."""
    first = None
    for game in unfinished_games():
        if game.transcript.with_suffix(seat_file.SUFFIX) in busy:
            continue
        first = first or game
        if name is None or game.is_of(name):
            first = game
            break
    if first is None:
        _readable(filterfalse(seat_file.tail_shows_end, seat_files()[:1]))  # it may be damaged
        raise Problem(
            _("There is no unfinished game in {folder}.\nStart one with: bulbous play").format(
                folder=games_folder()
            )
        )
    at_table = _readable(seat_files(first.charter.game_id))
    return [game for game in at_table if not (game.ended or game.dismissed)] or [first]


def _readable(paths: Iterable[Path]) -> list[SavedGame]:
    """If none is, raises the reason."""
    games, problem = [], None
    for path in paths:
        try:
            games.append(saved_game(path))
        except Problem as damaged:
            problem = damaged
    if problem and not games:
        raise problem
    return games


def _likeliest(games: list[SavedGame], name: str | None, copy: Path | None) -> list[Path]:
    games = [game for game in games if name and game.is_of(name)] or games
    wanted = copy and Copy.at(copy)
    seats = [game.transcript.with_suffix(seat_file.SUFFIX) for game in games]
    return sorted(seats, key=lambda seat: wanted not in read_seat(Disk(), seat)[1])
