"""Identity keys, which sign, and transport keys, which CURVE authenticates."""

import hashlib

from nacl import bindings as sodium

from bulbous_p2p.crypto.group import IDENTITY, G, Point, Scalar

_FIELD = 2**255 - 19
_SMALL_ORDER = (
    0,
    1,
    _FIELD - 1,
    0x57119FD0DD4E22D8868E1C58C45C44045BEF839C55B1D0B1248C50A3BC959C5F,
    0x00B8495F16056286FDB1329CEB8D09DA6AC49FF1FAE35616AEB8413B7C7AEBE0,
)
"""Every X25519 key whose order divides 8, on the curve or on its twist."""


class Signer:
    """The private half of an Ed25519 identity key."""

    def __init__(self, secret: bytes) -> None:
        public, self._key = sodium.crypto_sign_seed_keypair(secret)
        self.public = Point(public)

    def sign(self, frame: bytes) -> bytes:
        return sodium.crypto_sign(frame, self._key)[: sodium.crypto_sign_BYTES]


def is_signed(key: Point, signature: bytes, frame: bytes) -> bool:
    """The specification's own equation, since libraries disagree about an R of unusual order."""
    R = signature[:32]
    k = Scalar.reduced(hashlib.sha512(R + key.raw + frame).digest())
    try:
        S = Scalar.decode(signature[32:])
        return key != IDENTITY and (S @ G - k @ key).raw == R
    except ValueError:  # S is not reduced, or the key is not in the group
        return False


def transport_key(secret: bytes) -> bytes:
    """The public half of an X25519 key."""
    return sodium.crypto_scalarmult_base(secret)


def is_transport_key(key: bytes) -> bool:
    """Whether an X25519 key is canonical, and not of small order."""
    u = int.from_bytes(key, "little")
    return len(key) == 32 and u < _FIELD and u not in _SMALL_ORDER
