"""`bulbous audit`, as a person and a script see it."""

import os
import re
import subprocess
import sys
import tracemalloc

import pytest

from bulbous_p2p.audit import batch, summary
from bulbous_p2p.table.limits import FILE_BYTES
from tests.audit.games import RULE_SETS, bakugan, duel, objects, played, run

STATUSES = {"valid": 0, "cheated": 1, "unfinished": 3, "damaged": 4}
COMMAND = (sys.executable, "-m", "bulbous_p2p")
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and terminals")


@pytest.fixture
def files(tmp_path):
    """One file for each verdict, named after it."""
    game, folder = bakugan(), tmp_path / "club"
    game.save(folder / "valid.bulb")
    game.save(folder / "cheated.bulb", game.cheat())
    game.save(folder / "unfinished.bulb", game.half)
    (folder / "damaged.bulb").write_bytes(b"holiday photographs")
    return {path.stem: path for path in folder.iterdir()}


@pytest.mark.parametrize("verdict", STATUSES)
def test_each_verdict_has_its_status_and_its_fields(files, verdict):
    told = run("audit", files[verdict])
    assert told.exit_code == STATUSES[verdict]
    assert told.stdout.startswith(f"{files[verdict]}: {verdict.upper()}\n")
    [fields] = objects(run("audit", "--json", files[verdict]))
    named = {"game", "options", "keys", "bots", "checked", "protocol", "revision", "date"}
    named |= {"resigned", "replaced", "rated"}
    assert (
        fields.keys() - {"file", "verdict", "table", "head", "players"}
        == {
            "valid": {"totals", "winners", "signers", "revealed", *named},
            "cheated": {"seat", "step", "offence", "offences", "reason", *named},
            "unfinished": {"waiting_for", "reason", *named},
            "damaged": {"reason"},
        }[verdict]
    )
    assert (fields["file"], fields["verdict"]) == (str(files[verdict]), verdict)


def test_the_fields_follow_the_rule_set(game, tmp_path):
    [fields] = objects(run("audit", "--json", game.save(tmp_path / "game.bulb")))
    setup = game.charter.setup
    assert (fields["game"], fields["options"]) == (setup.game, dict(setup.options))
    assert (fields["table"], fields["head"]) == (game.charter.table_id.hex(), game.head.hex())
    assert (fields["players"], fields["totals"]) == (game.charter.names, [*game.result.totals])
    assert fields["winners"] == [*game.result.winners]
    if dict(setup.options).get("teams") == "yes":
        assert fields["winners"] in ([0, 2], [1, 3])


def test_it_tells_who_played_the_result_and_what_was_checked(tmp_path):
    game = duel()
    told = " ".join(run("audit", game.save(tmp_path / "game.bulb")).stdout.split())
    assert "Ana {}, Rui {}".format(*game.result.totals) in told
    assert f"{game.charter.names[1 - game.loser]} wins." in told
    assert f"Signatures {len(game.entries)} " in told and "Seeds 2 " in told
    assert all(part in told for part in ("Shuffles", "Cards dealt", "Seals opened", "Moves"))


def test_teams_get_their_sums_wherever_the_result_is_told(tmp_path):
    game = played(**RULE_SETS["teams"])
    path, page = game.save(tmp_path / "game.bulb"), tmp_path / "page.html"
    told = [run("audit", path, "--html", page).stdout, page.read_text("utf-8")]
    told += run("replay", path).stdout, run("score", stdin=run("export", path).stdout).stdout
    for text in told:
        for side in (game.result.totals[::2], game.result.totals[1::2]):
            assert re.search(rf"Team .*: {sum(side)}\b", text)


def test_bots_are_marked(tmp_path):
    path = played(game="bakugan", bots=(1,)).save(tmp_path / "game.bulb")
    assert objects(run("audit", "--json", path))[0]["bots"] == [1]
    assert "bot" in run("audit", path).stdout


@pytest.mark.parametrize(
    ("names", "status"),
    [
        ("valid valid", 0),
        ("valid unfinished", 3),
        ("unfinished damaged valid", 4),
        ("damaged cheated unfinished", 1),
    ],
)
def test_several_files_give_the_gravest_status_and_keep_their_order(files, names, status):
    result = run("audit", "--json", "--jobs=1", *map(files.get, names.split()))
    assert result.exit_code == status
    assert [fields["verdict"] for fields in objects(result)] == names.split()


