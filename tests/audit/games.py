"""A few real games, each played once for all the tests, and ways to sign more for their seats."""

import json
import random
from copy import copy
from dataclasses import replace
from functools import cache, cached_property
from itertools import count
from unittest.mock import patch

from click.testing import CliRunner

from bulbous_p2p.audit.verdict import audit
from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.cli import bulbous
from bulbous_p2p.crypto.seed import Seed
from bulbous_p2p.games.bulbous.moves import PASS
from bulbous_p2p.store.transcript import Transcript, to_bytes
from bulbous_p2p.table.bodies import Closing, Opening, Play
from bulbous_p2p.table.entry import Entry, next_head
from bulbous_p2p.table.seat import Seat
from tests.table import harness
from tests.v1 import BODIES, DOMAIN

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
        self.head = self.referee.state.head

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
        return Entry.signed(signer, self.charter, step, parent, seat, BODIES.encode(body))

    def rival(self, entry, **changes):
        """Another entry from the same seat for the same step."""
        body = replace(BODIES.decode(entry.body), **changes)
        return self.sign(entry.seat, entry.step, entry.parent, body)

    def cheat(self, seat=1, verb="steal"):
        """The game up to one of a seat's moves, which is replaced by one that no rule knows."""
        moves = self.of_kind(Play, seat)
        move = moves[len(moves) // 2]
        return [*self.before(move.step), self.rival(move, verb=verb)]

    @cached_property
    def _before_the_last_step(self):
        return self.audit(self.before(self.referee.step - 1)).referee

    def reopened(self, seat, nonce=0):
        """The same game, but the proof in a seat's last opening has another nonce."""
        opening, referee = self.of_kind(Opening, seat)[-1], self._before_the_last_step
        own = Seat(referee, self.table.credentials[seat])
        own._seed = Seed(nonce.to_bytes(32))
        [secret] = referee.check(opening).secrets.values()
        [seal] = BODIES.decode(opening.body).seals
        rival = self.rival(opening, seals=(replace(seal, cards=own.show(secret.cards)),))
        game = copy(self)
        vars(game).pop("verdict", None)
        game.entries = [rival if entry is opening else entry for entry in self.unclosed]
        game.head = next_head(
            DOMAIN, opening.parent, [e for e in game.entries if e.step == opening.step]
        )
        for closing in self.of_kind(Closing):
            body = BODIES.decode(closing.body)
            game.entries.append(self.sign(closing.seat, closing.step, game.head, body))
        return game

    def closed_by(self, *seats):
        return [*self.unclosed, *(e for e in self.of_kind(Closing) if e.seat in seats)]

    @property
    def loser(self):
        seats = range(len(self.charter.players))
        return next(seat for seat in seats if seat not in self.result.winners)


@cache
def played(game="bulbous", players=2, seed=0, names=harness.NAMES, bots=(), last=None, **options):
    """One seed gives the same identity keys at every table. Seat 0 runs the `bots`.

    With `last`, those who act last in the final trick make that one of their bets, and the rest
    pass. They are two seats, or one in a duel.
    """

    def make_charter(setup, rng, protocol):
        charter, credentials = ordinary(setup, rng, names, protocol)
        seated = enumerate(charter.players)
        players = tuple(replace(it, runner=0) if seat in bots else it for seat, it in seated)
        return replace(charter, players=players), credentials

    def choose(view):
        state = view.state
        if last is None or not state.last_round or state.waiting or state.phase != "action":
            return bot.choose(view)
        bets = [move for move in view.moves() if move.verb == "bet"]
        is_late = (view.seat - state.governor) % players >= max(1, players - 2)
        return bets[last] if bets and is_late else PASS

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


def two_results():
    """Two games for four with other totals, which part at the last two bets.

    Also the two bettors, a loser of the first game first, and the two seats that signed nothing
    in between.
    """
    one, other = (played(players=4, seed=3, last=last) for last in (0, -1))
    assert one.result.totals != other.result.totals
    bettors = [entry.seat for entry in one.of_kind(Play)[-2:]]
    bettors.sort(key=lambda seat: seat in one.result.winners)
    return one, other, bettors, [seat for seat in range(4) if seat not in bettors]


def run(*arguments, stdin=None):
    """A command, in this process. An exception that would be a traceback fails the test."""
    return CliRunner().invoke(bulbous, list(map(str, arguments)), stdin, catch_exceptions=False)


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]
