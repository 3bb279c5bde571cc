"""A seat's seed for one table, from which all its randomness is derived.

Each derivation takes a context that names the table, step, parent head and seat, and never a
running counter. So an entry made twice is the same, and no nonce is used on two inputs.
"""

from dataclasses import dataclass, field

from bulbous_p2p.crypto.group import Scalar
from bulbous_p2p.crypto.hashing import Context, Part


@dataclass(frozen=True, slots=True)
class Seed:
    raw: bytes = field(repr=False)

    def commitment(self, ctx: Context) -> bytes:
        return ctx.digest("seed", self.raw)

    def key(self, ctx: Context) -> Scalar:
        """The seat's part of the deck's secret key."""
        return self.scalar("key", ctx)

    def scalar(self, purpose: str, ctx: Context, *parts: Part) -> Scalar:
        return Scalar.reduced(ctx.domain.wide(f"derive/{purpose}", self.raw, ctx.raw, *parts))

    def token(self, purpose: str, ctx: Context, *parts: Part) -> bytes:
        return ctx.domain.digest(f"derive/{purpose}", self.raw, ctx.raw, *parts)

    def permutation(self, size: int, purpose: str, ctx: Context, *parts: Part) -> list[int]:
        """The numbers below `size`, sorted by a secret token each: every order is as likely."""
        return sorted(range(size), key=lambda index: self.token(purpose, ctx, *parts, index))
