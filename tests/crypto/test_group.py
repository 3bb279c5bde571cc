import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bulbous_p2p.crypto import parallel
from bulbous_p2p.crypto.group import (
    IDENTITY,
    ONE,
    ZERO,
    G,
    NotInGroup,
    Point,
    Scalar,
    combine,
    total,
)
from bulbous_p2p.crypto.signing import Signer, is_signed, is_transport_key, transport_key
from tests.crypto.bad_points import BAD_POINTS
from tests.v1 import digest, frame, generator

ORDER = 2**252 + 27742317777372353535851937790883648493
scalars = st.sampled_from([0, 1, ORDER - 1]) | st.integers(0, ORDER - 1)
bad_points = pytest.mark.parametrize("raw", BAD_POINTS.values(), ids=BAD_POINTS)


@bad_points
def test_decoding_refuses_all_but_a_point_of_prime_order(raw):
    with pytest.raises(NotInGroup):
        Point.decode(raw)


@bad_points
@pytest.mark.parametrize("scalar", [ZERO, ONE, Scalar.small(8)], ids=["0", "1", "8"])
def test_multiplying_an_operand_refuses_the_same_whatever_the_scalar(raw, scalar):
    with pytest.raises(NotInGroup):
        scalar @ Point.decode_operand(raw)


@pytest.mark.parametrize("number", [ORDER, ORDER + 1, 2**256 - 1])
def test_an_unreduced_scalar_is_refused(number):
    with pytest.raises(ValueError, match="reduced"):
        Scalar.decode(number.to_bytes(32, "little"))


def test_zero_and_the_identity_work_inside_a_computation():
    H = generator(1)
    assert ZERO @ G == ZERO @ H == ONE @ IDENTITY == H - H == total([]) == IDENTITY
    assert H + IDENTITY == combine([ZERO, ONE, ONE], [G, H, IDENTITY]) == H


@settings(derandomize=True, max_examples=40, deadline=None)
@given(scalars, scalars, st.sampled_from([G, generator(0)]))
def test_the_arithmetic_is_that_of_the_integers_modulo_the_order(a, b, P):
    x, y = Scalar.small(a), Scalar.small(b)
    assert (x + y, x - y, x * y) == tuple(Scalar.small(n % ORDER) for n in (a + b, a - b, a * b))
    assert x @ P + y @ P == (x + y) @ P
    assert x @ (y @ P) == (x * y) @ P


def test_the_generators_are_distinct_points_of_the_group():
    assert len({G, *(Point.decode(generator(index).raw) for index in range(35))}) == 36


@pytest.mark.parametrize("threads", [1, 2, 4])
@pytest.mark.parametrize("count", [0, 1, 16, 35])
def test_spreading_work_over_threads_changes_no_result(monkeypatch, threads, count):
    monkeypatch.setattr(parallel, "_THREADS", threads)
    assert parallel.each(pow, range(count), [2] * count) == [n**2 for n in range(count)]
    assert combine([ONE] * count, [G] * count) == Scalar.small(count) @ G


def test_no_two_inputs_of_a_hash_share_an_encoding():
    inputs = [("a", b"bc"), ("ab", b"c"), ("a", b"b", b"c"), ("a", b"bc", b""), ("a",), ("a", b"")]
    assert len({digest(*parts) for parts in inputs}) == len(inputs)
    assert frame("a", 1) == b"\0\0\0\x0bbulbous/1/a" + b"\0\0\0\x08" + bytes(7) + b"\1"


def test_a_signature_holds_for_its_own_key_label_and_parts_alone():
    ana, rui = Signer(bytes(32)), Signer(bytes([1]) * 32)
    signature = ana.sign(frame("note", b"hello"))
    assert is_signed(ana.public, signature, frame("note", b"hello"))
    assert not is_signed(rui.public, signature, frame("note", b"hello"))
    assert not is_signed(ana.public, signature, frame("join", b"hello"))
    assert not is_signed(ana.public, signature, frame("note", b"hell", b"o"))


def test_a_transport_key_is_canonical_and_of_large_order():
    key = transport_key(bytes(range(32)))
    assert is_transport_key(key)
    same_with_top_bit = key[:31] + bytes([key[31] | 0x80])
    assert not any(map(is_transport_key, (bytes(32), b"\1" + bytes(31), same_with_top_bit, b"")))
