"""The tournaments in this data folder, and which of them `resume` means."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bulbous_p2p.crypto.signing import transport_key
from bulbous_p2p.errors import Problem
from bulbous_p2p.store import saved, seat_file, transcript
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.store.home import tournaments_folder
from bulbous_p2p.table.text import likeness
from bulbous_p2p.tournament.folder import (
    SECRET_SUFFIX,
    SHEETS,
    Entry,
    Folder,
    Sheets,
    from_bytes,
)
from bulbous_p2p.tournament.ledger import Ledger


@dataclass(frozen=True, slots=True)
class SavedEntry:
    folder: Folder
    entry: Entry
    sheets: Sheets
    changed: float

    @property
    def has_ended(self) -> bool:
        accepted = self.sheets.accepted
        return bool(self.sheets.refused or (accepted and not accepted[-1].tables))

    def game(self) -> saved.SavedGame | None:
        """Ours in the latest round that we know of, if we sat down."""
        seated, terms, sheets = self.entry.seated, self.entry.announcement, self.sheets
        if not (seated and seated.round == len(sheets.accepted) and sheets.is_of(terms)):
            return None
        charter = Ledger.of_own(terms, sheets.accepted).charter(seated.members)
        seat = charter.peers[transport_key(self.entry.transport)]
        path = self.folder.seat_path(charter, seat)
        return saved.saved_game(path) if path.exists() else None

    def is_of(self, name: str) -> bool:
        return likeness(self.entry.name) == likeness(name)


def saved_entries() -> list[SavedEntry]:
    """The latest first. Those whose secrets cannot be read are left out."""
    found = []
    for path in tournaments_folder().glob(f"*{SECRET_SUFFIX}"):
        with suppress(Problem, OSError):
            folder = Folder(Disk(), path.with_suffix(""))
            entry, sheets = folder.entry(), None
            with suppress(Problem):  # coming back says what is wrong with it
                sheets = folder.sheets()
            changed = max(it.stat().st_mtime for it in (path, folder.path) if it.exists())
            found.append(SavedEntry(folder, entry, sheets or Sheets(entry.announcement), changed))
    return sorted(found, key=lambda it: it.changed, reverse=True)


def own_entry(tournament: bytes, name: str) -> Path | None:
    """What `resume` takes, if we have entered it under that name."""
    entries = (it for it in saved_entries() if it.entry.announcement.id == tournament)
    return next((it.folder.path for it in entries if it.entry.takes_part and it.is_of(name)), None)


def entries_to_resume(path: Path | None, name: str | None) -> list[SavedEntry]:
    """The likeliest first, or none if an ordinary game is meant."""
    entries = [it for it in saved_entries() if it.entry.takes_part]
    entries = list(_named_by(path, entries)) if path else _latest(entries)
    return [it for it in entries if name and it.is_of(name)] or entries


def _latest(entries: list[SavedEntry]) -> list[SavedEntry]:
    """One that has ended counts only if nothing came after it: others may still lack its end."""
    if not entries:
        return []
    unfinished = next((it.played for it in saved.unfinished_games()), 0.0)
    played = (it.played for it in saved.saved_games() if it.charter.sheet is None)
    latest = max(entries[0].changed, next(played, 0.0))
    live = [it for it in entries if not it.has_ended or (it.changed >= latest and not unfinished)]
    live = [it for it in live if it.changed >= unfinished]
    return [it for it in live if it.entry.announcement == live[0].entry.announcement]


def _named_by(path: Path, entries: list[SavedEntry]) -> Iterator[SavedEntry]:
    """By anyone's folder or sheets of a tournament, our entry, or a file of one of its games."""
    if path.suffix == SECRET_SUFFIX:
        path = path.with_suffix("")
    if path.is_dir():
        path = path / SHEETS
    with suppress(OSError, Problem, transcript.NotATranscript):
        if path.suffix == Path(SHEETS).suffix:
            announcement = from_bytes(Sheets, Disk().read(path), path).announcement
            same = [it for it in entries if it.entry.announcement == announcement]
            yield from sorted(same, key=lambda it: it.folder.path.name != path.parent.name)
            return
        game = saved.saved_game(path) if path.suffix == seat_file.SUFFIX else transcript.read(path)
        for it in entries:
            if game.charter.sheet in {sheet.address for sheet in it.sheets.accepted}:
                yield it
