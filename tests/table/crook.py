"""A table at which Olha runs a changed client. She signs properly, with her own keys."""

from itertools import combinations
from random import Random

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.games.bulbous import moves
from bulbous_p2p.games.bulbous.pieces import COLOUR, worth
from bulbous_p2p.table.bodies import Play
from bulbous_p2p.table.catch_up import Entries
from bulbous_p2p.table.entry import Entry
from bulbous_p2p.wording.offences import offence_text
from tests.table.harness import Table
from tests.v1 import BODIES, parse

ANA, RUI, OLHA = range(3)


class CrookedTable(Table):
    def __init__(self, seed=0, tying=False):
        self._steady = make_bot("steady", "bulbous", Random(seed)).choose
        super().__init__("bulbous", 3, seed, self._tie if tying else self._steady)
        self.crook = self.seats[OLHA]
        self.table_state = self.peers[OLHA].referee.state
        self.told = []
        self._pause = lambda: False
        self._may_sign = self.crook.may_sign
        self.crook.may_sign = lambda: self._may_sign() and not self._pause()

    @classmethod
    def at(cls, due, when=lambda table: True):
        """The first table, by seed, whose game comes to such a moment."""
        tables = (cls(seed, tying=due == "tiebreak") for seed in range(12))
        return next(table for table in tables if table.reaches(due, when))

    def _tie(self, view):
        """Ana and Olha bet the same worth when they can, and Olha keeps a card of the colour."""
        if view.state.phase != "action":
            return self._steady(view)
        bets = {}
        for seat, keeps in ((ANA, 0), (OLHA, 1)):
            own = self.seats[seat].view()
            cards = [*own.hand, *(card for seal in own.seals.values() for card in seal.cards)]
            cards = sorted(it for it in cards if COLOUR.get(it) == view.state.contested.colour)
            sizes = range(1, len(cards) + 1 - keeps)
            bets[seat] = {worth(it): it for size in sizes for it in combinations(cards, size)}
        tied = bets[ANA].keys() & bets[OLHA].keys()
        return moves.bet(*bets[view.seat][min(tied)]) if tied and view.seat in bets else moves.PASS

    def reaches(self, due, when=lambda table: True):
        """Play until Olha owes this kind of entry, or a decision on this topic."""

        def is_due():
            kind, need = self.table_state.kind, self.table_state.game.need
            return due is kind or (kind is Play and due == need.topic)

        self._pause = lambda: is_due() and when(self)
        self.play_until()
        paused, self._pause = self._may_sign() and self._pause(), lambda: True
        return paused

    def until(self, due):
        """Returns what an honest client would say at that moment."""
        assert self.reaches(due)
        if self.table_state.kind is Play:
            return self.crook.play_body(self.choose(self.crook.view()))
        return self.crook.forced_body()

    def heard(self, seat):
        """What another seat has already said in the open step."""
        return self.peers[OLHA].referee.checked_bodies[seat].body

    def hand(self, playable=None):
        """Olha's cards: all, or those that she may or may not bet now."""
        view = self.crook.view()
        if playable is None:
            return view.hand
        bets = {card for move in view.moves() if move.verb == "bet" for card in move.spent}
        return tuple(card for card in view.hand if (card in bets) == playable)

    def signed(self, body, step=None, parent=None):
        step = self.table_state.step if step is None else step
        parent = parent or self.peers[OLHA].referee.heads[step]
        raw = body if isinstance(body, bytes) else BODIES.encode(body)
        return Entry.signed(self.crook.signer, self.charter, step, parent, OLHA, raw)

    def get_away_with(self, body, secrets=()):
        """Say something that nobody can fault yet, and play on."""
        signed = self.crook.sign(body, secrets)
        self.crook.remember(signed)
        self.peers[OLHA].adopt([signed.entry])
        self.deliver()
        assert all(peer.referee.holds(parse(signed.entry)) for peer in self.peers)

    def seal(self, move):
        self.get_away_with(self.crook.play_body(move), move.secrets)

    def tell(self, seat, body, **header):
        """Send an entry to one seat alone. From now on, Olha passes nothing on."""
        self.peers[OLHA].receive = lambda *message: None
        self.told.append(entry := self.signed(body, **header))
        self.peers[seat].receive(self.keys[OLHA], Entries((entry.raw,)), self.now)
        return entry

    def play(self, move):
        self.tell(ANA, self.crook.play_body(move))

    def verdicts(self):
        return [self.audit(self.journals[seat].entries) for seat in (ANA, RUI)]

    def offence(self):
        """The code, once sure that both honest seats refused, stored and can explain it."""
        self.deliver()
        code, step = self.referee.offence.code, min(entry.step for entry in self.told)
        for seat, verdict in zip((ANA, RUI), self.verdicts(), strict=True):
            peer = self.peers[seat]
            assert verdict.verdict == "cheated"
            for offence in (peer.referee.offence, verdict.offence):
                assert (offence.seat, offence.step, offence.code) == (OLHA, step, code)
            assert set(peer.referee.offence.evidence) <= set(self.journals[seat].entries)
            assert not peer.deciders()
            if code != "equivocation":
                assert not any(map(peer.referee.holds, self.told))
            text = offence_text(peer.referee.offence, self.charter.names, self.charter.setup)
            assert text == verdict.reason and text.startswith("Olha ") and "{" not in text
        return code
