"""A few real games, each played once for all the tests, and ways to sign more for their seats."""

import random
from dataclasses import replace
from functools import cache

from bulbous_p2p.audit.verdict import audit
from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.store.transcript import Transcript, to_bytes
from bulbous_p2p.table.bodies import BODIES
from bulbous_p2p.table.entry import Entry
from tests.table.harness import Table


class Played:
    def __init__(self, table):
        self.table, self.charter, self.referee = table, table.charter, table.referee
        self.entries = [entry for step in self.referee.log for entry in step.values()]
        self.result = self.referee.result
        self.head = self.referee.position.head

    def file(self, entries=None):
        chosen = self.entries if entries is None else entries
        return to_bytes(self.charter, [entry.raw for entry in chosen])

    def audit(self, entries):
        return audit(Transcript(self.charter, [entry.raw for entry in entries], False, False))

    @property
    @cache  # noqa: B019 (a game lives as long as the tests)
    def verdict(self):
        return self.audit(self.entries)

    def before(self, step):
        return [entry for entry in self.entries if entry.step < step]

    def of_kind(self, kind, seat=None):
        mine = (entry for entry in self.entries if seat in (None, entry.seat))
        return [entry for entry in mine if entry.body[2:].startswith(kind.kind.encode())]

    def sign(self, seat, step, parent, body):
        signer = self.table.credentials[seat].signer
        return Entry.signed(signer, self.charter.table, step, parent, seat, BODIES.encode(body))

    def rival(self, entry, **changes):
        """Another entry from the same seat for the same step."""
        body = replace(BODIES.decode(entry.body), **changes)
        return self.sign(entry.seat, entry.step, entry.parent, body)

    @property
    def loser(self):
        return next(
            seat for seat in range(len(self.charter.players)) if seat not in self.result.winners
        )


@cache
def played(game="bulbous", players=2, seed=0, **options):
    bot = make_bot("steady", game, random.Random(seed))
    return Played(Table(game, players, seed, bot.choose, shared=True, **options).play_until())


def duel():
    return played()


def teams():
    return played(players=4, rules="revised", teams="yes")


def bakugan():
    return played("bakugan")
