"""The games that this user has had a seat in."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bulbous_p2p.errors import Problem
from bulbous_p2p.store import seat_file, transcript
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.store.home import games_folder
from bulbous_p2p.store.journal import read_seat
from bulbous_p2p.store.seat_file import Ended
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
