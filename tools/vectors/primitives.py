"""A list of cases for each primitive. A case that must fail says why, under `fails`."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields, is_dataclass, replace
from random import Random
from typing import Any

from bulbous_p2p.crypto import shares, shuffle
from bulbous_p2p.crypto.cards import Masked
from bulbous_p2p.crypto.group import IDENTITY, ONE, ZERO, G, Point, Scalar
from bulbous_p2p.crypto.hashing import Context, Part
from bulbous_p2p.crypto.seed import Seed
from bulbous_p2p.crypto.signing import Signer, transport_key
from bulbous_p2p.engine.contract import Secret
from bulbous_p2p.net import access
from bulbous_p2p.table import bodies, codec
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.words import table_words
from tests.crypto.bad_points import BAD_POINTS, ORDER_2, ORDER_8
from tests.table.harness import Table
from tests.v1 import (
    BODIES,
    DOMAIN,
    below,
    context,
    digest,
    face,
    face_down,
    frame,
    generator,
    hashed,
    parse,
    wide_digest,
)
from tools.vectors import continuations

Case = dict[str, Any]

L = 2**252 + 27742317777372353535851937790883648493
SEED, OTHER = Seed(bytes(range(32))), Seed(bytes(range(32, 64)))
CTX0, CTX, ELSEWHERE = (context(Random(number).randbytes(32)) for number in range(3))
x = SEED.key(CTX0)
X = x @ G
K = X + OTHER.key(CTX0) @ G
PILE = shuffle.Mix.derived(OTHER, CTX, 4).apply(tuple(face_down(m, K) for m in (1, 2, 3, 4)), K)


def as_json(cases: Iterable[Case]) -> str:
    def plain(value: Any) -> Any:
        if isinstance(value, Point | Scalar | Context):
            return value.raw
        if is_dataclass(value):
            return {field.name: getattr(value, field.name) for field in fields(value)}
        return value.hex()

    return json.dumps(list(cases), indent=1, default=plain) + "\n"


def hashes() -> Iterator[Case]:
    kinds = {bytes: "bytes", int: "number", str: "text"}
    inputs: list[tuple[Part, ...]] = [(), (b"",), (b"ab", b"c"), (b"a", b"bc"), (258, "olá")]
    for parts in inputs:
        yield {
            "label": "example",
            "parts": [{kinds[type(part)]: part} for part in parts],
            "frame": frame("example", *parts),
            "digest": digest("example", *parts),
            "wide": wide_digest("example", *parts),
            "scalar": hashed("example", *parts),
        }


def points() -> Iterator[Case]:
    yield from ({"card": number, "point": face(number)} for number in (1, 2, 34))
    yield from ({"generator": index, "point": generator(index)} for index in (0, 1, 2, 34))
    yield from ({"point": raw, "fails": why} for why, raw in BAD_POINTS.items())


def scalars() -> Iterator[Case]:
    yield from ({"scalar": Scalar.small(number)} for number in (0, 1, L - 1))
    yield from ({"scalar": Scalar.small(n), "fails": "not under L"} for n in (L, 2**256 - 1))
    yield {"scalar": bytes(31), "fails": "too short"}


def signatures() -> Iterator[Case]:
    signer = Signer(SEED.raw)
    signature = signer.sign(frame("example", b"hello"))
    case = {"key": signer.public, "label": "example", "part": b"hello", "signature": signature}
    yield {"secret": SEED.raw, **case}
    yield {**case, "label": "note", "fails": "another label"}
    yield {**case, "part": b"hello!", "fails": "another message"}
    S = int.from_bytes(signature[32:], "little")
    unreduced = signature[:32] + (S + L).to_bytes(32, "little")
    yield {**case, "signature": unreduced, "fails": "S is not under L"}
    anyones = IDENTITY.raw + ZERO.raw
    yield {**case, "key": IDENTITY, "signature": anyones, "fails": "anyone can sign for this key"}

    # Only the key's owner can make these, and libraries disagree on them.
    clamped = int.from_bytes(hashlib.sha512(SEED.raw).digest()[:32], "little")
    a = clamped & (2**254 - 8) | 2**254

    def signed_with(r: int, R: bytes) -> Case:
        hashed = hashlib.sha512(R + signer.public.raw + frame("example", b"hello")).digest()
        S = (r + int.from_bytes(hashed, "little") * a) % L
        return {**case, "signature": R + S.to_bytes(32, "little")}

    yield {**signed_with(0, IDENTITY.raw), "note": "R is the identity"}
    yield {**signed_with(1, (G + ORDER_8).raw), "fails": "R has a part of order 8"}
    yield {**signed_with(1, (G + ORDER_2).raw), "fails": "R has a part of order 2"}
    yield {**signed_with(0, ORDER_8.raw), "fails": "R is of order 8"}
    for name in ("identity-with-sign", "identity-unreduced"):
        yield {**signed_with(0, BAD_POINTS[name]), "fails": f"R is not canonical: {name}"}


def transport_keys() -> Iterator[Case]:
    p, key = 2**255 - 19, transport_key(SEED.raw)
    yield {"secret": SEED.raw, "key": key}
    yield {"key": (2).to_bytes(32, "little"), "note": "on the twist"}
    # The u of a point of edwards25519 is (1 + y) / (1 - y), whatever the sign of x.
    ys = (int.from_bytes(it.raw, "little") % 2**255 for it in (ORDER_8, ORDER_8 + ORDER_2))
    for u in (0, 1, p - 1, *((1 + y) * pow(1 - y, -1, p) % p for y in ys)):
        yield {"key": u.to_bytes(32, "little"), "fails": "of small order"}
    for u in (p, p + 9, int.from_bytes(key, "little") + 2**255):
        yield {"key": u.to_bytes(32, "little"), "fails": "not under 2^255 - 19"}
    yield {"key": key[:31], "fails": "too short"}


def texts() -> Iterator[Case]:
    for kind, text, note in (
        ("name", "\U0001f0a1" * 24, "24 code points"),
        ("name", "e\u0301\ufb01", "not normalised"),
        ("name", "\u0378\U0010ffff", "unassigned"),
        ("name", "\xa0Ana\u3000", "only U+0020 is barred from the ends"),
        ("line", "a\u2800\u3164b c", "blank, but not white space"),
        ("line", "", "empty"),
        ("word", "!~", "the first and last characters"),
    ):
        yield {"type": kind, "encoded": codec.encode(text), "note": note}
    for kind, text, why in (
        ("name", "e\u0301" * 13, "26 code points"),
        ("name", "Ana ", "a space at the end"),
        ("name", "A\u180ena", "unsafe, and white space before Unicode 6.3"),
        ("name", "A\u2065na", "unsafe, though unassigned"),
        ("line", "a  b", "two spaces"),
        *(("line", f"a{it}b", "other white space") for it in "\xa0\u1680\u200a\u202f\u205f\u3000"),
        ("word", "\u0663", "a digit that is not ASCII"),
        ("word", "3\n", "a line end"),
    ):
        yield {"type": kind, "encoded": codec.encode(text), "fails": why}
    for encoded, why in (("a3eda080", "a surrogate"), ("a2c1a1", "an overlong form of UTF-8")):
        yield {"type": "name", "encoded": bytes.fromhex(encoded), "fails": why}


def key_proofs() -> Iterator[Case]:
    proof = shares.prove_key(SEED, CTX0, x)
    case = {"ctx": CTX0, "X": X, "proof": proof}
    yield {"seed": SEED.raw, "commitment": SEED.commitment(CTX0), "x": x, **case}
    yield {**case, "ctx": ELSEWHERE, "fails": "another context"}
    yield {**case, "X": X - OTHER.key(CTX0) @ G, "fails": "a key that cancels another seat's"}
    yield {**case, "proof": replace(proof, s=proof.s + ONE), "fails": "s is changed"}
    _none, proof = shares.make_shares(SEED, CTX0, x, [])
    yield {**case, "proof": proof, "fails": "made under the label of share proofs"}


def share_proofs() -> Iterator[Case]:
    A = [card.A for card in PILE[:2]]
    S, proof = shares.make_shares(SEED, CTX, x, A)
    case = {"ctx": CTX, "X": X, "A": A, "S": S, "proof": proof}
    yield {"seed": SEED.raw, "x": x, **case}
    yield {**case, "ctx": ELSEWHERE, "fails": "another context"}
    yield {**case, "S": S[::-1], "fails": "the shares are exchanged"}
    yield {**case, "S": S[:1], "fails": "a share is missing"}

    def proved(false: Point, seed: Seed) -> Case:
        proof = shares._prove("share-proof", seed, CTX, x, [G, *A], [X, false, S[1]])
        return {**case, "S": [false, S[1]], "proof": proof}

    yield {**proved(S[0] + G, SEED), "fails": "a false share, which would change the card"}
    tries = (proved(S[0] + ORDER_2, Seed(bytes([number]) * 32)) for number in range(64))
    why = "a share outside the subgroup: c is even, so only validating it finds the fault"
    yield {**next(it for it in tries if it["proof"].c.raw[0] % 2 == 0), "fails": why}


def shuffles() -> Iterator[Case]:
    mix = shuffle.Mix.derived(SEED, CTX, len(PILE))
    after, proof = shuffle.shuffle(SEED, CTX, K, PILE)
    statement = shuffle._statement(CTX, K, PILE, after)
    case = {"ctx": CTX, "K": K, "E": PILE, "E_new": after, "proof": proof}
    steps = {"statement": statement, "u": shuffle._weights(statement, proof.C)}
    yield {"seed": SEED.raw, "p": [j + 1 for j in mix.p], "rho": mix.rho, **steps, **case}
    yield {**case, "ctx": ELSEWHERE, "fails": "another context"}
    yield {**case, "K": X, "fails": "another joint key"}
    yield {**case, "E_new": after[::-1], "fails": "the pile was reordered after the proof"}
    yield {**case, "E_new": after[:-1], "fails": "a card is missing"}
    with_D0 = replace(proof, D=(generator(0), *proof.D))
    yield {**case, "proof": with_D0, "fails": "the proof brings a D_0 of its own"}
    for top, why in (
        (after[1].remasked(ONE, K), "a card is there twice"),
        (Masked(after[0].A, after[0].B + G), "a card was turned into the next"),
    ):
        false = (top, *after[1:])
        proof = shuffle.prove(SEED, CTX, K, PILE, false, mix)
        yield {**case, "E_new": false, "proof": proof, "fails": why}


def tosses() -> Iterator[Case]:
    nonces = [seed.token("nonce", CTX) for seed in (SEED, OTHER)]
    toss = bodies.toss_of(DOMAIN, CTX0.raw, nonces)
    for bound in (1, 2, 96, 1000):
        yield {"head": CTX0, "nonces": nonces, "toss": toss, "bound": bound} | {
            "value": below(bound, toss)
        }


def pledges() -> Iterator[Case]:
    nonce = SEED.token("nonce", CTX)
    case = {"ctx": CTX, "nonce": nonce, "pledge": bodies.pledge_of(CTX, nonce)}
    yield {"seed": SEED.raw, **case}
    yield {**case, "nonce": ELSEWHERE, "fails": "another nonce"}
    yield {**case, "ctx": ELSEWHERE, "fails": "copied by another seat"}


def seals() -> Iterator[Case]:
    for secret in (Secret(), Secret(("red-2",)), Secret((), ("R7", "Rx2"))):
        salt = SEED.token("salt", CTX, 3, codec.encode(secret))
        case = {"ctx": CTX, "slot": 3, "salt": salt, "secret": secret}
        case["seal"] = bodies.seal_of(CTX, 3, salt, secret)
        yield {"seed": SEED.raw, "encoded": codec.encode(secret), **case}
    yield {**case, "secret": Secret((), ("R9", "Rx2")), "fails": "another card"}
    yield {**case, "secret": Secret((), ("Rx2", "R7")), "fails": "the cards in another order"}
    yield {**case, "slot": 4, "fails": "another slot"}
    yield {**case, "ctx": ELSEWHERE, "fails": "copied by another seat"}


def entry_bodies() -> Iterator[Case]:
    for body in (
        bodies.Pledge(CTX.raw),
        bodies.Play("pass", (), None, ()),
        bodies.Play("bet", ("2",), None, (CTX.raw,)),
        bodies.Opening((bodies.Unsealed(CTX.raw, ("red-2",), None),)),
    ):
        yield {"kind": body.kind, "body": BODIES.encode(body)}
    move, proof = "a46d6f7665", shares.KeyProof(ONE, ONE)
    for body_hex, why in (
        (f"95 {move} d90470617373 90 c0 90", "a string in a longer form"),
        (f"dc0005 {move} a470617373 90 c0 90", "an array in a longer form"),
        (f"95 {move} a470617373 90 c0 90 c0", "a byte after the value"),
        (f"94 {move} a470617373 90 c0", "a field is missing"),
        (f"95 {move} c40470617373 90 c0 90", "bytes where a word is due"),
        (f"95 {move} a3612062 90 c0 90", "a word with a space"),
        (f"95 {move} a470617373 80 c0 90", "a map"),
        ("91 a3776f77", "an unknown kind"),
        (f"95 {move} a470617373 c70000 c0 90", "an empty extension where an array is due"),
        (f"95 {move} a470617373 90 c2 90", "false where nil is due"),
        (f"95 {move} a470617373 {'91' * 1100}90 c0 90", "arrays nested 1,100 deep"),
    ):
        yield {"body": bytes.fromhex(body_hex), "fails": why}
    for body, why in (
        (bodies.Key(CTX.raw, G + ORDER_2, proof), "a key outside the subgroup"),
        (bodies.Shares((IDENTITY,), proof), "the identity as a share"),
        (bodies.Shares((G,), replace(proof, s=Scalar.small(L))), "a scalar that is not under L"),
        (bodies.Play("swap", (), bodies.Showing((), (), proof), ()), "a showing of no card"),
    ):
        yield {"body": BODIES.encode(body), "fails": why}


def first_steps() -> Iterator[Case]:
    """The three steps with which every table starts, with all the secrets."""
    table = Table(shared=True).play_until(lambda referee: True)
    referee, steps = Referee(table.charter), []
    for accepted in table.referee.log[:3]:
        table_state = referee.state
        entries = [
            {"ctx": table_state.context(seat), "entry": entry.raw, "digest": entry.digest}
            for seat, entry in sorted(accepted.items())
        ]
        for entry in entries:
            referee.receive(parse(entry["entry"]))
        steps.append({"entries": entries, "head": table_state.head})
    yield {
        "secrets": table.credentials,
        "charter": table.charter.raw,
        "table": table.charter.table_id,
        "steps": steps,
        "K": table_state.deck.joint_key,
        "opening_toss": table_state.opening_toss,
        "words": table_words(DOMAIN, table.charter.table_id, table_state.opening_toss),
    }


def access_proofs() -> Iterator[Case]:
    code, visitor, table = "7GK2-M9XD-4QPA", transport_key(SEED.raw), transport_key(OTHER.raw)
    known = access.AccessKey.with_code(code, CTX.raw)
    keys = {"code": code, "salt": CTX, "visitor": visitor, "table": table}
    for role in ("table", "visitor"):
        case = {**keys, "role": role, "proof": access.proof(known, role, visitor, table)}
        yield {"secret": known.secret, **case}
    yield {**case, "role": "table", "fails": "echoed back to the visitor"}
    yield {**case, "visitor": transport_key(CTX.raw), "fails": "passed on by another visitor"}
    yield {**case, "code": "7GK2-M9XD-4QPB", "fails": "another code"}


VECTORS: dict[str, Callable[[], Iterator[Case]]] = {
    "hashes": hashes,
    "points": points,
    "scalars": scalars,
    "signatures": signatures,
    "transport-keys": transport_keys,
    "texts": texts,
    "key-proofs": key_proofs,
    "share-proofs": share_proofs,
    "shuffles": shuffles,
    "pledges": pledges,
    "tosses": tosses,
    "seals": seals,
    "bodies": entry_bodies,
    "first-steps": first_steps,
    "doors": access_proofs,
    **continuations.VECTORS,
}
