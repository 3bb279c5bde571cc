"""A few real games, each played once for all the tests, and ways to sign more for their seats."""

import json
import random
from dataclasses import replace
from functools import cache, cached_property
from itertools import count
from unittest.mock import patch

from click.testing import CliRunner

from bulbous_p2p.audit.verdict import audit
from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.cli import bulbous
from bulbous_p2p.games.bulbous.moves import PASS
from bulbous_p2p.store.transcript import Transcript, to_bytes
from bulbous_p2p.table.bodies import BODIES, Play
from bulbous_p2p.table.entry import Entry
from tests.table import harness

RULE_SETS = {
    "classic": {},
    "revised": {"players": 2, "rules": "revised", "symbol": "circle"},
    "three": {"players": 3},
    "teams": {"players": 4, "rules": "revised", "teams": "yes"},
    "bakugan": {"game": "bakugan"},
    "bakugan-big": {"game": "bakugan", "players": 3, "season": "1", "big": "yes"},
}


class Played:
    def __init__(self, table):
        self.table, self.charter, self.referee = table, table.charter, table.referee
        self.entries = [entry for step in self.referee.log for entry in step.values()]
        self.result = self.referee.result
        self.head = self.referee.position.head

    def file(self, entries=None):
        chosen = self.entries if entries is None else entries
        return to_bytes(self.charter, [entry.raw for entry in chosen])

    def save(self, path, entries=None):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.file(entries))
        return path

    def audit(self, entries):
        return audit(Transcript(self.charter, [entry.raw for entry in entries], False, False))

    @cached_property
    def verdict(self):
        return self.audit(self.entries)

    def before(self, step):
        return [entry for entry in self.entries if entry.step < step]

    @property
    def unclosed(self):
        """The whole game, with no seed revealed."""
        return self.before(self.referee.step)

    @property
    def half(self):
        return self.before(self.referee.step // 2)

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

    def cheat(self, seat=1, verb="steal"):
        """The game up to one of a seat's moves, which is replaced by one that no rule knows."""
        moves = self.of_kind(Play, seat)
        move = moves[len(moves) // 2]
        return [*self.before(move.step), self.rival(move, verb=verb)]

    @property
    def loser(self):
        seats = range(len(self.charter.players))
        return next(seat for seat in seats if seat not in self.result.winners)


@cache
def played(game="bulbous", players=2, seed=0, names=harness.NAMES, bots=(), last=None, **options):
    """One seed gives the same identity keys at every table. Seat 0 runs the `bots`.

    With `last`, the final trick has one bettor, who acts last and makes that one of their bets.
    """

    def make_charter(setup, rng):
        charter, credentials = ordinary(setup, rng, names)
        seated = enumerate(charter.players)
        players = tuple(replace(it, runner=0) if seat in bots else it for seat, it in seated)
        return replace(charter, players=players), credentials

    def choose(view):
        state = view.state
        if last is None or not state.last_round or state.waiting or state.phase != "action":
            return bot.choose(view)
        bets = [move for move in view.moves() if move.verb == "bet"]
        return bets[last] if bets and view.seat != state.governor else PASS

    ordinary, bot = harness.make_charter, make_bot("steady", game, random.Random(seed))
    with patch.object(harness, "make_charter", make_charter):
        table = harness.Table(game, players, seed, choose, shared=True, **options)
    return Played(table.play_until())


def duel():
    return played()


def bakugan():
    """The quickest game to audit: it has no deck."""
    return played(game="bakugan")


def two_endings():
    """Two games that part at the last bet, and the bettor, who alone signs anything in between."""
    pairs = ((played(seed=seed, last=0), played(seed=seed, last=-1)) for seed in count())
    one, other = next(pair for pair in pairs if pair[0].head != pair[1].head)
    return one, other, one.of_kind(Play)[-1].seat


def run(*arguments, stdin=None):
    """A command, in this process. An exception that would be a traceback fails the test."""
    return CliRunner().invoke(bulbous, list(map(str, arguments)), stdin, catch_exceptions=False)


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]
