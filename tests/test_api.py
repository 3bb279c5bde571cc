"""The public API, and the examples in its docs."""

import doctest
import json
import pickle
import re
from pathlib import Path
from random import Random

import pytest

from bulbous_p2p import api
from tests.audit.games import RULE_SETS, bakugan, objects, played, run

ROOT = Path(__file__).resolve().parents[1]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(name, language):
    found = re.findall(rf"(?ms)^```{language}\n(.*?)^```", page(name))
    assert found
    return found


def public(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


def test_the_examples_run(tmp_path, monkeypatch):
    played().save(tmp_path / "game.bulb")
    monkeypatch.chdir(tmp_path)
    examples = "\n".join(blocks("api.md", "pycon"))
    test = doctest.DocTestParser().get_doctest(examples, {}, "api.md", None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0


def test_the_record_in_the_docs_is_legal():
    [record] = [block for block in blocks("auditing.md", "json") if '"events"' in block]
    assert objects(run("score", "--json", stdin=record)) == [{"status": "unfinished"}]


def test_the_docs_name_every_json_field(tmp_path):
    game = bakugan()
    for name, entries in {"a": None, "b": game.half, "c": game.cheat()}.items():
        game.save(tmp_path / f"{name}.bulb", entries)
    audits = objects(run("audit", "--json", "--jobs=1", tmp_path))
    for fields in (*audits, audits[0]["checked"]):
        assert [name for name in fields if f"`{name}`" not in page("auditing.md")] == []


def test_all_that_looks_public_is_promised():
    audit = api.audit(bakugan().file())
    ours = {it for it in public(api) if "bulbous" in str(getattr(vars(api)[it], "__module__", ""))}
    assert ours == set(api.__all__)
    for name in {*api.__all__, *public(audit), *public(next(audit.walk())), *public(api.Game())}:
        assert re.search(rf"`{name}[`(]", page("api.md")), name


@pytest.mark.parametrize("part", ["entries", "half", "cheat"])
def test_an_audit_has_the_fields_of_the_command(tmp_path, part):
    game = bakugan()
    entries = game.cheat() if part == "cheat" else getattr(game, part)
    path = game.save(tmp_path / "game.bulb", entries)
    [fields] = objects(run("audit", "--json", path))
    for audit in map(api.audit, (path, str(path), path.read_bytes())):
        ours = json.loads(json.dumps({it: vars(audit)[it] for it in vars(audit) if it[0] != "_"}))
        filled = {name for name, value in ours.items() if value not in (None, "", [])}
        assert filled <= fields.keys()
        assert all(ours[name] == fields[name] for name in ours.keys() & fields.keys())
        assert audit.record() == json.loads(run("export", path).stdout)


def test_a_foreign_file_has_no_game_and_a_missing_one_raises(tmp_path):
    audit = api.audit(b"hello")
    assert (audit.verdict, list(audit.walk()), audit.record()) == ("damaged", [], None)
    with pytest.raises(FileNotFoundError):
        api.audit(tmp_path / "lost.bulb")


@pytest.mark.parametrize("options", RULE_SETS.values(), ids=RULE_SETS)
def test_a_seed_repeats_a_whole_game(options):
    def play():
        game, rng = api.Game(seed=7, **options), Random(7)
        while game.waiting_for:
            seat = game.waiting_for[-1]
            game.play(seat, rng.choice(game.view(seat).moves()))
        return game.totals, game.winners

    totals, winners = play()
    assert winners and (totals, winners) == play()


def test_a_refused_move_changes_nothing_and_a_view_keeps_its_moment():
    game = api.Game(players=2, seed=1)
    view = game.view(0)
    before = view.state.summary()
    for seat, move, code in ((0, api.Move("pass"), "wrong-move"), (2, "pass", "out-of-turn")):
        with pytest.raises(api.Illegal) as refusal:
            game.play(seat, move)
        assert refusal.value.code == code
    with pytest.raises(api.Illegal):
        game.play(0, "{dance}")
    assert game.waiting_for == (0, 1) and game.view(0).state.summary() == before
    for seat in (1, 0):
        game.play(seat, game.view(seat).moves()[0])
    assert view.state.summary() == before != game.view(0).state.summary()


def test_a_senseless_setup_or_seat_is_refused():
    with pytest.raises(api.Illegal, match="teams needs this many players: 4"):
        api.Game(players=3, teams=True)
    with pytest.raises(IndexError):
        api.Game().view(-1)


def test_a_refusal_can_be_passed_between_processes():
    with pytest.raises(api.Illegal) as refused:
        api.Game("chess")
    passed = pickle.loads(pickle.dumps(refused.value))
    assert (type(passed), passed.code) == (api.Illegal, "unknown-game")
    assert str(passed) == str(refused.value)
