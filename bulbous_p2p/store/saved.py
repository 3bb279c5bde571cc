"""The games that this user has had a seat in."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _, cause_of
from bulbous_p2p.store import seat_file, transcript
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.store.home import games_folder
from bulbous_p2p.store.journal import read_seat
from bulbous_p2p.store.seat_file import Copy, Ended
from bulbous_p2p.table.charter import Charter


@dataclass(frozen=True, slots=True)
class SavedGame:
    """As the seat file remembers it; only an audit proves it. `resume` takes `transcript`."""

    charter: Charter
    seat: int
    transcript: Path
    played: float
    """When it was last written, by `time.time`."""
    ended: Ended | None


def seat_files(table: bytes | None = None) -> list[Path]:
    """Of one table, or of all, the latest first."""
    prefix = table.hex()[:16] if table else ""
    paths = games_folder().glob(f"{prefix}*{seat_file.SUFFIX}")
    return sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)


def saved_game(path: Path) -> SavedGame:
    """Raises `Problem` or `OSError`."""
    keys, records, charter = read_seat(Disk(), path)
    ended = next((record for record in reversed(records) if isinstance(record, Ended)), None)
    seat = keys.seats[0].seat_in(charter) or 0
    return SavedGame(
        charter, seat, path.with_suffix(transcript.SUFFIX), path.stat().st_mtime, ended
    )


def saved_games() -> Iterator[SavedGame]:
    """The latest first, each read only when it is reached. Unreadable ones are left out."""
    for path in seat_files():
        with suppress(Problem, OSError):
            yield saved_game(path)


def seat_to_resume(path: Path | None) -> tuple[Path, list[bytes]]:
    """The seat file for a file that the user named, and the entries that the file may add."""
    if path is None:
        unfinished = (game for game in saved_games() if game.ended is None)
        latest_first = (game.transcript.with_suffix(seat_file.SUFFIX) for game in unfinished)
        if latest := _first_free(latest_first):
            return latest, []
        raise Problem(
            _("There is no unfinished game in {folder}.\nStart one with: bulbous play").format(
                folder=games_folder()
            )
        )
    if path.suffix == seat_file.SUFFIX and path.is_file():
        return path, []
    own = games_folder() / path.with_suffix(seat_file.SUFFIX).name if path.name else path
    if own.is_file() and own.resolve().parent == path.resolve().parent:
        return own, []  # even if the transcript is lost, peers can send it again
    try:
        given = transcript.read(path)
    except (OSError, transcript.NotATranscript) as error:
        cause = f"{cause_of(error)}." if isinstance(error, OSError) else error
        text = _("Cannot resume from {path}. {cause}\nLeave it out to resume your latest game.")
        raise Problem(text.format(path=path, cause=cause)) from None
    seats = seat_files(given.charter.table)
    # Several seats of one table may share this folder. Prefer the one that this is the copy of.
    seats.sort(key=lambda seat: Copy(os.fsencode(path.resolve())) not in read_seat(Disk(), seat)[1])
    if seat := _first_free(seats):
        return seat, given.entries
    raise Problem(
        _(
            "You have no seat in that game: its secrets are not in {folder}.\n"
            "Resume on the computer that you played on, with the same BULBOUS_HOME."
        ).format(folder=games_folder())
    )


def _first_free(seats: Iterable[Path]) -> Path | None:
    """Pass over a seat that is being played, but only for another at the same table."""
    first = None
    for seat in seats:
        first = first or seat
        same_table = seat.name.partition("-")[0] == first.name.partition("-")[0]
        if same_table and (release := Disk().lock(seat.with_suffix(".lock"))):
            release()
            return seat
    return first
