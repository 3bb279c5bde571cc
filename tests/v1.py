"""Protocol 1's primitives, for the tests and the vectors that name no table."""

from functools import partial

from bulbous_p2p.crypto import cards
from bulbous_p2p.crypto.group import Scalar, hashed_point
from bulbous_p2p.crypto.hashing import Context
from bulbous_p2p.table.bodies import bodies_of
from bulbous_p2p.table.entry import Entry
from bulbous_p2p.table.versions import V1

DOMAIN, BODIES, face = V1.domain, bodies_of(V1), V1.face
frame, digest, wide_digest, below = DOMAIN.frame, DOMAIN.digest, DOMAIN.wide, DOMAIN.below
context, parse = partial(Context, DOMAIN), partial(Entry.parse, DOMAIN)
generator = partial(hashed_point, DOMAIN, "generator")


def hashed(label, *parts):
    return Scalar.reduced(wide_digest(label, *parts))


def face_down(number, K):
    return cards.face_down(face(number), K)
