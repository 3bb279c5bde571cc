"""The per-user data folder, and the small files in it: preferences, identity and known players."""

import getpass
import json
import os
import secrets
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, Self

import platformdirs

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import LANGUAGES, _, cause_of
from bulbous_p2p.store.disk import Disk, InUse
from bulbous_p2p.store.framing import STORED
from bulbous_p2p.table.limits import NAME_CHARACTERS
from bulbous_p2p.table.text import clean, is_name, likeness

FORMAT = 1
_DISK = Disk()


def folder() -> Path:
    chosen = os.environ.get("BULBOUS_HOME")
    return typed_path(chosen) if chosen else platformdirs.user_data_path("bulbous", False)


def typed_path(text: str) -> Path:
    """As in a shell, a `~` that stands for nobody's home stays as it is."""
    try:
        return Path(text).expanduser()
    except RuntimeError:
        return Path(text)


def games_folder() -> Path:
    return folder() / "games"


def tournaments_folder() -> Path:
    return folder() / "tournaments"


def cannot_write(error: OSError) -> Problem:
    if isinstance(error, InUse):
        text = _(
            "Another program has {path} open, or the file is not yours to change.\n"
            "Close whatever reads it, such as a viewer or a backup, and try again."
        )
        return Problem(text.format(path=error.filename))
    return Problem(
        _(
            "Cannot write in {folder}: {cause}.\n"
            "Free some space there, or set BULBOUS_HOME to a folder that you can write in."
        ).format(folder=folder(), cause=cause_of(error))
    )


def require_room(size: int) -> None:
    """Raises `Problem` unless a game can be saved, with so many bytes to spare."""
    probe = folder() / f"probe-{secrets.token_hex(4)}"
    try:
        _DISK.replace(probe, bytes(1024))
        probe.unlink()
        free = shutil.disk_usage(folder()).free
    except OSError as error:
        raise cannot_write(error) from None
    if free < size:
        text = _("The disk of {folder} is nearly full.\nFree some space before you play.")
        raise Problem(text.format(folder=folder()))


class _Newer(ValueError):
    """A later version wrote the file."""


def load_json(name: str, disk: Disk = _DISK) -> dict[str, Any]:
    """Raises `OSError` or `ValueError`."""
    try:
        stored = json.loads(disk.read(folder() / name))
    except RecursionError:
        stored = None
    match stored:
        case {"format": int(version)} if version == FORMAT:
            return dict(stored)
        case {"format": int(version)} if version > FORMAT:
            raise _Newer
    raise ValueError("unknown format")


def save_json(name: str, values: dict[str, Any], disk: Disk = _DISK) -> None:
    """A later version's file is left as it is, and a damaged one is set aside."""
    path = folder() / name
    try:
        load_json(name, disk)
    except _Newer:
        return
    except FileNotFoundError:
        pass
    except ValueError:
        disk.set_aside(path, path.with_suffix(".damaged"))
    text = json.dumps({"format": FORMAT, **values}, indent=2, ensure_ascii=False) + "\n"
    disk.replace(path, text.encode(), private=True)


@dataclass(frozen=True, slots=True)
class Preferences:
    """Conveniences. If the file cannot be read or written, the defaults do."""

    name: str = ""
    language: str = ""
    bell: bool = True
    title: bool = True
    ascii: bool = False
    theme: str = ""
    speed: str = ""

    @classmethod
    def load(cls) -> Self:
        try:
            stored = load_json("preferences.json")
        except (OSError, ValueError):
            return cls()
        values = {
            it.name: stored[it.name]
            for it in fields(cls)
            if type(stored.get(it.name)) is type(it.default)
        }
        if not is_name(values.get("name", "")):
            values["name"] = ""
        if values.get("language") not in LANGUAGES:
            values["language"] = ""
        return cls(**values)

    def save(self) -> None:
        with suppress(OSError):
            save_json("preferences.json", asdict(self))


def usual_name() -> str:
    """The name that the player chose last, or else that of their account."""
    account = ""
    with suppress(OSError, KeyError, ImportError):
        account = clean(getpass.getuser())[:NAME_CHARACTERS].strip().capitalize()
    return Preferences.load().name or (account if is_name(account) else _("Player"))


@dataclass(frozen=True, slots=True)
class Identity:
    """The secret of the player's lasting signing key."""

    secret: bytes = field(repr=False)

    @classmethod
    def load(cls) -> Self:
        """Made on first use, and never replaced."""
        from filelock import FileLock  # slow to import, so not before the first screen

        path = folder() / "identity.json"
        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with FileLock(path.with_suffix(".lock")):
                if not path.exists():
                    save_json(path.name, {"secret": secrets.token_hex(32)})
                secret = bytes.fromhex(str(load_json(path.name).get("secret")))
        except OSError as error:
            raise cannot_write(error) from None
        except ValueError:
            secret = b""
        if len(secret) != 32:
            raise Problem(
                _(
                    "Your identity in {path} is damaged, or was saved by a newer version.\n"
                    "Restore it from a backup, or move it away to start with a new key."
                ).format(path=path)
            )
        return cls(secret)

    def for_another(self, name: str) -> bytes:
        """A lasting key for a bot of ours, or for a second player on this computer."""
        return STORED.digest("another-identity", self.secret, likeness(name))


class LobbyLock:
    """Held by the one window that has this folder's own identity in a host's lobby.

    Finding it taken is the only evidence of a second player here. A host can say anything.
    """

    def __init__(self, host: bytes, disk: Disk) -> None:
        self._disk, self._path = disk, folder() / "lobbies" / f"{host.hex()[:32]}.lock"
        try:
            self._release = disk.lock(self._path)
        except OSError as error:
            raise cannot_write(error) from None

    @property
    def is_ours(self) -> bool:
        return self._release is not None

    def release(self) -> None:
        if self._release:
            self._release()
            self._release = None
            with suppress(OSError):
                self._disk.remove(self._path)


class KnownPlayers:
    """The identity keys that we have played with under each name."""

    def __init__(self, disk: Disk = _DISK) -> None:
        self._disk = disk
        self._keys: dict[str, list[str]] = {}
        self._read()

    def _read(self) -> None:
        with suppress(OSError, ValueError):
            stored = load_json("players.json", self._disk).get("keys")
            if isinstance(stored, dict):
                self._keys = {name: ks for name, ks in stored.items() if isinstance(ks, list)}

    def has_new_key(self, name: str, key: bytes) -> bool:
        return key.hex() not in self._keys.get(likeness(name), [key.hex()])

    def remember(self, players: Iterable[tuple[str, bytes]]) -> None:
        self._read()  # another window may have added to it since
        for name, key in players:
            keys = self._keys.setdefault(likeness(name), [])
            if key.hex() not in keys:
                keys.append(key.hex())
        with suppress(OSError):
            save_json("players.json", {"keys": self._keys}, self._disk)
