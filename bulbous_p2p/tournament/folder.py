"""A tournament's files: a public folder that proves the standings, and beside it a secret one."""

import struct
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, TypeVar

from bulbous_p2p.crypto.signing import Signer, transport_key
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.store import home, seat_file, transcript
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.store.framing import STORED
from bulbous_p2p.store.journal import stem
from bulbous_p2p.table import codec
from bulbous_p2p.table.charter import Charter, TransportKey
from bulbous_p2p.table.codec import Hash, Name, Word, at_most
from bulbous_p2p.table.limits import ROUNDS
from bulbous_p2p.tournament.records import (
    PROTOCOL,
    Announcement,
    Numbers,
    Sheet,
    Signup,
    address_of,
)

T = TypeVar("T")

SHEETS = "sheets.tournament"
SECRET_SUFFIX = ".entry"
FORMAT = 1
_HEADER = struct.Struct(">8sH32s")  # magic, format, checksum


@dataclass(frozen=True, slots=True)
class Sheets:
    """The public file."""

    announcement: Announcement
    accepted: Annotated[tuple[Sheet, ...], at_most(ROUNDS + 2)] = ()
    refused: Annotated[tuple[Sheet, ...], at_most(2)] = ()
    """Signed by the organiser, and proof that it is dishonest."""

    def is_of(self, announcement: Announcement) -> bool:
        """Whether its organiser signed every sheet, and those that we accepted form a chain."""
        links = [announcement.id, *(it.address for it in self.accepted)]
        return (
            self.announcement == announcement
            and [it.previous for it in self.accepted] == links[:-1]
            and all(it.is_of(announcement) for it in (*self.accepted, *self.refused))
        )


@dataclass(frozen=True, slots=True)
class Seated:
    """The one first table of a round at which we may sign past step 0."""

    round: int
    members: Numbers


@dataclass(frozen=True, slots=True)
class Collected:
    """What the organiser has of one table of the running round."""

    records: tuple[Hash, ...] = ()
    closed: bool = False


@dataclass(frozen=True, slots=True)
class Entry:
    """The secret file: all that it takes to come back as the same entrant, or organiser."""

    announcement: Announcement
    name: Name
    plays: bool
    bot: bool
    identity: Hash = field(repr=False)
    transport: Hash = field(repr=False)
    seeds: Hash = field(repr=False)
    """The seed of each table derives from it."""
    access_key: tuple[Hash, Hash] | None = field(default=None, repr=False)
    code: Word | None = field(default=None, repr=False)
    addresses: tuple[tuple[TransportKey, tuple[str, ...]], ...] = ()
    """Where each was last, ourselves included."""
    seated: Seated | None = None
    starts_at: int | None = None
    """This and the rest are the organiser's."""
    removed: tuple[Hash, ...] = ()
    """Identity keys."""
    bots: tuple[tuple[Name, str], ...] = ()
    """Each that it entered, with its level."""
    signed: int = 0
    """The number of its latest sheet, so that an older copy of the sheets cannot rewind it."""
    collected: tuple[Collected, ...] = ()
    """By table of that sheet."""

    @property
    def is_organiser(self) -> bool:
        return transport_key(self.transport) == self.announcement.transport

    @property
    def takes_part(self) -> bool:
        return self.plays or self.is_organiser


_MAGIC = {Sheets: b"BULBTOUR", Entry: b"BULBENTR"}


def to_bytes(stored: Sheets | Entry) -> bytes:
    body = codec.encode(stored, PROTOCOL)
    return _HEADER.pack(_MAGIC[type(stored)], FORMAT, STORED.digest("tournament-file", body)) + body


def from_bytes(shape: type[T], data: bytes, path: Path) -> T:
    """Raises `Problem`."""
    text = _("{path} is damaged, or is not a tournament's file.\nUse another player's copy.")
    if shape is Entry:
        text = _("{path} is damaged, so you cannot return to that tournament.")
    if len(data) >= _HEADER.size and data.startswith(_MAGIC[shape]):
        (_magic, version, checksum), body = _HEADER.unpack_from(data), data[_HEADER.size :]
        if version > FORMAT:
            text = _("{path} was saved by a newer version.\nUpgrade Bulbous to read it.")
        elif version == FORMAT and checksum == STORED.digest("tournament-file", body):
            try:
                return codec.decode(shape, body, PROTOCOL)
            except codec.Malformed:
                pass
    raise Problem(text.format(path=path))


def record_name(address: bytes) -> str:
    return address.hex()[:16] + transcript.SUFFIX


class Folder:
    """One entrant's files of one tournament. Reading and writing may raise `OSError`."""

    def __init__(self, disk: Disk, path: Path) -> None:
        self.disk, self.path = disk, path
        self.secret_path = path.with_suffix(SECRET_SUFFIX)

    @classmethod
    def of(cls, disk: Disk, tournament: bytes, identity: bytes, is_bot: bool = False) -> "Folder":
        """Named by keys, never by typed text. Our bots' files are kept apart from our own."""
        parent = home.tournaments_folder()
        parent = parent.with_name("bots") / parent.name if is_bot else parent
        return cls(
            disk, parent / f"{tournament.hex()[:16]}-{Signer(identity).public.raw.hex()[:8]}"
        )

    @property
    def games(self) -> Path:
        """Where the entrant's seats are kept."""
        return self.path.parent.with_name(home.games_folder().name)

    def seat_path(self, charter: Charter, seat: int) -> Path:
        return self.games / (stem(charter.table_id, seat) + seat_file.SUFFIX)

    def entry(self) -> Entry:
        return from_bytes(Entry, self.disk.read(self.secret_path), self.secret_path)

    def save_entry(self, entry: Entry) -> None:
        self.disk.replace(self.secret_path, to_bytes(entry), private=True)

    def sheets(self) -> Sheets | None:
        path = self.path / SHEETS
        return from_bytes(Sheets, self.disk.read(path), path) if self.disk.exists(path) else None

    def save_sheets(self, stored: Sheets) -> None:
        self.disk.replace(self.path / SHEETS, to_bytes(stored))

    def record(self, address: bytes) -> bytes | None:
        """The transcript with that hash, unless it is missing or altered."""
        path = self.path / record_name(address)
        data = self.disk.read(path) if self.disk.exists(path) else b""
        return data if address_of(data) == address else None

    def save_record(self, data: bytes) -> bytes:
        self.disk.replace(self.path / record_name(address := address_of(data)), data)
        return address


class Membership:
    """An entry that is in use: its file is locked, and follows every change."""

    def __init__(self, folder: Folder, entry: Entry, release: Callable[[], None]) -> None:
        self.folder, self.entry, self.release = folder, entry, release
        self.signup = self._signup()

    def change(self, **fields: Any) -> None:
        if (changed := replace(self.entry, **fields)) != self.entry:
            self.folder.save_entry(changed)
            self.entry = changed
            self.signup = self._signup() if "name" in fields else self.signup

    def forget(self) -> None:
        """For an entry that was turned away, so that `resume` does not try it again.

        Sheets are never deleted: they may be proof against whoever turned us away.
        """
        folder, disk = self.folder, self.folder.disk
        is_empty = folder.sheets() == Sheets(self.entry.announcement)
        for path in (folder.secret_path, *[folder.path / SHEETS] * is_empty):
            if disk.exists(path):
                disk.remove(path)

    def _signup(self) -> Signup | None:
        entry = self.entry
        about = entry.announcement.id, entry.name, transport_key(entry.transport), entry.bot
        return Signup.signed(Signer(entry.identity), *about) if entry.plays else None
