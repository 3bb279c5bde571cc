"""Proofs about a seat's key x: that it knows x (Schnorr), and that shares use it (Chaum-Pedersen).

They are one construction. For public key X = xG and shares S_i = x A_i, the prover commits to wG
and each w A_i, and answers the challenge c with s = w - cx. With no shares, that is Schnorr's.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from bulbous_p2p.crypto.group import G, NotInGroup, Point, Scalar, joined
from bulbous_p2p.crypto.hashing import Context
from bulbous_p2p.crypto.parallel import each
from bulbous_p2p.crypto.seed import Seed


@dataclass(frozen=True, slots=True)
class KeyProof:
    c: Scalar
    s: Scalar


def prove_key(seed: Seed, ctx: Context, x: Scalar) -> KeyProof:
    return _prove("key-proof", seed, ctx, x, [G], [x @ G])


def verify_key(ctx: Context, X: Point, proof: KeyProof) -> bool:
    return _verify("key-proof", ctx, [G], [X], proof)


def make_shares(
    seed: Seed, ctx: Context, x: Scalar, A: Sequence[Point]
) -> tuple[tuple[Point, ...], KeyProof]:
    """This key's share of each card, with one proof for them all."""
    S = each(x.__matmul__, A)
    return tuple(S), _prove("share-proof", seed, ctx, x, [G, *A], [x @ G, *S])


def verify_shares(
    ctx: Context, X: Point, A: Sequence[Point], S: Sequence[Point], proof: KeyProof
) -> bool:
    return len(A) == len(S) and _verify("share-proof", ctx, [G, *A], [X, *S], proof)


def _prove(
    label: str, seed: Seed, ctx: Context, x: Scalar, bases: list[Point], images: list[Point]
) -> KeyProof:
    statement = joined(bases), joined(images)
    w = seed.scalar(label, ctx, *statement)
    c = Scalar.reduced(ctx.wide(label, *statement, joined(each(w.__matmul__, bases))))
    return KeyProof(c, w - c * x)


def _verify(
    label: str, ctx: Context, bases: list[Point], images: list[Point], proof: KeyProof
) -> bool:
    try:
        T = each(lambda base, image: proof.s @ base + proof.c @ image, bases, images)
    except NotInGroup:
        return False
    return proof.c == Scalar.reduced(ctx.wide(label, joined(bases), joined(images), joined(T)))
