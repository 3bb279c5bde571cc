"""Remembers the answers of pure functions, mostly cryptographic, that every peer asks alike."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from unittest.mock import patch

from nacl import bindings as sodium

from bulbous_p2p.crypto import parallel, shuffle
from bulbous_p2p.net import lobby
from bulbous_p2p.net.access import AccessKey
from bulbous_p2p.table import charter, deck, entry, notes
from bulbous_p2p.table.codec import Family

_PURE = (
    (sodium, "crypto_scalarmult_ed25519_noclamp"),
    (sodium, "crypto_scalarmult_ed25519_base_noclamp"),
    (sodium, "crypto_core_ed25519_add"),
    (sodium, "crypto_core_ed25519_sub"),
    (sodium, "crypto_core_ed25519_is_valid_point"),
    (shuffle, "shuffle"),
    (shuffle, "verify"),
    (entry, "is_signed"),
    (notes, "is_signed"),
    (lobby, "is_signed"),
    (AccessKey, "with_code"),
    (deck, "face_down"),
    (charter, "transport_key"),
    (entry.Entry, "parse"),
    (Family, "decode"),
)


@contextmanager
def memoised() -> Iterator[None]:
    """Each distinct call is still made for real, once, and on one thread."""
    with ExitStack() as stack:
        stack.enter_context(patch.object(parallel, "_THREADS", 1))
        for module, name in _PURE:
            stack.enter_context(patch.object(module, name, cache(getattr(module, name))))
        yield
