"""ElGamal encryption of cards under the key that the seats hold jointly."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from bulbous_p2p.crypto.group import G, Operand, Point, Scalar, hashed_point, joined
from bulbous_p2p.crypto.hashing import Domain


@dataclass(frozen=True, slots=True)
class Masked:
    """A face-down card: (rG, M + rK) for its face M, the joint key K and some r."""

    A: Operand
    B: Operand

    def remasked(self, rho: Scalar, K: Point) -> "Masked":
        return Masked(self.A + rho @ G, self.B + rho @ K)


@cache
def multiple_face(number: int) -> Point:
    """The point that stands for a card, as a multiple of G. Cards are numbered from 1."""
    return Scalar.small(number) @ G


def hashed_face(domain: Domain, number: int) -> Point:
    """No face is a known multiple of another, so the tags of blinded cards cannot be compared."""
    return hashed_point(domain, "face", number)


def face_down(face: Point, K: Point) -> Masked:
    """A card before any shuffle, which anyone can still read."""
    return Masked(G, face + K)


def pile_bytes(pile: Iterable[Masked]) -> bytes:
    return joined(point for card in pile for point in (card.A, card.B))
