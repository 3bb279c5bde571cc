"""One encoding for each value, and nothing else accepted."""

from dataclasses import dataclass, replace

import msgpack
import pytest

from bulbous_p2p.crypto.group import Point
from bulbous_p2p.table import codec
from bulbous_p2p.table.charter import Charter
from bulbous_p2p.table.codec import Malformed, Word
from tests.crypto.bad_points import BAD_POINTS
from tests.table.harness import Table


@dataclass(frozen=True)
class Sample:
    number: int
    word: Word
    more: tuple[bytes, ...] | None


def test_a_value_comes_back_as_it_went():
    raw = bytes.fromhex("93 05 a161 91c40162")
    assert codec.encode(Sample(5, "a", (b"b",))) == raw
    assert codec.decode(Sample, raw) == Sample(5, "a", (b"b",))


@pytest.mark.parametrize(
    "raw",
    [
        pytest.param("93 cc05 a161 c0", id="a longer form of a number"),
        pytest.param("93 05 d90161 c0", id="a longer form of a string"),
        pytest.param("dc0003 05 a161 c0", id="a longer form of an array"),
        pytest.param("93 05 a161 c0 c0", id="bytes after the end"),
        pytest.param("93 05 a161", id="cut short"),
        pytest.param("92 05 a161", id="a field missing"),
        pytest.param("93 c3 a161 c0", id="true for a number"),
        pytest.param("93 ff a161 c0", id="a negative number"),
        pytest.param("93 cb4014000000000000 a161 c0", id="a float"),
        pytest.param("93 05 c40161 c0", id="bytes for a string"),
        pytest.param("93 05 a1ff c0", id="not UTF-8"),
        pytest.param("93 05 a2610a c0", id="a word that ends a line"),
        pytest.param("93 05 a161 82a16101a16102", id="a map with a key twice"),
        pytest.param("93 05 a161 80", id="an empty map"),
        pytest.param("93 05 a161 d6ff00000000", id="a timestamp"),
        pytest.param("93 05 a161 ddffffffff", id="four billion items promised"),
        pytest.param("91" * 5000 + "c0", id="deep nesting"),
        pytest.param("", id="nothing"),
    ],
)
def test_any_other_form_is_refused(raw):
    with pytest.raises(Malformed):
        codec.decode(Sample, bytes.fromhex(raw))


@pytest.mark.parametrize("raw", BAD_POINTS.values(), ids=BAD_POINTS)
def test_an_identity_key_is_validated_like_any_point(raw):
    charter = Table().charter
    first, second = charter.players
    with pytest.raises(Malformed):
        codec.decode(
            Charter, replace(charter, players=(replace(first, identity=Point(raw)), second)).raw
        )


@pytest.mark.parametrize("field", range(4), ids=["name", "identity", "transport", "nonce"])
def test_two_seats_share_nothing(field):
    parts = msgpack.unpackb(Table().charter.raw)
    first, second = parts[-1]
    second[field] = first[field]
    with pytest.raises(Malformed, match="two seats"):
        codec.decode(Charter, msgpack.packb(parts))