def test_a_folder_is_searched_at_any_depth_by_name_or_content(files):
    folder = files["valid"].parent
    bakugan().save(folder / "mail" / "attachment.bin")
    (folder / "notes.txt").write_text("who brings the cake?")
    (folder / "._valid.bulb").write_bytes(b"\0\5\26\7")
    told = run("audit", "--jobs=1", folder).stdout
    assert told.endswith("Files: 5 (cheated: 1, damaged: 1, unfinished: 1, valid: 2).\n")


def test_workers_give_what_one_process_gives(files):
    folder, piped = files["valid"].parent, files["valid"].read_bytes()
    alone, spread = (run("audit", folder, "-", f"--jobs={n}", stdin=piped) for n in (1, 2))
    assert (spread.exit_code, spread.stdout) == (alone.exit_code, alone.stdout)
    assert "-: VALID" in spread.stdout


@pytest.mark.parametrize("dash", [["-"], []])
def test_standard_input(dash):
    [fields] = objects(run("audit", "--json", *dash, stdin=bakugan().file()))
    assert (fields["file"], fields["verdict"]) == ("-", "valid")


def test_nothing_to_read_is_wrong_usage(tmp_path):
    for path, cause in ((tmp_path / "lost.bulb", "no such file"), (tmp_path, "no transcript")):
        result = run("audit", path)
        assert (result.exit_code, result.stdout) == (2, "") and cause in result.stderr


def test_a_missing_file_stops_no_other(files, tmp_path):
    result = run("audit", "--json", "--jobs=1", tmp_path / "lost.bulb", files["valid"])
    assert [fields["verdict"] for fields in objects(result)] == ["damaged", "valid"]


def test_a_fault_of_ours_accuses_nobody_and_stops_no_other_file(files, monkeypatch):
    as_json = summary.as_json
    monkeypatch.setattr(summary, "as_json", lambda it: as_json(it) if it.table_id else 1 / 0)
    result = run("audit", "--json", "--jobs=1", files["damaged"], files["valid"])
    assert [fields["verdict"] for fields in objects(result)] == ["error", "valid"]
    assert result.exit_code == 70


@pytest.mark.parametrize("command", ["audit", "replay", "export"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_open_record_is_pointed_to_score(tmp_path, command, encoding):
    (path := tmp_path / "game.json").write_text('[\n {"game": "bulbous"}]', encoding)
    result = run(command, path)
    assert result.exit_code == 4 and f"bulbous score {path}" in result.output


@posix
def test_a_files_name_cannot_drive_the_terminal(tmp_path):
    path = bakugan().save(tmp_path / "a\x1b]0;b\n.bulb")
    assert run("audit", path).stdout.startswith(f"{tmp_path}/a?]0;b?.bulb: VALID")


@posix
@pytest.mark.parametrize("command", ["audit", "score", "replay", "export"])
def test_eight_gigabytes_are_refused_unread(tmp_path, command):
    path = tmp_path / "huge"
    path.write_bytes(b'{"events": [' if command == "score" else bakugan().file())
    run(command, path)  # so that importing is not measured
    os.truncate(path, 8 * 2**30)
    tracemalloc.start()
    result = run(command, path)
    _now, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert result.exit_code == 4 and "larger than 64 MiB" in result.output
    assert most < 2**20


def test_too_much_on_standard_input_is_refused():
    result = run("audit", "-", stdin=bakugan().file() + bytes(FILE_BYTES))
    assert result.exit_code == 4 and "larger than 64 MiB" in result.stdout


def test_files_are_taken_only_as_fast_as_verdicts_are(files):
    names = iter([str(files["damaged"])] * 100)
    audits = batch.audit_all(names, "json", workers=2)
    next(audits)
    audits.close()
    assert len(list(names)) > 90


@posix
def test_a_terminal_gets_a_progress_bar_and_a_pipe_does_not(files):
    ours, theirs = os.openpty()
    command = [*COMMAND, "audit", "--json", "--jobs=1", files["valid"].parent]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=theirs, timeout=120)
    os.write(theirs, b"end")
    drawn = b""
    while not drawn.endswith(b"end"):
        drawn += os.read(ours, 4096)
    os.close(ours), os.close(theirs)
    assert b"] 0/4" in drawn and b"#] 4/4" in drawn
    assert len(done.stdout.splitlines()) == 4 and b"#" not in done.stdout


@posix
def test_a_closed_pipe_is_not_taken_for_a_cheat(files):
    closed, output = os.pipe()
    os.close(closed)
    command = [*COMMAND, "audit", files["valid"]]
    done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, timeout=120)
    os.close(output)
    assert (done.returncode, done.stderr) == (141, b"")
