"""The versions of the protocol. Whatever differs between them is a field of `Version`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bulbous_p2p.crypto import cards
from bulbous_p2p.crypto.group import Point
from bulbous_p2p.crypto.hashing import Domain


@dataclass(frozen=True, slots=True)
class Version:
    number: int
    """It also picks the fields and kinds that are encoded: see `codec.since`."""
    domain: Domain
    face: Callable[[int], Point]
    """The point that stands for a card, by its number from 1."""
    last_revision: int = 2**32
    """Of any game: a lobby offers no later one with it."""
    transcript_format: int = 1
    plays_on: bool = False
    """It has resignations, continuations, a turn clock, dates and joiners in its texts."""


_DOMAIN_2 = Domain("bulbous/2/")

V1 = Version(1, Domain("bulbous/1/"), cards.multiple_face, last_revision=1)
V2 = Version(
    2, _DOMAIN_2, partial(cards.hashed_face, _DOMAIN_2), transcript_format=2, plays_on=True
)

VERSIONS = {version.number: version for version in (V1, V2)}


class UnknownVersion(Exception):
    """The argument is the number of a protocol that this release does not speak."""


def version_of(number: int) -> Version:
    if number not in VERSIONS:
        raise UnknownVersion(number)
    return VERSIONS[number]
