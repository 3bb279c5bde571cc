"""A tournament on paper: sheets with made-up games, and no network."""

from random import Random

from bulbous_p2p.crypto.signing import Signer, transport_key
from bulbous_p2p.engine import registry
from bulbous_p2p.tournament.games import Game, result_of
from bulbous_p2p.tournament.ledger import Ledger
from bulbous_p2p.tournament.records import PLAYED, Announcement, Signup


class Paper:
    def __init__(self, largest=4, rounds=3, final=False, seed=0, title="Friday", organiser="Ana"):
        self.rng = rng = Random(seed)
        self.organiser = Signer(rng.randbytes(32))
        setup, keys = registry.find("bakugan").setup(largest), self._keys(self.organiser)
        self.terms = Announcement(title, setup, 0, 0, rounds, final, organiser, *keys)
        self.ledger, self.games, self._count = Ledger(self.terms), {}, 0

    def _keys(self, signer):
        return signer.public, transport_key(self.rng.randbytes(32))

    def signups(self, count, name=None):
        made = []
        for self._count in range(self._count + 1, self._count + count + 1):  # noqa: B020
            signer = Signer(self.rng.randbytes(32))
            about = name or f"Player {self._count}", self._keys(signer)[1], False
            made.append(Signup.signed(signer, self.terms.id, *about))
        return made

    def game(self, table, places=None, marks=None, members=None, scores=True):
        """As if it had been played at that table of this round, and audited."""
        members = members or self.ledger.tables[table]
        places = places or self.rng.sample(range(1, len(members) + 1), len(members))
        seats, address = frozenset(range(len(members))), self.rng.randbytes(32)
        marks, places = tuple(marks or [PLAYED] * len(members)), tuple(places) if scores else None
        self.games[address] = Game(self.ledger.charter(members), marks, places, seats, seats)
        return self.ledger.cite(table, address, self.games[address])

    def draft(self, entered=(), results=None, **choices):
        if results is None:
            results = [result_of(it, [self.game(n)], ()) for n, it in enumerate(self.ledger.tables)]
        return self.ledger.draft(results, entered, **choices)

    def accept(self, sheet):
        self.ledger.accept(sheet.signed_by(self.organiser), self.games)
        return self.ledger.sheets[-1]

    def next(self, *arguments, **choices):
        return self.accept(self.draft(*arguments, **choices))
