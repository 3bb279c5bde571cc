"""A version of the protocol is one object, and several live side by side."""

from dataclasses import dataclass, replace
from typing import ClassVar

import pytest

from bulbous_p2p.audit.verdict import audit_bytes
from bulbous_p2p.crypto.hashing import Domain
from bulbous_p2p.store import transcript
from bulbous_p2p.table import codec, versions
from bulbous_p2p.table.deck import Deck
from bulbous_p2p.table.state import TableState
from tests.table.harness import Table

OTHER = versions.Version(99, Domain("bulbous/99/"), lambda number: versions.V1.face(number + 50))


def test_a_version_needs_no_code_of_its_own_and_an_unknown_one_is_named(monkeypatch):
    with monkeypatch.context() as later:
        later.setitem(versions.VERSIONS, OTHER.number, OTHER)
        tables = [Table(shared=True, protocol=number) for number in (1, OTHER.number)]
        tables = [table.play_until(lambda referee: referee.step > 15) for table in tables]
        files = [transcript.to_bytes(it.charter, it.referee.kept()) for it in tables]
        assert [audit_bytes(file).verdict for file in files] == ["unfinished"] * 2
    verdict = audit_bytes(files[1])
    assert verdict.verdict == "damaged" and "protocol 99" in verdict.reason


def test_the_version_is_read_before_a_charter_of_another_layout():
    data = transcript.to_bytes(Table("bakugan").charter)[:42]
    verdict = audit_bytes(data + transcript.framed(codec.encode([7, {"new": "layout"}])))
    assert "protocol 7" in verdict.reason


@dataclass(frozen=True)
class Old:
    kind: ClassVar = "old"
    first: int
    added: int = codec.since(2, 0)


@dataclass(frozen=True)
class New:
    kind: ClassVar = "new"
    since: ClassVar = 2


def test_a_protocol_has_only_the_fields_and_kinds_of_its_time():
    one, two = (codec.Family(Old | New, protocol) for protocol in (1, 2))
    assert one.decode(one.encode(Old(5, 6))) == replace(two.decode(two.encode(Old(5, 6))), added=0)
    for later in (Old(5, 6), New()):
        assert two.decode(two.encode(later)) == later
        with pytest.raises(codec.Malformed):
            one.decode(two.encode(later))


def changeable(value):
    """Every container that can be reached from a table's state, and changed in place."""
    match value:
        case TableState() | Deck():
            fixed = ("_points", "_faces")
            for name, inner in vars(value).items():
                yield from () if name in fixed else changeable(inner)
        case list() | set() | dict():
            yield id(value)
            for inner in value if isinstance(value, list) else ():
                yield from changeable(inner) if isinstance(inner, list | set) else ()


def test_a_copy_of_the_state_shares_nothing_that_changes():
    state = Table(shared=True).play_until(lambda referee: referee.step > 15).referee.state
    twin = state.copy()
    assert not set(changeable(state)) & set(changeable(twin))
    assert twin.game is not state.game
    assert all(one is not other for one, other in zip(state.opened, twin.opened, strict=True))
    state.added = set()  # as a new field that `copy` forgot would be
    assert set(changeable(state)) & set(changeable(state.copy()))
