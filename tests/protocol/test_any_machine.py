"""What a referee accepts owes nothing to the build of a library, or to Python's settings."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from random import Random

import msgpack
import pytest
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgpack import fallback

from bulbous_p2p.crypto.signing import Signer, is_signed
from bulbous_p2p.table import bodies
from bulbous_p2p.table.text import clean
from tests.protocol.test_frozen import ROOT, expected
from tests.protocol.test_vectors import FOLDER
from tests.v1 import BODIES, frame


@pytest.fixture
def pure_msgpack(monkeypatch):
    monkeypatch.setattr(msgpack, "unpackb", fallback.unpackb)
    monkeypatch.setattr(msgpack, "Packer", fallback.Packer)


def test_signatures_agree_with_a_second_implementation():
    luck = Random(0)
    for _case in range(40):
        secret, part = luck.randbytes(32), luck.randbytes(luck.randrange(200))
        ours, theirs = Signer(secret), Ed25519PrivateKey.from_private_bytes(secret)
        signature = ours.sign(frame("example", part))
        assert signature == theirs.sign(frame("example", part))
        assert is_signed(ours.public, signature, frame("example", part))
        flipped = (int.from_bytes(signature) ^ 1 << luck.randrange(512)).to_bytes(64)
        assert not is_signed(ours.public, flipped, frame("example", part))
        with pytest.raises(InvalidSignature):
            theirs.public_key().verify(flipped, frame("example", part))


def test_the_pure_python_msgpack_reads_the_vectors_alike(pure_msgpack):
    for case in json.loads((FOLDER / "bodies.json").read_bytes()):
        read = None
        with suppress(ValueError):
            read = BODIES.decode(bytes.fromhex(case["body"])).kind
        assert read == case.get("kind")


def test_a_stack_that_runs_out_does_not_make_an_honest_body_malformed(pure_msgpack):
    body = bodies.Opening((bodies.Unsealed(bytes(32), ("red-2",), None),))
    raw, outcomes = BODIES.encode(body), set()

    def decode_at_every_depth():
        with suppress(RecursionError):
            decode_at_every_depth()
        try:
            outcomes.add(BODIES.decode(raw))
        except Exception as error:
            outcomes.add(type(error))

    decode_at_every_depth()
    assert outcomes == {body, RecursionError}


def test_white_space_is_what_the_specification_lists():
    listed = {0x20, 0xA0, 0x1680, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000}
    unsafe = {*range(0x09, 0x0E), *range(0x1C, 0x20), 0x85, 0x2028, 0x2029}
    assert {code for code in range(0x10000) if clean(f"a{chr(code)}b") == "a b"} == listed | unsafe


def test_verdicts_hold_under_other_settings_of_python():
    names = "valid-bakugan-2", "valid-revised-2", "cheated-malformed", "cheated-wrong-colour"
    paths = [ROOT / f"protocol/transcripts/{name}.bulb" for name in names]
    settings = {"PYTHONHASHSEED": "7", "PYTHONINTMAXSTRDIGITS": "640", "MSGPACK_PUREPYTHON": "1"}
    command = [sys.executable, "-m", "bulbous_p2p", "audit", "--json", "--jobs", "1", *paths]
    output = subprocess.run(command, env=os.environ | settings, capture_output=True).stdout
    for path, line in zip(paths, output.splitlines(), strict=True):
        for field in ("verdict", "head", "totals", "offence"):
            assert json.loads(line).get(field) == expected(path).get(field)
