"""`bulbous score` on open records, and `bulbous export`, which writes them."""

import json
from pathlib import Path

import pytest

from bulbous_p2p.audit.export import open_record
from bulbous_p2p.audit.scoring import judge
from tests.audit.games import bakugan, duel, objects, run

REFERENCE = Path(__file__).resolve().parents[3] / "shared" / "records"

OPENING = [
    "0 draw R3 R4 R5 R6 Rx2 Y3 Y4 B3 JT",
    "1 draw R7 R8 R9 G3 G4 B4 B5 Y5 JC",
    "0 activate red-1",
    "0 activate yellow-2",
    "1 activate blue-2",
    "1 activate green-2",
    "0 target red-1",  # 6
    "0 bet R3 R4",
    "1 bet R7",
    "0 tiebreak R5",  # 9
    "1 tiebreak",
    "0 target blue-2",  # 11
    "0 swap Y3 Y4",
    "0 draw G5 G6",
    "1 pass",  # 14
    "1 draw G7",
    "0 target green-2",  # 16
    "0 pass",
    "0 draw G8",
    "1 pass",
    "1 draw G9",
    "1 discard Y5",  # 21
    "0 target yellow-2",
    "0 bet JT",
    "1 swap G9",
    "1 draw B6",
    "0 draw B7 B8 B9",  # 26
    "0 activate red-2",
    "1 target red-2",
]


def record(events, **changes):
    colours = [["red", "yellow"], ["blue", "green"]]
    return {"game": "bulbous", "colours": colours, "governor": 0, "events": events} | changes


def score(*records):
    result = run("score", "--json", "-", stdin="\n".join(map(json.dumps, records)))
    return result.exit_code, objects(result)


@pytest.mark.skipif(not REFERENCE.is_dir(), reason="the records are not at ../shared/records")
@pytest.mark.parametrize("name", ["finished", "illegal", "short-last-round"])
def test_it_agrees_with_an_independent_engine(name):
    path = REFERENCE / f"{name}.jsonl"
    result = run("score", "--json", path)
    assert result.exit_code == (name == "illegal")
    for line, found in zip(path.read_text("utf-8").splitlines(), objects(result), strict=True):
        expected = json.loads(line)["expect"]
        expected.pop("why", None)
        assert {key: found[key] for key in expected} == expected


def test_every_start_of_a_legal_game_is_unfinished():
    starts = [record(OPENING[:count]) for count in range(len(OPENING) + 1)]
    assert score(*starts) == (0, [{"status": "unfinished"}] * len(starts))


@pytest.mark.parametrize(
    ("event", "text", "cause"),
    [
        (0, "0 draw R3 R4", "Cards due: 9"),
        (0, "0 draw R3 R3 R5 R6 Rx2 Y3 Y4 B3 JT", "R3 is not in the pile"),
        (1, "1 draw R3 R8 R9 G3 G4 B4 B5 Y5 JC", "R3 is not in the pile"),
        (1, "0 activate red-1", "Seat 1 draws next"),
        (2, "0 activate blue-1", "not in the reserve"),
        (2, "0 target red-1", "time to activate"),
        (3, "0 activate red-1", "not in the reserve"),
        (3, "1 activate blue-2", "Seat 0 must activate"),
        (4, "0 activate red-2", "Seat 1 must activate"),
        (6, "0 target red-2", "not in the centre"),
        (6, "0 target red-1 blue-2", "one creature at a time"),
        (6, "0 target", "must name"),
        (6, "1 target red-1", "Seat 0 is the Governor"),
        (6, "0 bet R3", "pick a creature"),
        (7, "0 bet R3 R3", "only once"),
        (7, "0 bet R3 Y3", "Y3 does not play"),
        (7, "0 bet R7", "not in the hand"),
        (7, "0 bet ?", "must be named"),
        (7, "0 bet", "at least one"),
        (7, "0 swap", "one card or two"),
        (7, "0 swap R3 R4 R5", "one card or two"),
        (7, "0 discard R3", "bet, swap or pass"),
        (7, "0 draw G5", "bet, swap or pass"),
        (7, "0 tiebreak", "bet, swap or pass"),
        (7, "7 pass", "seat 0's turn"),
        (8, "1 bet JC", "JC does not play"),
        (8, "0 bet R5", "seat 1's turn"),
        (9, "0 tiebreak JT", "Joker"),
        (9, "0 tiebreak R5 R6", "one card at most"),
        (9, "0 tiebreak Y3", "Y3 does not play"),
        (9, "0 tiebreak R3", "not in the hand"),
        (9, "0 pass", "or to decline"),
        (10, "0 target blue-2", "Seat 1 must add a card"),
        (11, "0 target red-1", "one trick a round"),
        (13, "0 draw Y3 G6", "Y3 is not in the pile"),
        (13, "0 draw G5", "Cards due: 2"),
        (15, "0 target green-2", "Seat 1 draws next"),
        (16, "1 discard Y5", "Seat 0 is the Governor"),
        (21, "0 target yellow-2", "Seat 1 is over the hand limit"),
        (21, "1 discard Y5 G9", "Exactly one"),
        (21, "1 discard R3", "not in the hand"),
        (26, "0 activate red-2", "Seat 0 draws next"),
        (27, "0 activate red-1", "not in the reserve"),
        (27, "1 draw Y6", "Seat 0 must activate"),
        (28, "0 target red-2", "Seat 1 is the Governor"),
    ],
)
def test_the_first_illegal_event_is_named_with_its_cause(event, text, cause):
    status, [found] = score(record([*OPENING[:event], text, *OPENING[event + 1 :], "nonsense"]))
    assert (status, found["status"], found["event"]) == (1, "illegal", event)
    assert cause in found["reason"]


