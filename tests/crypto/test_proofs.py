"""Each proof holds for its own statement and context, and fails when any one field changes."""

from dataclasses import fields, is_dataclass, replace

import pytest

from bulbous_p2p.crypto import shuffle
from bulbous_p2p.crypto.cards import Masked
from bulbous_p2p.crypto.group import IDENTITY, ONE, ZERO, G, Point, Scalar, dot
from bulbous_p2p.crypto.hashing import Context, Domain
from bulbous_p2p.crypto.seed import Seed
from bulbous_p2p.crypto.shares import make_shares, prove_key, verify_key, verify_shares
from bulbous_p2p.crypto.shuffle import Mix
from tests.crypto.bad_points import ORDER_2
from tests.v1 import context, face, face_down, generator

SEED, CTX = Seed(bytes(32)), context(b"context")
x = SEED.key(CTX)
K = x @ G


def pile(size):
    return Mix.derived(SEED, context(b"earlier"), size).apply(
        tuple(face_down(number, K) for number in range(1, size + 1)), K
    )


def faces(cards):
    return [card.B - x @ card.A for card in cards]


def alterations(value):
    """The value with one point, scalar or string changed, or one list made longer or shorter."""
    if isinstance(value, Point):
        yield from (value + G, value + ORDER_2, Point(b"\x02" + bytes(31)))
    elif isinstance(value, Scalar):
        yield value + ONE
    elif isinstance(value, Context):
        yield from (context(value.raw + b"!"), Context(Domain("another/"), value.raw))
    elif is_dataclass(value):
        for field in fields(value):
            for other in alterations(getattr(value, field.name)):
                yield replace(value, **{field.name: other})
    else:
        yield from (value[:-1], (*value, value[-1]))
        yield from one_altered(value)


def one_altered(values):
    for index, value in enumerate(values):
        for other in alterations(value):
            yield (*values[:index], other, *values[index + 1 :])


def key_statement():
    return verify_key, (CTX, K, prove_key(SEED, CTX, x))


def share_statement():
    A = tuple(card.A for card in pile(3))
    return verify_shares, (CTX, K, A, *make_shares(SEED, CTX, x, A))


def shuffle_statement():
    return shuffle.verify, (CTX, K, pile(4), *shuffle.shuffle(SEED, CTX, K, pile(4)))


@pytest.mark.parametrize(
    ("statement", "count"), [(key_statement, 7), (share_statement, 29), (shuffle_statement, 102)]
)
def test_a_proof_fails_when_any_one_field_or_its_context_is_changed(statement, count):
    verify, arguments = statement()
    assert verify(*arguments)
    assert [verify(*altered) for altered in one_altered(arguments)] == [False] * count


@pytest.mark.parametrize("size", [1, 2, 9, 34])
def test_a_shuffle_keeps_the_cards_and_changes_every_mask(size):
    before = pile(size)
    after, proof = shuffle.shuffle(SEED, CTX, K, before)
    assert shuffle.verify(CTX, K, before, after, proof)
    assert set(faces(after)) == {face(number) for number in range(1, size + 1)}
    assert not {card.A for card in after} & {card.A for card in before}


def test_a_key_proof_is_no_proof_of_shares():
    assert not verify_shares(CTX, K, [], [], prove_key(SEED, CTX, x))


def test_the_same_entry_is_made_twice_alike_and_no_nonce_serves_two_statements():
    def nonce(ctx, A):
        _shares, proof = make_shares(SEED, ctx, x, [A])
        return proof.s + proof.c * x

    one, other = generator(1), generator(2)
    assert nonce(CTX, one) == nonce(CTX, one)
    assert len({nonce(CTX, one), nonce(CTX, other), nonce(context(b"later"), one)}) == 3


def test_a_verifier_that_took_d0_from_the_proof_would_accept_a_changed_deck():
    """The chain from D_0 to D_N is all that shows the cards to be permuted and not blended."""
    two = Scalar.small(2)
    first, second = E = face_down(1, K), face_down(2, K)
    blend = Masked(two @ first.A + second.A, two @ first.B + second.B)
    E_new = blend, Masked(IDENTITY - first.A, IDENTITY - first.B)
    assert faces(E_new)[0] == face(4)
    matrix = [[ZERO, ZERO - ONE], [ONE, two]]  # its columns add up to 1, as a permutation's do

    H = [generator(1), generator(2)]
    C = [G + row[0] @ H[0] + row[1] @ H[1] for row in matrix]
    statement = shuffle._statement(CTX, K, E, E_new)
    u = shuffle._weights(statement, C)
    v = [dot(u, column) for column in zip(*matrix, strict=True)]

    # The cheat works back from the D_N that the verifier wants, to a D_0 of its own.
    order = 2**252 + 27742317777372353535851937790883648493
    inverse = Scalar.small(pow(int.from_bytes((v[0] * v[1]).raw, "little"), -1, order))
    D0 = (u[0] * u[1] * inverse) @ generator(0)
    D = [D0, v[0] @ D0, (v[0] * v[1]) @ D0]
    T = [G, G, G + H[0] + H[1], E_new[0].A + E_new[1].A - G, E_new[0].B + E_new[1].B - K]
    c = shuffle._challenge(statement, C, D[1:], T, [G + D[0], G + D[1]])
    z = tuple(ONE - c * v_i for v_i in v)
    s1, s3 = ONE - c * two, ONE - c * (u[0] + u[1])
    proof = shuffle.ShuffleProof(tuple(C), tuple(D[1:]), c, s1, ONE, s3, ONE, (ONE, ONE), z)

    assert naive_verify(E, E_new, proof, D0)
    assert not shuffle.verify(CTX, K, E, E_new, proof)


def naive_verify(E, E_new, proof, D0):
    """The equations as the specification has them, but for the start of the chain."""
    statement, c, z, C = shuffle._statement(CTX, K, E, E_new), proof.c, proof.z, proof.C
    u, D, H = shuffle._weights(statement, C), [D0, *proof.D], [generator(1), generator(2)]

    def weighed(old, new):
        return c @ (u[0] @ old[0] + u[1] @ old[1]) + z[0] @ new[0] + z[1] @ new[1]

    T = [
        c @ (C[0] + C[1] - H[0] - H[1]) + proof.s1 @ G,
        c @ (D[2] - (u[0] * u[1]) @ generator(0)) + proof.s2 @ G,
        weighed(C, H) + proof.s3 @ G,
        weighed([card.A for card in E], [card.A for card in E_new]) - proof.s4 @ G,
        weighed([card.B for card in E], [card.B for card in E_new]) - proof.s4 @ K,
    ]
    U = [c @ D[i + 1] + proof.y[i] @ G + z[i] @ D[i] for i in range(2)]
    return c == shuffle._challenge(statement, C, proof.D, T, U)
