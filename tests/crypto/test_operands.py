"""A point that is not validated on decoding must be validated by its proof's verifier."""

from dataclasses import fields, is_dataclass

from nacl import bindings as sodium

from bulbous_p2p.crypto.group import Point
from bulbous_p2p.table.referee import Referee
from tests.table.harness import Table
from tests.v1 import parse


def points_in(value):
    if isinstance(value, Point):
        yield value.raw
    elif is_dataclass(value):
        yield from points_in(tuple(getattr(value, field.name) for field in fields(value)))
    elif isinstance(value, tuple):
        for item in value:
            yield from points_in(item)


def test_libsodium_validates_every_point_of_an_entry_before_it_is_accepted(monkeypatch):
    table = Table(shared=True).play_until(lambda referee: referee.step > 60)
    referee, validated, kinds = Referee(table.charter), set(), set()

    def noting(real):
        return lambda *arguments: validated.add(arguments[-1]) or real(*arguments)

    for name in ("crypto_core_ed25519_is_valid_point", "crypto_scalarmult_ed25519_noclamp"):
        monkeypatch.setattr(sodium, name, noting(getattr(sodium, name)))
    for entry in map(parse, table.referee.kept()):
        validated.clear()
        finding = referee.check(entry)
        if points := set(points_in(finding.body)):
            assert points <= validated
            kinds.add(finding.body.kind)
        referee.accept(entry, finding)
    assert kinds == {"key", "shuffle", "shares", "move", "opening"}