def test_an_event_by_another_seat_or_after_the_end_is_illegal_in_every_rule_set(game):
    whole = open_record(game.verdict)
    events = whole["events"]
    for index in range(0, len(events), 17):
        seat, rest = events[index].split(" ", 1)
        wrong = f"{(int(seat) + 1) % len(game.charter.players)} {rest}"
        assert judge(whole | {"events": [*events[:index], wrong]}).event == index
    assert judge(whole | {"events": [*events, "0 pass"]}).event == len(events)


def test_an_export_scores_as_the_audit_did(game, tmp_path):
    exported = run("export", game.save(tmp_path / "game.bulb"))
    assert (exported.exit_code, exported.stderr) == (0, "") and "?" not in exported.stdout
    [found] = objects(run("score", "--json", stdin=exported.stdout))
    assert [parts["total"] for parts in found["scores"]] == [*game.result.totals]
    assert (found["status"], found["winners"]) == ("finished", [*game.result.winners])


def test_an_export_without_seeds_hides_what_was_never_shown_and_still_scores(game):
    exported = run("export", "-", stdin=game.file(game.unclosed))
    assert ("?" in exported.stdout) == ("written as ?" in exported.stderr)
    [found] = objects(run("score", "--json", stdin=exported.stdout))
    assert [parts["total"] for parts in found["scores"]] == [*game.result.totals]


@pytest.mark.parametrize("played", [duel, bakugan])
def test_an_export_of_any_unfinished_game_is_legal_so_far(played):
    game = played()
    for step in (*range(12), game.referee.step // 2, game.referee.step - 1):
        exported = run("export", "-", stdin=game.file(game.before(step)))
        assert exported.exit_code == 0 and "partial" in exported.stderr
        assert objects(run("score", "--json", stdin=exported.stdout)) == [{"status": "unfinished"}]


def test_illegal_comes_before_unreadable_and_neither_stops_the_rest():
    illegal, unreadable, legal = record(["0 pass"]), record(["0 dance"]), record([])
    assert score(unreadable, legal)[0] == 4
    status, found = score(unreadable, illegal, legal)
    assert (status, [it["status"] for it in found]) == (1, ["unreadable", "illegal", "unfinished"])


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"game": "chess"}, "'chess' is not installed"),
        ({"rules": "house"}, "classic, revised"),
        ({"teams": True}, "teams needs this many players: 4"),
        ({"colours": [["red", "blue"], ["green", "yellow"]]}, "share out the colours"),
        ({"colours": "red"}, '"colours" must list'),
        ({"colors": [["red"], ["blue"]]}, "given twice"),
        ({"governor": 2}, "from 0 to 1"),
        ({"governor": True}, "from 0 to 1"),
        ({"events": "0 pass"}, '"events" must be a list'),
        ({"events": [["0", "pass"]]}, "Event 0 must be a seat"),
        ({"events": ["-1 pass"]}, "Event 0 must be a seat"),
        ({"events": ["0 bet R7 x2"]}, "'x2'"),
        ({"events": ["0 bet R7-R9"]}, "'r7-r9'"),
        ({"events": ["0 bet R10"]}, "'r10'"),
        ({"events": ["0 bet" + " R7" * 99]}, "longer than any move"),
    ],
)
def test_what_cannot_be_understood_is_unreadable_and_not_illegal(changes, cause):
    status, [found] = score(record([]) | changes)
    assert (status, found["status"], found["line"]) == (4, "unreadable", 1)
    assert cause in found["reason"]


def test_in_words_it_gives_the_line_of_the_illegal_event(tmp_path):
    text = json.dumps(record([*OPENING[:7], "0 bet R9"]), indent=2)
    (path := tmp_path / "game.json").write_text(text)
    line = text.splitlines().index('    "0 bet R9"') + 1
    told = f"{path}:{line}: Illegal at event 7 (round 1, trick 1). R9 is not in the hand.\n"
    assert run("score", path).stdout == told


def test_a_transcript_is_pointed_to_audit_and_a_missing_file_is_named(tmp_path):
    path = bakugan().save(tmp_path / "game.bulb")
    result = run("score", path, tmp_path / "lost.json", tmp_path)
    assert result.exit_code == 4 and f"bulbous audit {path}" in result.stdout
    assert "lost.json: There is no such file" in result.stdout
    assert len(result.stdout.splitlines()) == 3
