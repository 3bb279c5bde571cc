"""Labelled hashes. Every use has a label of its own, and no two inputs share an encoding."""

import hashlib

Part = bytes | int | str


def frame(label: str, *parts: Part) -> bytes:
    """The versioned label and then each part, all prefixed with their length.

    A number is 8 bytes, big-endian, and a text is UTF-8.
    """
    framed = bytearray()
    for part in (f"bulbous/1/{label}", *parts):
        if isinstance(part, int):
            part = part.to_bytes(8, "big")
        elif isinstance(part, str):
            part = part.encode()
        framed += len(part).to_bytes(4, "big") + part
    return bytes(framed)


def digest(label: str, *parts: Part) -> bytes:
    """32 bytes: for identifiers and commitments."""
    return hashlib.sha256(frame(label, *parts)).digest()


def wide_digest(label: str, *parts: Part) -> bytes:
    """64 bytes: enough to reduce modulo the group order with no bias that matters."""
    return hashlib.sha512(frame(label, *parts)).digest()


def below(bound: int, entropy: bytes) -> int:
    """A number from 0 to `bound` - 1, sampled by rejection so that each is equally likely."""
    limit = 2**256 - 2**256 % bound
    attempt = 0
    while (value := int.from_bytes(digest("below", entropy, attempt), "big")) >= limit:
        attempt += 1
    return value % bound
