"""A seat's seed for one table, from which all its randomness is derived.

Each derivation takes a context that names the table, step, parent head and seat, and never a
running counter. So an entry made twice is the same, and no nonce is used on two inputs.
"""

from dataclasses import dataclass, field

from bulbous_p2p.crypto.group import Scalar
from bulbous_p2p.crypto.hashing import Part, digest


@dataclass(frozen=True, slots=True)
class Seed:
    raw: bytes = field(repr=False)

    def commitment(self, ctx: bytes) -> bytes:
        return digest("seed", ctx, self.raw)

    def key(self, ctx: bytes) -> Scalar:
        """The seat's part of the deck's secret key."""
        return self.scalar("key", ctx)

    def scalar(self, purpose: str, *parts: Part) -> Scalar:
        return Scalar.hashed(f"derive/{purpose}", self.raw, *parts)

    def token(self, purpose: str, *parts: Part) -> bytes:
        return digest(f"derive/{purpose}", self.raw, *parts)

    def permutation(self, size: int, purpose: str, *parts: Part) -> list[int]:
        """The numbers below `size`, sorted by a secret token each: every order is as likely."""
        return sorted(range(size), key=lambda index: self.token(purpose, *parts, index))
