"""The prime-order subgroup of edwards25519. All arithmetic is libsodium's, in constant time."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, reduce
from itertools import count
from typing import Annotated

from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from bulbous_p2p.crypto.hashing import Domain
from bulbous_p2p.crypto.parallel import in_parts

_ORDER = 2**252 + 27742317777372353535851937790883648493


class NotInGroup(ValueError):
    """Bytes that are not the canonical encoding of a point of prime order."""


@dataclass(slots=True, unsafe_hash=True)
class Scalar:
    """A number modulo the group order, as 32 little-endian bytes. It may be a secret."""

    raw: bytes = field(repr=False)

    @classmethod
    def decode(cls, raw: bytes) -> Scalar:
        """For a scalar that is public. Raises `ValueError` unless it is reduced."""
        if len(raw) != 32 or int.from_bytes(raw, "little") >= _ORDER:
            raise ValueError("not a reduced scalar")
        return cls(raw)

    @classmethod
    def reduced(cls, wide: bytes) -> Scalar:
        """64 little-endian bytes, modulo the group order."""
        return cls(sodium.crypto_core_ed25519_scalar_reduce(wide))

    @classmethod
    def small(cls, number: int) -> Scalar:
        return cls(number.to_bytes(32, "little"))

    def __add__(self, other: Scalar) -> Scalar:
        return Scalar(sodium.crypto_core_ed25519_scalar_add(self.raw, other.raw))

    def __sub__(self, other: Scalar) -> Scalar:
        return Scalar(sodium.crypto_core_ed25519_scalar_sub(self.raw, other.raw))

    def __mul__(self, other: Scalar) -> Scalar:
        return Scalar(sodium.crypto_core_ed25519_scalar_mul(self.raw, other.raw))

    def __matmul__(self, point: Point) -> Point:
        """`s @ P` is the point P multiplied by s. It validates P, or raises `NotInGroup`."""
        try:
            if point.raw == G.raw:
                return Point(sodium.crypto_scalarmult_ed25519_base_noclamp(self.raw))
            return Point(sodium.crypto_scalarmult_ed25519_noclamp(self.raw, point.raw))
        except CryptoError:
            # libsodium also refuses to return the identity, which a cheat can steer us into.
            if point != IDENTITY:
                Point.decode(point.raw)
            if self == ZERO or point == IDENTITY:
                return IDENTITY
            raise


@dataclass(slots=True, unsafe_hash=True)
class Point:
    """An element of the group, in its 32-byte encoding. Received bytes go through `decode`."""

    raw: bytes

    @classmethod
    def decode(cls, raw: bytes) -> Point:
        """Raises `NotInGroup`, for the identity too."""
        if len(raw) != 32 or not sodium.crypto_core_ed25519_is_valid_point(raw):
            raise NotInGroup("not a point of the group")
        return cls(raw)

    @classmethod
    def decode_operand(cls, raw: bytes) -> Point:
        """Refuses only what a multiplication would let pass. See `Operand`."""
        if len(raw) != 32 or raw == IDENTITY.raw:
            raise NotInGroup("not a point of the group")
        return cls(raw)

    def __add__(self, other: Point) -> Point:
        return Point(sodium.crypto_core_ed25519_add(self.raw, other.raw))

    def __sub__(self, other: Point) -> Point:
        return Point(sodium.crypto_core_ed25519_sub(self.raw, other.raw))


Operand = Annotated[Point, "validated by multiplying"]
"""A received point that the verifier of its proof multiplies, before any other use.

libsodium validates every point that it multiplies, and that is half of the work. To do the same
on decoding would add a sixth to each proof. A test sees to it that no point escapes both.
"""

ZERO, ONE = Scalar.small(0), Scalar.small(1)
IDENTITY = Point(b"\x01" + bytes(31))
G = Point(b"\x58" + b"\x66" * 31)


def total(points: Iterable[Point]) -> Point:
    rest = iter(points)
    return reduce(Point.__add__, rest, next(rest, IDENTITY))


def combine(scalars: Sequence[Scalar], points: Sequence[Point]) -> Point:
    """The sum of each point multiplied by its scalar."""
    return total(in_parts(lambda terms: total(s @ P for s, P in terms), scalars, points))


def dot(left: Iterable[Scalar], right: Iterable[Scalar]) -> Scalar:
    return sum((a * b for a, b in zip(left, right, strict=True)), ZERO)


def joined(points: Iterable[Point]) -> bytes:
    """A list of points as one part of a hash."""
    return b"".join(point.raw for point in points)


@cache
def hashed_point(domain: Domain, label: str, index: int) -> Point:
    """A point whose logarithm nobody knows: the first of a series of hashes that is valid."""
    candidates = (domain.digest(label, index, attempt) for attempt in count())
    return Point(next(filter(sodium.crypto_core_ed25519_is_valid_point, candidates)))
