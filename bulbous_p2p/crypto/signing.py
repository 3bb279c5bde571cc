"""Identity keys, which sign, and transport keys, which CURVE authenticates."""

from functools import lru_cache

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from bulbous_p2p.crypto.group import Point
from bulbous_p2p.crypto.hashing import Part, frame

_FIELD = 2**255 - 19


class Signer:
    """The private half of an Ed25519 identity key."""

    def __init__(self, secret: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(secret)
        self.public = Point(self._key.public_key().public_bytes_raw())

    def sign(self, label: str, *parts: Part) -> bytes:
        return self._key.sign(frame(label, *parts))


_public_key = lru_cache(maxsize=64)(Ed25519PublicKey.from_public_bytes)


def is_signed(key: Point, signature: bytes, label: str, *parts: Part) -> bool:
    """The key is a validated `Point` because anyone can sign for one of small order."""
    try:
        _public_key(key.raw).verify(signature, frame(label, *parts))
    except InvalidSignature:
        return False
    return True


def transport_key(secret: bytes) -> bytes:
    """The public half of an X25519 key."""
    return sodium.crypto_scalarmult_base(secret)


def is_transport_key(key: bytes) -> bool:
    """Whether an X25519 key is canonical, and not of small order."""
    if len(key) != 32 or int.from_bytes(key, "little") >= _FIELD:
        return False
    try:
        sodium.crypto_scalarmult(bytes([9]) * 32, key)
    except CryptoError:
        return False
    return True
