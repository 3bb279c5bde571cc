"""The vectors, read as a second implementation would read them."""

import json
from collections import Counter
from pathlib import Path

import pytest

from bulbous_p2p.audit.walk import Walk
from bulbous_p2p.crypto import shares, shuffle
from bulbous_p2p.crypto.cards import Masked
from bulbous_p2p.crypto.group import Point, Scalar, total
from bulbous_p2p.crypto.seed import Seed
from bulbous_p2p.crypto.signing import is_signed, is_transport_key
from bulbous_p2p.engine.contract import Secret
from bulbous_p2p.net import access
from bulbous_p2p.store import transcript
from bulbous_p2p.table import codec
from bulbous_p2p.table.bodies import Unlocking, pledge_of, seal_of
from bulbous_p2p.table.versions import V2
from tests.v1 import BODIES, context, frame
from tools.vectors.primitives import VECTORS, as_json

FOLDER = Path(__file__).parents[2] / "protocol/vectors"
unhex = bytes.fromhex


def point(text):
    return Point.decode(unhex(text))


def scalar(text):
    return Scalar.decode(unhex(text))


def each(read, texts):
    return tuple(map(read, texts))


def key_proof(proof):
    return shares.KeyProof(scalar(proof["c"]), scalar(proof["s"]))


def check_shares(ctx, X, A, S, proof, **_secrets):
    return shares.verify_shares(
        context(unhex(ctx)), point(X), each(point, A), each(point, S), key_proof(proof)
    )


def check_shuffle(ctx, K, E, E_new, proof, **_secrets):
    piles = (tuple(Masked(point(it["A"]), point(it["B"])) for it in pile) for pile in (E, E_new))
    parts = (
        *(each(point, proof[name]) for name in "CD"),
        *(scalar(proof[name]) for name in ("c", "s1", "s2", "s3", "s4")),
        *(each(scalar, proof[name]) for name in "yz"),
    )
    return shuffle.verify(context(unhex(ctx)), point(K), *piles, shuffle.ShuffleProof(*parts))


def check_door(code, salt, proof, role, visitor, table, **_secrets):
    known = access.AccessKey.with_code(code, unhex(salt))
    return access.is_proved(known, unhex(proof), role, unhex(visitor), unhex(table))


def check_text(case):
    shape = {"name": codec.Name, "line": codec.Line, "word": codec.Word}[case["type"]]
    return isinstance(codec.decode(shape, unhex(case["encoded"])), str)


CHECKS = {
    "texts": check_text,
    "transport-keys": lambda it: is_transport_key(unhex(it["key"])),
    "points": lambda it: point(it["point"]),
    "scalars": lambda it: scalar(it["scalar"]),
    "signatures": lambda it: is_signed(
        point(it["key"]), unhex(it["signature"]), frame(it["label"], unhex(it["part"]))
    ),
    "key-proofs": lambda it: shares.verify_key(
        context(unhex(it["ctx"])), point(it["X"]), key_proof(it["proof"])
    ),
    "share-proofs": lambda it: check_shares(**it),
    "shuffles": lambda it: check_shuffle(**it),
    "pledges": lambda it: (
        pledge_of(context(unhex(it["ctx"])), unhex(it["nonce"])) == unhex(it["pledge"])
    ),
    "seals": lambda it: (
        seal_of(context(unhex(it["ctx"])), it["slot"], unhex(it["salt"]), Secret(**it["secret"]))
        == unhex(it["seal"])
    ),
    "bodies": lambda it: BODIES.decode(unhex(it["body"])),
    "doors": lambda it: check_door(**it),
}


@pytest.mark.parametrize("name", VECTORS)
def test_the_code_still_makes_the_published_vectors(name):
    assert (FOLDER / f"{name}.json").read_text("utf-8") == as_json(VECTORS[name]())


@pytest.mark.parametrize("name", CHECKS)
def test_a_vector_is_accepted_unless_it_says_why_it_fails(name):
    def accepted(case):
        try:
            return bool(CHECKS[name](case))
        except ValueError:
            return False

    cases = json.loads((FOLDER / f"{name}.json").read_text("utf-8"))
    assert [accepted(case) for case in cases] == ["fails" not in case for case in cases]
    assert {"fails" in case for case in cases} == {True, False}


def test_the_new_pile_is_the_face_down_cards_that_no_stayer_holds():
    """Read with every seed, and so without the tags by which the referee found it."""
    [case] = json.loads((FOLDER / "new-pile-2.json").read_text("utf-8"))
    tables = Walk(*_frozen("valid-2-replaced-bulbous")).tables
    referee = tables.referees[unhex(case["table"])]
    unlocking = referee.state_at(5)
    assert unlocking.kind is Unlocking
    seeds = zip(case["seeds"], unlocking.key_contexts, strict=True)
    keys = [Seed(unhex(seed)).key(ctx) for seed, ctx in seeds]

    def face(card, seats):
        return card.B - total(keys[seat] @ card.A for seat in seats)

    deck = unlocking.deck
    pile = [face(deck.pile[index], range(3)) for index in case["kept"]]
    held = [face(deck.dealt[place].masked, [deck.held[place]]) for place in case["held"]]
    assert Counter(pile + held) == Counter(V2.face(number) for number in case["U"])


def _frozen(name):
    file = transcript.read(FOLDER.with_name("transcripts") / f"{name}.bulb")
    return file.charter, file.entries
