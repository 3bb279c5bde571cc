"""The code of a private table. It never travels: each end proves that it knows it."""

import hmac
import re
from dataclasses import dataclass, field
from random import Random
from typing import Literal, Self

from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from bulbous_p2p.crypto.hashing import Domain
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _

LOBBY = Domain("bulbous/1/")
"""Of all that is proved before a protocol is agreed, so it is the same in every one."""

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32: no I, L, O or U
_LENGTH = 12  # 60 bits

Role = Literal["visitor", "table"]


def new_code(rng: Random) -> str:
    return as_shown("".join(rng.choice(_ALPHABET) for _letter in range(_LENGTH)))


def as_shown(code: str) -> str:
    return "-".join(re.findall("....", canonical(code)))


def canonical(code: str) -> str:
    """Forgives case, dashes, spaces, and letters that look like digits."""
    letters = re.sub(r"[\W_]", "", code).upper().translate(str.maketrans("OIL", "011"))
    if len(letters) != _LENGTH or not set(letters) <= set(_ALPHABET):
        raise Problem(
            _(
                "That is not a table's code, which has 12 letters and digits.\n"
                "Type it as the host's screen shows it, such as 7GK2-M9XD-4QPA."
            )
        )
    return letters


@dataclass(frozen=True, slots=True)
class AccessKey:
    salt: bytes
    secret: bytes = field(repr=False)
    former: "AccessKey | None" = None
    """What the last game's players know, if the code is newer than that."""

    @classmethod
    def with_code(cls, code: str, salt: bytes) -> Self:
        scrypt = Scrypt(LOBBY.frame("door", salt), length=32, n=2**14, r=8, p=1)
        return cls(salt, scrypt.derive(canonical(code).encode()))


def proof(access_key: AccessKey | None, role: Role, visitor: bytes, host_key: bytes) -> bytes:
    """Over the sender's role and both transport keys, so that it cannot be echoed or passed on.

    A public table has no door, and its proofs are empty.
    """
    if access_key is None:
        return b""
    return hmac.digest(
        access_key.secret, LOBBY.frame("door-proof", role, visitor, host_key), "sha256"
    )


def is_proved(
    access_key: AccessKey | None, offered: bytes, role: Role, visitor: bytes, host_key: bytes
) -> bool:
    return hmac.compare_digest(offered, proof(access_key, role, visitor, host_key))
