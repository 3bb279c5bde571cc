"""Labelled hashes. Every use has a label of its own, and no two inputs share an encoding."""

import hashlib
from dataclasses import dataclass

Part = bytes | int | str


@dataclass(frozen=True, slots=True)
class Domain:
    """Starts every label, so that nothing hashed or signed in one domain counts in another."""

    prefix: str

    def frame(self, label: str, *parts: Part) -> bytes:
        """The label and then each part, all prefixed with their length.

        A number is 8 bytes, big-endian, and a text is UTF-8.
        """
        framed = bytearray()
        for part in (self.prefix + label, *parts):
            if isinstance(part, int):
                part = part.to_bytes(8, "big")
            elif isinstance(part, str):
                part = part.encode()
            framed += len(part).to_bytes(4, "big") + part
        return bytes(framed)

    def digest(self, label: str, *parts: Part) -> bytes:
        """32 bytes: for identifiers and commitments."""
        return hashlib.sha256(self.frame(label, *parts)).digest()

    def wide(self, label: str, *parts: Part) -> bytes:
        """64 bytes: enough to reduce modulo the group order with no bias that matters."""
        return hashlib.sha512(self.frame(label, *parts)).digest()

    def below(self, bound: int, entropy: bytes) -> int:
        """A number from 0 to `bound` - 1, sampled by rejection so that each is equally likely."""
        limit = 2**256 - 2**256 % bound
        attempt = 0
        while (value := int.from_bytes(self.digest("below", entropy, attempt), "big")) >= limit:
            attempt += 1
        return value % bound


@dataclass(frozen=True, slots=True)
class Context:
    """Binds a proof or a commitment to where it is made: it is the first part of each hash."""

    domain: Domain
    raw: bytes

    def digest(self, label: str, *parts: Part) -> bytes:
        return self.domain.digest(label, self.raw, *parts)

    def wide(self, label: str, *parts: Part) -> bytes:
        return self.domain.wide(label, self.raw, *parts)
