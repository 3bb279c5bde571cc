"""Remembers each game's audited result in the data folder, so that nothing is checked twice.

An entry is named by the hashes of the game's files and of the auditor. It ends in a checksum, and
one that is lost, damaged or cannot be written costs only the time of another audit.
"""

import json
import os
import shutil
import sys
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import cache
from hashlib import sha256
from pathlib import Path

import bulbous_p2p
from bulbous_p2p import cores
from bulbous_p2p.audit.batch import our_fault
from bulbous_p2p.audit.copies import audit_together
from bulbous_p2p.audit.results import GameResult, SeatResult, result_of
from bulbous_p2p.audit.sources import Source
from bulbous_p2p.engine import plugins
from bulbous_p2p.store import home
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.store.transcript import MAGIC, NotATranscript

FORMAT = 1
MOST_ENTRIES = 100_000
"""Past this, the cache starts afresh."""

_AUDITOR = ("audit", "crypto", "engine", "games", "store", "table")
"""The packages whose code decides a verdict."""


@dataclass(frozen=True, slots=True)
class Checked:
    """The result of one game's files, and those of them that were of no use, each with why."""

    result: GameResult | None
    skipped: tuple[tuple[str, str], ...] = ()


def check(copies: Sequence[Source]) -> Checked:
    """The result of the copies of one game, audited only if it is not remembered. Never raises."""
    transcripts, skipped = {}, []
    try:
        for file in map(_loaded, copies):
            try:
                transcripts[_digest(file)] = file.read()
            except NotATranscript as refusal:
                skipped.append((file.name, str(refusal)))
        result = _recall(_entry(transcripts))
        if transcripts and not result:
            result = result_of(audit_together([transcripts[it] for it in sorted(transcripts)]))
            if result and b"" not in transcripts:
                _remember(_entry(transcripts), result)
    except Exception as error:
        return Checked(None, tuple((file.name, our_fault(error)) for file in copies))
    return Checked(result, tuple(skipped))


def check_all(
    games: Iterable[Sequence[Source]], workers: int = 1
) -> Generator[Checked, None, None]:
    """`check` for each game: first those that are remembered, and then the rest on every core."""
    new = []
    for copies in games:
        if result := _recall(_entry(_digest(_loaded(file)) for file in copies)):
            yield Checked(result)
        else:
            new.append(copies)
    if new:
        _drop_outdated()
    with closing(cores.spread(check, new, min(workers, len(new)))) as audited:
        yield from audited


def _loaded(file: Source) -> Source:
    """Read once, so that a game that is being played is hashed and audited at the same length."""
    with suppress(OSError):
        if file.data is None and file.opening().startswith(MAGIC):
            return Source(file.name, Disk().read(Path(file.name)))
    return file


def _digest(file: Source) -> bytes:
    return b"" if file.data is None else sha256(file.data).digest()


@cache
def auditor_version() -> str:
    """It follows the code itself, so that a change of the rules or the checks is never missed."""
    root = Path(bulbous_p2p.__file__).parent
    folders = [root / name for name in _AUDITOR]
    for where in plugins.entry_points().values():
        package = where.partition(":")[0].partition(".")[0]
        if package != root.name:
            folders += [Path(it, package) for it in sys.path]
    digest = sha256(f"{FORMAT} {bulbous_p2p.__version__}".encode())
    for folder in folders:
        for path in (folder.with_suffix(".py"), *sorted(folder.rglob("*"))):
            if path.suffix in (".py", ".toml"):
                with suppress(OSError):
                    digest.update(sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:16]


def _folder() -> Path:
    return home.folder() / "verdicts" / auditor_version()


def _entry(digests: Iterable[bytes]) -> Path:
    hashes = " ".join(sorted({digest.hex() for digest in digests}))
    return _folder() / sha256(hashes.encode()).hexdigest()


def _checksum(path: Path, line: bytes) -> bytes:
    return sha256(path.name.encode() + line).hexdigest().encode()


def _recall(path: Path) -> GameResult | None:
    try:
        line, _newline, checksum = Disk().read(path).partition(b"\n")
    except OSError:
        return None
    if checksum != _checksum(path, line):
        return None
    stored = json.loads(line)["result"]
    date = stored["date"] and datetime.fromisoformat(stored["date"])
    seats = tuple(SeatResult(**seat) for seat in stored["seats"])
    return GameResult(**stored | {"date": date, "seats": seats})


def _remember(path: Path, result: GameResult) -> None:
    """Not synced, nor written at once: the checksum tells a torn entry."""
    stored = {"format": FORMAT, "result": asdict(result)}
    line = json.dumps(stored, default=datetime.isoformat).encode()
    with suppress(OSError):
        home.folder().mkdir(parents=True, exist_ok=True, mode=0o700)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(line + b"\n" + _checksum(path, line))


def _drop_outdated() -> None:
    with suppress(OSError):
        for folder in _folder().parent.iterdir():
            if folder != _folder() or len(os.listdir(folder)) > MOST_ENTRIES:  # noqa: PTH208
                shutil.rmtree(folder, ignore_errors=True)
