"""Nothing is checked twice."""

import pytest

from bulbous_p2p.audit import cache, copies, verdict
from bulbous_p2p.store import home
from tests.audit.games import bakugan, played, run


@pytest.fixture
def audits(monkeypatch):
    """The charter of each audit that is really made."""
    made, audit = [], verdict.audit
    for module in (verdict, copies):
        monkeypatch.setattr(module, "audit", lambda it: made.append(it.charter) or audit(it))
    return made


def league(folder):
    result = run("league", "--json", "--jobs=1", folder)
    assert result.exit_code == 0
    return result.stdout, result.stderr


def test_a_second_run_audits_only_what_has_changed(tmp_path, audits):
    club, other = tmp_path / "club", played(game="bakugan", seed=1)
    bakugan().save(club / "one.bulb")
    other.save(club / "other.bulb", other.half)
    first = league(club)
    (club / "one.bulb").rename(club / "renamed.bulb")
    bakugan().save(club / "copy.bulb")
    assert league(club) == first and len(audits) == 2
    other.save(club / "other.bulb")
    assert league(club) != first and audits[2:] == [other.charter]


def test_audit_itself_always_checks_afresh(tmp_path, audits):
    path = bakugan().save(tmp_path / "game.bulb")
    league(path)
    run("audit", path)
    assert len(audits) == 2


def test_a_bad_copy_is_named_every_time_and_costs_no_audit(tmp_path, audits):
    bakugan().save(tmp_path / "club" / "game.bulb")
    (tmp_path / "club" / "cut.bulb").write_bytes(bakugan().file()[:60])
    first = league(tmp_path / "club")
    assert "cut.bulb was left out" in first[1]
    assert league(tmp_path / "club") == first and len(audits) == 1


@pytest.mark.parametrize(
    "damage", [lambda it: b"", lambda it: it[:-9], lambda it: it.replace(b'"lost"', b'"won"')]
)
def test_a_damaged_entry_costs_one_audit(tmp_path, audits, damage):
    path = bakugan().save(tmp_path / "game.bulb")
    first = league(path)
    [entry] = home.folder().glob("verdicts/*/*")
    entry.write_bytes(damage(entry.read_bytes()))
    assert league(path) == league(path) == first and len(audits) == 2


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path, audits):
    path = bakugan().save(tmp_path / "game.bulb")
    home.folder().mkdir(exist_ok=True)
    (home.folder() / "verdicts").touch()
    assert league(path) == league(path) and len(audits) == 2


def test_another_auditor_checks_again_and_drops_the_old_entries(tmp_path, audits, monkeypatch):
    path = bakugan().save(tmp_path / "game.bulb")
    league(path)
    monkeypatch.setattr(cache, "auditor_version", lambda: "later")
    league(path)
    assert len(audits) == 2
    assert [it.parent.name for it in home.folder().glob("verdicts/*/*")] == ["later"]
