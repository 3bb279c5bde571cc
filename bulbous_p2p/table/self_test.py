"""Known answers for all that a referee takes on trust from a library.

A library that answers otherwise would have us blame an honest seat, or believe a cheat.
protocol/libraries.md lists what is trusted, and why.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from bulbous_p2p.crypto.group import ONE, G, NotInGroup, Point, Scalar, hashed_point
from bulbous_p2p.crypto.hashing import Domain
from bulbous_p2p.crypto.signing import Signer, is_signed, transport_key
from bulbous_p2p.table import codec

Library = Literal["Python", "libsodium", "msgpack"]

_DOMAIN = Domain("bulbous/1/")
_SECRET = bytes(range(32))
_INVALID_POINTS = (
    "eeffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",  # the identity, unreduced
    "ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",  # of order 2
    "26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05",  # of order 8
    "9599999999999999999999999999999999999999999999999999999999999999",  # G and a part of order 2
    "5252cc0a7f208133b620acbd4537eba2a4123bf0a8c2e4f980c3b31bb69765ea",  # G and one of order 4
    "da99e28ba529cdde35a25fba9059e78ecaee239f99755b9b1aa4f65df00803e2",  # G and one of order 8
    "0200000000000000000000000000000000000000000000000000000000000000",  # off the curve
)


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    library: Library
    passes: Callable[[], bool]


@cache
def first_failure() -> Check | None:
    """The checks run once in a process. Each builds on those before it."""
    for check in _CHECKS:
        try:
            if not check.passes():
                return check
        except RecursionError:  # the caller's doing, so it is not remembered against a library
            raise
        except Exception:  # such as a function that this build of the library lacks
            return check
    return None


def _raises(error: type[Exception], function: Callable[..., object], *arguments: Any) -> bool:
    try:
        function(*arguments)
    except error:
        return True
    return False


def _hashes() -> bool:
    answer = _DOMAIN.digest("self-test", _DOMAIN.wide("self-test", 1, "olá"))
    return answer.hex() == "5a876feb3db82a367cc780f07ab53f1055caae5c48802aa977e3bcc3576aa70f"


def _point_validation() -> bool:
    """`@` raises `NotInGroup` only if the multiplication and then the validation both refuse."""
    return Point.decode(G.raw) == G and all(
        _raises(NotInGroup, ONE.__matmul__, Point(raw))
        for raw in map(bytes.fromhex, _INVALID_POINTS)
    )


def _arithmetic() -> bool:
    """This generator is quick to find: it takes few attempts."""
    a, b = (Scalar.reduced(_DOMAIN.wide("self-test", number)) for number in range(2))
    H = hashed_point(_DOMAIN, "generator", 2)
    answer = (a * b + a) @ G + (a - b) @ H - H
    return answer.raw.hex() == "bef422735f6d9f299bd34f2f5ddf29f6497fe5536ba5f85c7f69b64cd4fda94d"


def _signatures() -> bool:
    signer, frame = Signer(_SECRET), _DOMAIN.frame("example", b"hello")
    signature = signer.sign(frame)
    return is_signed(signer.public, signature, frame) and signature.hex() == (
        "303d00b165661e5d27c00fb5b716e9e85b2ca09b764156f723906e4339e4dca3"
        "307df962c2f20ba8e33bf88304cd5b4f0c24658f5abb86015d2989967d07b805"
    )


def _transport_keys() -> bool:
    answer = transport_key(_SECRET)
    return answer.hex() == "8f40c5adb68f25624ae5b214ea767a6ec94d829d3d7b5e1ad1ba6f3e2138285f"


def _encoding() -> bool:
    """Values on both sides of where msgpack changes form, and then forms that must be refused."""
    shape: Any = tuple[tuple[int, ...], tuple[str, ...], bytes, tuple[int | None, ...]]
    value = (127, 128, 256, 2**16, 2**32), ("a" * 31, "á" * 16), b"b", (None,) * 16
    raw = bytes.fromhex(
        "94 95 7f cc80 cd0100 ce00010000 cf0000000100000000"
        f"92 bf{'61' * 31} d920{'c3a1' * 16} c40162 dc0010{'c0' * 16}"
    )
    # A longer form, a byte after the value, bytes for a text, a surrogate, and a text cut short.
    refused = map(bytes.fromhex, ("d90161", "a161c0", "c40161", "a3eda080", "a261"))
    return (
        codec.encode(value) == raw
        and codec.decode(shape, raw) == value
        and all(_raises(codec.Malformed, codec.decode, str, it) for it in refused)
    )


_CHECKS = (
    Check("hashes", "Python", _hashes),
    Check("point-validation", "libsodium", _point_validation),
    Check("arithmetic", "libsodium", _arithmetic),
    Check("signatures", "libsodium", _signatures),
    Check("transport-keys", "libsodium", _transport_keys),
    Check("encoding", "msgpack", _encoding),
)
