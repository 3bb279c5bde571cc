"""The kinds of entry, and the commitments that they make."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

from bulbous_p2p.crypto.cards import Masked
from bulbous_p2p.crypto.group import Operand, Point
from bulbous_p2p.crypto.hashing import Context, Domain
from bulbous_p2p.crypto.shares import KeyProof
from bulbous_p2p.crypto.shuffle import ShuffleProof
from bulbous_p2p.engine.contract import Secret
from bulbous_p2p.table.codec import Family, Hash, Word, at_most, encode, since
from bulbous_p2p.table.limits import SEALS_IN_A_MOVE, WORDS_IN_A_MOVE
from bulbous_p2p.table.versions import Version

Words = Annotated[tuple[Word, ...], at_most(WORDS_IN_A_MOVE)]


@dataclass(frozen=True, slots=True)
class Showing:
    """Cards turned face up: their places in the order of dealing, and the holder's shares."""

    places: Annotated[tuple[int, ...], len]
    shares: tuple[Operand, ...]
    proof: KeyProof


@dataclass(frozen=True, slots=True)
class Unsealed:
    salt: Hash
    words: Words
    cards: Showing | None


@dataclass(frozen=True, slots=True)
class Key:
    """Step 0. Signing it is signing the charter."""

    kind: ClassVar = "key"
    commitment: Hash
    key: Point
    proof: KeyProof
    clock: int = since(2, 0)
    """Seconds since 1970, by the seat's computer."""


@dataclass(frozen=True, slots=True)
class Pledge:
    """The first half of a toss."""

    kind: ClassVar = "pledge"
    commitment: Hash


@dataclass(frozen=True, slots=True)
class Nonce:
    """The second half of a toss."""

    kind: ClassVar = "nonce"
    nonce: Hash


@dataclass(frozen=True, slots=True)
class Shuffling:
    kind: ClassVar = "shuffle"
    pile: tuple[Masked, ...]
    proof: ShuffleProof


@dataclass(frozen=True, slots=True)
class Shares:
    """A seat's share of each card in a deal that goes to someone else."""

    kind: ClassVar = "shares"
    shares: tuple[Operand, ...]
    proof: KeyProof


@dataclass(frozen=True, slots=True)
class Play:
    kind: ClassVar = "move"
    verb: Word
    words: Words
    cards: Showing | None
    seals: Annotated[tuple[Hash, ...], at_most(SEALS_IN_A_MOVE)]


@dataclass(frozen=True, slots=True)
class Opening:
    """The seals that the game asked of this seat, in rising order of slot."""

    kind: ClassVar = "opening"
    seals: tuple[Unsealed, ...]


@dataclass(frozen=True, slots=True)
class Closing:
    """After the end: the seed, and every seal still closed. Its parent is the final head."""

    kind: ClassVar = "closing"
    seed: Hash
    seals: tuple[Unsealed, ...]


@dataclass(frozen=True, slots=True)
class Consent:
    """A stayer's step 0 at a continuation. It carries that table's charter."""

    kind: ClassVar = "consent"
    since: ClassVar = 2
    charter: bytes


@dataclass(frozen=True, slots=True)
class Blinding:
    """A secret z times both points of each card of the new pile, and of each card that is held."""

    kind: ClassVar = "blind"
    since: ClassVar = 2
    Z: Point
    images: tuple[Operand, ...]
    proof: KeyProof


@dataclass(frozen=True, slots=True)
class Unlocking:
    """A seat's share of each blinded card of the new pile, and of each that it holds."""

    kind: ClassVar = "unlock"
    since: ClassVar = 2
    shares: tuple[Operand, ...]
    proof: KeyProof


Body = (
    Key
    | Pledge
    | Nonce
    | Shuffling
    | Shares
    | Play
    | Opening
    | Closing
    | Consent
    | Blinding
    | Unlocking
)


def bodies_of(version: Version) -> Family[Body]:
    return Family(Body, version.number)


def pledge_of(ctx: Context, nonce: bytes) -> bytes:
    return ctx.digest("pledge", nonce)


def toss_of(domain: Domain, head: bytes, nonces: Sequence[bytes]) -> bytes:
    return domain.digest("toss", head, *nonces)


def seal_of(ctx: Context, slot: int, salt: bytes, secret: Secret) -> bytes:
    return ctx.digest("seal", slot, salt, encode(secret))
