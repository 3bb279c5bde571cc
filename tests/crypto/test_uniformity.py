"""Seeded chi-squared tests, each beside a biased source that it must reject."""

from collections import Counter
from itertools import permutations
from math import sqrt
from random import Random

import pytest

from bulbous_p2p.crypto import hashing
from bulbous_p2p.crypto.group import G
from bulbous_p2p.crypto.seed import Seed
from bulbous_p2p.crypto.shuffle import Mix
from bulbous_p2p.table.bodies import toss_of
from tests.v1 import DOMAIN, below, context, face, face_down


def is_uniform(samples, outcomes):
    """At the level of 0.001, with Wilson and Hilferty's approximation of the critical value."""
    counts = Counter(samples)
    assert counts.keys() <= set(outcomes)
    expected, freedom = counts.total() / len(outcomes), len(outcomes) - 1
    statistic = sum((counts[outcome] - expected) ** 2 / expected for outcome in outcomes)
    return statistic < freedom * (1 - 2 / (9 * freedom) + 3.09 * sqrt(2 / (9 * freedom))) ** 3


def seeds(count):
    rng = Random(0)
    return [Seed(rng.randbytes(32)) for _ in range(count)]


def test_the_test_rejects_the_classic_faulty_shuffle_and_a_modulo():
    rng = Random(0)

    def faulty():
        order = [0, 1, 2, 3]
        for i in range(4):
            j = rng.randrange(4)
            order[i], order[j] = order[j], order[i]
        return tuple(order)

    assert not is_uniform([faulty() for _ in range(6000)], list(permutations(range(4))))
    assert not is_uniform([rng.randrange(256) % 96 for _ in range(9600)], range(96))


def test_every_order_of_four_cards_is_as_likely():
    orders = [tuple(seed.permutation(4, "permutation", context(b""))) for seed in seeds(6000)]
    assert is_uniform(orders, list(permutations(range(4))))


def test_each_card_of_the_deck_is_as_likely_in_each_place():
    orders = [seed.permutation(34, "permutation", context(b"")) for seed in seeds(1000)]
    assert all(is_uniform([order[place] for order in orders], range(34)) for place in range(34))


def test_one_honest_shuffler_makes_the_encrypted_pile_uniform():
    crook = Seed(bytes(32))
    x = crook.key(context(b""))
    K, numbers = x @ G, {face(number): number for number in (1, 2, 3)}
    stacked, fixed = (
        tuple(face_down(number, K) for number in (1, 2, 3)),
        Mix.derived(crook, context(b""), 3),
    )

    def order(seed):
        pile = fixed.apply(Mix.derived(seed, context(b""), 3).apply(stacked, K), K)
        return tuple(numbers[card.B - x @ card.A] for card in pile)

    assert is_uniform(map(order, seeds(360)), list(permutations((1, 2, 3))))


@pytest.mark.parametrize("bound", [2, 72, 96])
def test_one_honest_nonce_makes_a_toss_uniform(bound):
    tosses = (
        toss_of(DOMAIN, bytes(32), [bytes(32), seed.token("nonce", context(b""))])
        for seed in seeds(9600)
    )
    assert is_uniform((below(bound, toss) for toss in tosses), range(bound))


def test_a_toss_rejects_the_values_that_would_bias_it(monkeypatch):
    hashes = [b"\xff" * 32, (7).to_bytes(32, "big")]  # 2**256 - 1 is the one value past the limit
    monkeypatch.setattr(
        hashing.Domain, "digest", lambda _, label, entropy, attempt: hashes[attempt]
    )
    assert below(3, context(b"")) == 1
