"""Shuffling a face-down pile, with a proof that nothing else was done to it.

The proof is that of Terelius and Wikström (2010), made non-interactive. The symbols are those of
protocol/cryptography.md, whose lists count from 1 where these count from 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import prod

from bulbous_p2p.crypto.cards import Masked, pile_bytes
from bulbous_p2p.crypto.group import (
    ONE,
    ZERO,
    G,
    NotInGroup,
    Operand,
    Point,
    Scalar,
    combine,
    dot,
    hashed_point,
    joined,
    total,
)
from bulbous_p2p.crypto.hashing import Context, Domain
from bulbous_p2p.crypto.parallel import each
from bulbous_p2p.crypto.seed import Seed

Pile = tuple[Masked, ...]


@dataclass(frozen=True, slots=True)
class ShuffleProof:
    C: tuple[Operand, ...]
    D: tuple[Operand, ...]
    c: Scalar
    s1: Scalar
    s2: Scalar
    s3: Scalar
    s4: Scalar
    y: tuple[Scalar, ...]
    z: tuple[Scalar, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Mix:
    """The secret of one shuffle: place i of the new pile takes card p[i], masked by rho[i]."""

    p: list[int]
    rho: list[Scalar]

    @classmethod
    def derived(cls, seed: Seed, ctx: Context, size: int) -> "Mix":
        rho = [seed.scalar("mask", ctx, i) for i in range(size)]
        return cls(seed.permutation(size, "permutation", ctx), rho)

    def apply(self, E: Pile, K: Point) -> Pile:
        return tuple(each(lambda j, rho: E[j].remasked(rho, K), self.p, self.rho))


def shuffle(seed: Seed, ctx: Context, K: Point, E: Pile) -> tuple[Pile, ShuffleProof]:
    mix = Mix.derived(seed, ctx, len(E))
    E_new = mix.apply(E, K)
    return E_new, prove(seed, ctx, K, E, E_new, mix)


def prove(seed: Seed, ctx: Context, K: Point, E: Pile, E_new: Pile, mix: Mix) -> ShuffleProof:
    N = len(E)
    H0, *H = generators(ctx.domain, N)
    statement = _statement(ctx, K, E, E_new)

    def nonces(name: str, count: int) -> list[Scalar]:
        return [seed.scalar("shuffle-proof", statement, name, i) for i in range(count)]

    r, q, a, b = (nonces(name, N) for name in "rqab")
    w1, w2, w3, w4 = nonces("w", 4)

    place_of = {j: i for i, j in enumerate(mix.p)}
    C = [r[j] @ G + H[place_of[j]] for j in range(N)]  # too cheap to spread
    u = _weights(statement, C)
    v = [u[j] for j in mix.p]

    # D_i = Q_i G + V_i H_0, which spares waiting for D_(i-1).
    Q, V = [ZERO], [ONE]
    for i in range(N):
        Q.append(q[i] + v[i] * Q[i])
        V.append(v[i] * V[i])
    on_G = [*Q[1:], *(a[i] + b[i] * Q[i] for i in range(N))]
    on_H0 = [*V[1:], *(b[i] * V[i] for i in range(N))]
    D_and_U = each(lambda g, h: g @ G + h @ H0, on_G, on_H0)
    D, U = D_and_U[:N], D_and_U[N:]
    T = [
        w1 @ G,
        w2 @ G,
        w3 @ G + combine(b, H),
        combine(b, [card.A for card in E_new]) - w4 @ G,
        combine(b, [card.B for card in E_new]) - w4 @ K,
    ]
    c = _challenge(statement, C, D, T, U)
    return ShuffleProof(
        tuple(C),
        tuple(D),
        c,
        s1=w1 - c * sum(r, ZERO),
        s2=w2 - c * Q[N],
        s3=w3 - c * dot(r, u),
        s4=w4 - c * dot(mix.rho, v),
        y=tuple(a[i] - c * q[i] for i in range(N)),
        z=tuple(b[i] - c * v[i] for i in range(N)),
    )


def verify(ctx: Context, K: Point, E: Pile, E_new: Pile, proof: ShuffleProof) -> bool:
    """`K` and `E` must come from the verifier's own state."""
    N = len(E)
    C, c, y, z = proof.C, proof.c, proof.y, proof.z
    if any(len(part) != N for part in (E_new, C, proof.D, y, z)):
        return False
    H0, *H = generators(ctx.domain, N)
    D = [H0, *proof.D]  # a verifier that took D_0 from the proof would accept a changed deck
    statement = _statement(ctx, K, E, E_new)
    u = _weights(statement, C)
    cu_z = [*(c * u_j for u_j in u), *z]
    try:  # between them, these multiply every point of `E_new` and of the proof
        T3 = combine(cu_z, [*C, *H]) + proof.s3 @ G
        T4 = combine(cu_z, [card.A for card in (*E, *E_new)]) - proof.s4 @ G
        T5 = combine(cu_z, [card.B for card in (*E, *E_new)]) - proof.s4 @ K
        U = each(lambda i: c @ D[i + 1] + y[i] @ G + z[i] @ D[i], range(N))
    except NotInGroup:
        return False
    T1 = c @ (total(C) - _sum_of_generators(ctx.domain, N)) + proof.s1 @ G
    T2 = c @ (D[N] - prod(u, start=ONE) @ H0) + proof.s2 @ G
    return c == _challenge(statement, C, proof.D, [T1, T2, T3, T4, T5], U)


def generators(domain: Domain, N: int) -> list[Point]:
    """H_0 to H_N."""
    return [hashed_point(domain, "generator", i) for i in range(N + 1)]


@cache
def _sum_of_generators(domain: Domain, N: int) -> Point:
    return total(generators(domain, N)[1:])


def _statement(ctx: Context, K: Point, E: Pile, E_new: Pile) -> Context:
    piles = pile_bytes(E), pile_bytes(E_new)
    return Context(ctx.domain, ctx.wide("shuffle-statement", K.raw, *piles))


def _weights(statement: Context, C: Sequence[Point]) -> list[Scalar]:
    committed = Context(statement.domain, statement.digest("shuffle-commitment", joined(C)))
    return [Scalar.reduced(committed.wide("shuffle-weight", j)) for j in range(len(C))]


def _challenge(statement: Context, *commitments: Sequence[Point]) -> Scalar:
    return Scalar.reduced(statement.wide("shuffle-proof", *map(joined, commitments)))
