"""Stands the integers in for the curve. Proofs and signatures work as before, but hide nothing."""

import hashlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from nacl import bindings as sodium

from bulbous_p2p.crypto import cards, group, parallel, shuffle
from bulbous_p2p.crypto.group import _ORDER, G, Point, Scalar
from bulbous_p2p.table.self_test import first_failure


def _number(raw: bytes) -> int:
    return int.from_bytes(raw, "little")


def _scalar(number: int) -> Scalar:
    return Scalar((number % _ORDER).to_bytes(32, "little"))


def _value(point: Point) -> int:
    """One less than its bytes say, so that the identity keeps its encoding."""
    return _number(point.raw) - 1


_G = _value(G) % _ORDER


def _point(value: int) -> Point:
    value %= _ORDER
    return G if value == _G else Point((value + 1).to_bytes(32, "little"))


def _key_pair(secret: bytes) -> tuple[bytes, bytes]:
    return _point(_number(secret) * _G).raw, secret


def _sign(frame: bytes, secret: bytes) -> bytes:
    r = _number(hashlib.sha512(secret + frame).digest())
    R = _point(r * _G).raw
    k = _number(hashlib.sha512(R + _key_pair(secret)[0] + frame).digest())
    return R + _scalar(r + k * _number(secret)).raw


_STAND_INS = (
    (Scalar, "reduced", staticmethod(lambda wide: _scalar(_number(wide)))),
    (Scalar, "__add__", lambda a, b: _scalar(_number(a.raw) + _number(b.raw))),
    (Scalar, "__sub__", lambda a, b: _scalar(_number(a.raw) - _number(b.raw))),
    (Scalar, "__mul__", lambda a, b: _scalar(_number(a.raw) * _number(b.raw))),
    (Scalar, "__matmul__", lambda s, P: _point(_number(s.raw) * _value(P))),
    (Point, "__add__", lambda P, Q: _point(_value(P) + _value(Q))),
    (Point, "__sub__", lambda P, Q: _point(_value(P) - _value(Q))),
    (sodium, "crypto_core_ed25519_is_valid_point", lambda it: 1 < _number(it) <= _ORDER),
    (sodium, "crypto_sign_seed_keypair", _key_pair),
    (sodium, "crypto_sign", _sign),
    (parallel, "_THREADS", 1),
)


def _forget_points() -> None:
    for remembering in (group.hashed_point, cards.multiple_face, shuffle._sum_of_generators):
        remembering.cache_clear()


@contextmanager
def toy_group() -> Iterator[None]:
    assert first_failure() is None  # it runs once, and must see the real library
    with ExitStack() as stack:
        _forget_points()
        stack.callback(_forget_points)
        for owner, name, stand_in in _STAND_INS:
            stack.enter_context(patch.object(owner, name, stand_in))
        yield
