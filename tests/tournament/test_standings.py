"""`bulbous standings`, on the folder of a simulated tournament."""

import csv
import io
import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from bulbous_p2p.cli import bulbous
from bulbous_p2p.crypto.signing import Signer
from bulbous_p2p.engine import registry
from bulbous_p2p.store.home import tournaments_folder
from bulbous_p2p.tournament.folder import SHEETS, to_bytes
from tools.simulation.club import Club

NAMES = ("=1+1", "<b>Rui</b>", "Ольга")


@pytest.fixture(scope="module")
def played():
    club = Club()
    ana = club.organise(club.member(NAMES[0]), registry.find("bakugan").setup(2), 2, starts_at=3)
    for name in NAMES[1:]:
        club.member(name).enter()
    ledger = club.finish()
    files = {
        path.name: it.data for path, it in ana.disk.files.items() if path.parent == ana.folder.path
    }
    return ledger, files, ana.folder.sheets(), Signer(ana.identity.secret)


@pytest.fixture
def folder(played):
    (path := tournaments_folder() / "0123456789abcdef-01234567").mkdir(parents=True)
    for name, data in played[1].items():
        (path / name).write_bytes(data)
    return path


def standings(*arguments, status=0):
    result = CliRunner().invoke(
        bulbous, ["standings", *map(str, arguments)], catch_exceptions=False
    )
    assert result.exit_code == status, result.output
    return result


def test_the_latest_is_ranked_in_every_form_and_names_stay_text(played, folder, tmp_path):
    ledger = played[0]
    told = json.loads(standings("--json", "--html", tmp_path / "out.html").stdout)
    ranks = [(it.rank, it.name, it.key, it.points, it.games) for it in ledger.standings]
    fields = "rank", "name", "key", "points", "games"
    assert [tuple(it[field] for field in fields) for it in told["players"]] == ranks
    assert (told["rounds"], told["finished"], len(told["byes"])) == (2, True, 2)
    assert [(it["round"], it["table"]) for it in told["games"]] == [
        (number, it.results[0].game_id.hex()) for number, it in enumerate(ledger.rounds, 1)
    ]
    rows = csv.DictReader(io.StringIO(standings(folder, "--csv").stdout_bytes.decode("utf-8-sig")))
    assert {row["name"] for row in rows} == {"'=1+1", "'<b>Rui</b>", "Ольга"}
    page = (tmp_path / "out.html").read_text("utf-8")
    assert "&lt;b&gt;Rui" in page and "<b>Rui" not in page
    assert "Final standings." in standings(folder / SHEETS).stdout


def test_transcripts_may_be_renamed_but_not_altered(played, folder):
    cited = folder / f"{played[0].sheets[1].records[0].hex()[:16]}.bulb"
    renamed = cited.rename(folder / "attachment (1)")
    standings(folder)
    renamed.write_bytes(renamed.read_bytes()[:-1])
    assert f"{cited.name}, which is missing or altered" in standings(folder, status=1).stderr


def test_a_changed_result_is_refused_whoever_changed_it(played, folder):
    _ledger, _files, stored, organiser = played
    *earlier, last = stored.accepted
    changed = replace(last, results=(replace(last.results[0], points=(12, 12)),))
    (folder / SHEETS).write_bytes(to_bytes(replace(stored, accepted=(*earlier, changed))))
    assert "the organiser did not sign it" in standings(folder, status=1).stderr
    signed = (*earlier, changed.signed_by(organiser))
    (folder / SHEETS).write_bytes(to_bytes(replace(stored, accepted=signed)))
    told = json.loads(standings(folder, "--json", status=1).stdout)
    assert (told["refused"]["code"], told["rounds"], told["finished"]) == ("result", 1, False)


def test_two_players_folders_together_show_two_sheets(played, folder):
    _ledger, _files, stored, organiser = played
    first, second, _last = stored.accepted
    other = replace(second, tables=(), bye=None).signed_by(organiser)
    (folder / "rui.tournament").write_bytes(to_bytes(replace(stored, accepted=(first, other))))
    standings(folder / "rui.tournament")
    assert "two different sheets" in standings(folder, status=1).stderr


def test_a_rival_sheet_that_comes_late_voids_no_round(played, folder):
    _ledger, _files, stored, organiser = played
    before = json.loads(standings(folder, "--json").stdout)
    rival = replace(stored.accepted[0], tables=(), bye=None).signed_by(organiser)
    (folder / SHEETS).write_bytes(to_bytes(replace(stored, refused=(rival,))))
    told = json.loads(standings(folder, "--json", status=1).stdout)
    assert told["refused"]["code"] == "two-sheets" and told | {"refused": None} == before


def test_bad_input_is_explained(folder, tmp_path):
    (tmp_path / "empty").mkdir()
    assert "There is no tournament in" in standings(tmp_path / "empty", status=1).stderr
    assert "no such file" in standings(tmp_path / "nothing", status=1).stderr
    assert "would replace it" in standings("--html", folder / SHEETS, status=1).stderr
    whole = (folder / SHEETS).read_bytes()
    for data, cause in (
        (whole[:-1], "is damaged"),
        (whole[:9] + b"\2" + whole[10:], "newer version"),
    ):
        (folder / SHEETS).write_bytes(data)
        assert cause in standings(status=1).stderr
