"""The files of a data folder or a club's folder. The first byte says which file the rest is."""

import io
import json
import os
import tarfile
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bulbous_p2p.audit import archives
from bulbous_p2p.coach import puzzles
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import View
from bulbous_p2p.errors import Problem
from bulbous_p2p.games.bakugan import kit_files
from bulbous_p2p.league import club
from bulbous_p2p.store import seat_file, transcript
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.store.progress import Climb, PuzzleBook
from bulbous_p2p.table.codec import Malformed
from bulbous_p2p.table.seat import Signed
from tests.league.results import evenings

CLUB, LADDER, PUZZLES, KIT, SEAT_RECORD, ARCHIVE = KINDS = range(6)
_NAMES = {CLUB: club.FILE_NAME, LADDER: "ladder.json", PUZZLES: "puzzles.json", KIT: "kit.toml"}
_KEYS = seat_file.Keys(b"", (), (), None)
_GAMES = evenings(("Ana", "Rui"), ("Olha", "Rui"))


@cache
def _scratch() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="bulbous-fuzz-")


def run(data: bytes) -> None:
    kind, raw = data[0] % len(KINDS) if data else 0, data[1:]
    if kind == ARCHIVE:
        names = archives.unpack(raw, "fuzzed").transcripts
        assert not any(".." in name.split("/") or name.startswith("/") for name in names)
    elif kind == SEAT_RECORD:  # as if its checksum were mended
        with suppress(Malformed):
            record = seat_file._RECORDS.decode(raw)
            assert seat_file.parse(seat_file.whole(_KEYS, [record])) == (_KEYS, [record])
    else:
        (path := Path(_scratch().name, _NAMES[kind])).write_bytes(raw)
        with (
            patch.dict(os.environ, BULBOUS_HOME=str(path.parent)),
            patch.object(Disk, "replace"),
            patch.object(Disk, "set_aside"),
            suppress(Problem),
        ):
            _use(kind, path)


def _use(kind: int, path: Path) -> None:
    if kind == CLUB:
        club.club_in([str(path)]).apply(_GAMES)
    elif kind == LADDER:
        (climb := Climb.load().with_win("bulbous", 2)).save()
        assert climb.height("bulbous") >= 2
    elif kind == PUZZLES:
        (book := PuzzleBook.load()).save()
        assert all(puzzle.id for puzzle in puzzles._readable(book.own))
    else:
        kit_files.read_kit(path, registry.find("bakugan").setup())


def _archives() -> list[bytes]:
    game, zipped, tarred = transcript.MAGIC + bytes(40), io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("friday/game.bulb", game)
    with tarfile.open(fileobj=tarred, mode="w:gz") as archive:
        (member := tarfile.TarInfo("friday/game.bulb")).size = len(game)
        archive.addfile(member, io.BytesIO(game))
    return [zipped.getvalue(), tarred.getvalue()]


def examples() -> list[bytes]:
    keys = [seat.key[:8] for game in _GAMES for seat in game.seats if seat.name != "Rui"]
    puzzle = min(puzzles.adviser_for("bulbous").puzzles(), key=lambda it: len(json.dumps(it)))
    setup = registry.find("bakugan").setup()
    kit = View(registry.start(setup), 0, (), {}).moves()[0]
    records = (
        seat_file.OfStandIn(bytes(32), Signed(bytes(140))),
        seat_file.Origin(bytes(40)),
        seat_file.Dismissed(True),
        seat_file.Code("7GK2-M9XD-4QPA"),
        seat_file.Ended((3, 1), (0,)),
    )
    files = [
        (CLUB, f"title Friday\njoin {' '.join(keys)} # Ana\nexclude {_GAMES[0].table}".encode()),
        (LADDER, json.dumps({"format": 1, "beaten": {"bulbous": 3, "é": 1}}).encode()),
        (PUZZLES, json.dumps({"format": 1, "own": [puzzle], "done": ["é"]}).encode()),
        (KIT, kit_files.kit_text(kit, setup).encode()),
        *((SEAT_RECORD, seat_file._RECORDS.encode(it)) for it in records),
        *((ARCHIVE, it) for it in _archives()),
    ]
    return [bytes([kind]) + raw for kind, raw in files]
