"""A whole table in memory, from a seed: no socket, disk or sleep."""

import random
from collections import deque

from bulbous_p2p.audit.verdict import audit
from bulbous_p2p.engine import registry
from bulbous_p2p.store import transcript
from bulbous_p2p.table.charter import Charter, Credentials
from bulbous_p2p.table.peer import Peer
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.seat import Seat
from bulbous_p2p.table.tables import Tables

NAMES = ("Ana", "Rui", "Olha", "Taras")


def make_charter(setup, rng, names=NAMES, protocol=1):
    credentials = [
        Credentials(*(rng.randbytes(32) for _ in range(4))) for _ in range(setup.players)
    ]
    players = tuple(own.player(name) for own, name in zip(credentials, names, strict=False))
    return Charter(protocol, "Kitchen", setup, 20, players), credentials


class MemoryJournal:
    def __init__(self):
        self.entries = []
        self.signed = []

    def append(self, entry):
        self.entries.append(entry)

    def commit(self, signed, seat):
        self.signed.append(signed)


class Table:
    """Real peers joined by a queue. With `shared`, one peer plays every seat, which is quicker.

    `choose(view)` makes every decision; by default it picks a legal move at random.
    """

    def __init__(
        self, game="bulbous", players=2, seed=0, choose=None, shared=False, protocol=1, **options
    ):
        self.rng = random.Random(seed)
        rules = registry.find(game)
        setup = rules.setup_at(1 if protocol == 1 else max(rules.revisions), players, options)
        self.charter, self.credentials = make_charter(setup, self.rng, protocol=protocol)
        self.choose = choose or (lambda view: self.rng.choice(view.moves()))
        self.keys = [player.transport for player in self.charter.players]
        self.wire = deque()
        self.now = 0.0
        self.peers, self.seats, self.journals = [], [], []
        for group in [self.credentials] if shared else [[own] for own in self.credentials]:
            referee = Referee(self.charter)
            seats = [Seat(referee, own) for own in group]
            self.journals.append(MemoryJournal())
            self.peers.append(
                Peer(Tables(referee), seats, self.journals[-1], self._sender(seats[0].number))
            )
            self.seats += seats

    def _sender(self, source):
        return lambda key, message: self.wire.append((source, self.keys.index(key), message))

    @property
    def referee(self):
        return self.peers[0].referee

    def audit(self, entries):
        """The verdict on a file of this table that holds these entries."""
        return audit(transcript.parse(transcript.to_bytes(self.charter, entries)))

    def deliver(self):
        """Let every peer do all that needs no decision."""
        for peer in self.peers:
            peer.work()
        while self.wire:
            source, target, message = self.wire.popleft()
            self.peers[target].receive(self.keys[source], message, self.now)

    def heartbeat(self):
        self.now += 1
        for peer in self.peers:
            peer.tick(self.now)
        self.deliver()

    def play_until(self, stop=lambda referee: False):
        """Play up to the first decision at which `stop(referee)` holds, or as far as it goes."""
        self.deliver()
        while not stop(self.referee):
            due = [(peer, seat) for peer in self.peers for seat in peer.deciders()]
            if not due:
                break
            peer, seat = due[0]
            peer.play(seat, self.choose(seat.view()))
            self.deliver()
        return self
