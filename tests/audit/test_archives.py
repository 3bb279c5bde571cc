"""Transcripts are read from archives, within the limits."""

import gzip
import json
import shutil
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from bulbous_p2p.audit import archives
from bulbous_p2p.cli import bulbous

GAME = next(Path(__file__).parents[2].glob("protocol/**/valid-classic-2.bulb")).read_bytes()


def audited(*paths, piped=None):
    done = CliRunner().invoke(bulbous, ["audit", "--json", "--jobs", "1", *map(str, paths)], piped)
    return [json.loads(line) for line in done.stdout.splitlines()]


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar", "bztar", "xztar"])
def test_each_kind_gives_its_transcripts_and_nothing_else(tmp_path, kind):
    (folder := tmp_path / "in" / "friday").mkdir(parents=True)
    for name, data in {"a.bulb": GAME, "renamed": GAME, "._a.bulb": b"x", "notes": b"x"}.items():
        (folder / name).write_bytes(data)
    path = shutil.make_archive(str(tmp_path / "games"), kind, folder.parent)
    contents = archives.contents_of(Path(path))
    assert contents == archives.Contents({"friday/a.bulb": GAME, "friday/renamed": GAME})


def test_an_archive_is_read_by_name_in_a_folder_and_from_a_pipe(tmp_path):
    path = zipped(tmp_path / "games.zip", {"../../a.bulb": GAME})
    zipped(tmp_path / "photos.zip", {"a.jpg": b"x"})
    assert [(it["file"], it["verdict"]) for it in audited(tmp_path)] == [
        (f"{path}/a.bulb", "valid")
    ]
    assert audited("-", piped=gzip.compress(GAME))[0]["verdict"] == "valid"
    assert "no transcript" in audited(tmp_path / "photos.zip")[0]["reason"]
    league = CliRunner().invoke(bulbous, ["league", "--json", "--jobs", "1", str(tmp_path)])
    assert json.loads(league.stdout)["tables"] == 1


def test_what_cannot_be_read_is_said(tmp_path, monkeypatch):
    whole = zipped(tmp_path / "nested.zip", {"more.zip": b"x"}).read_bytes()
    (tmp_path / "cut.zip").write_bytes(whole[:-30])
    (tmp_path / "other.7z").write_bytes(b"7z\xbc\xaf\x27\x1c")
    (tmp_path / "vast.gz").write_bytes(gzip.compress(bytes(10**6)))
    zipped(tmp_path / "vast.zip", {"a.bulb": bytes(10**6)})
    monkeypatch.setattr(archives, "UNPACKED_BYTES", 10**5)
    causes = ["cut short", "lies in another", "cannot be read", "more than", "more than"]
    for cause, file in zip(causes, audited(tmp_path), strict=True):
        assert file["verdict"] == "damaged" and cause in file["reason"]
