"""A table of protocol 2 that can be stopped at any step, to give a seat to a bot."""

from bulbous_p2p.audit.export import open_record
from bulbous_p2p.audit.scoring import judge
from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.crypto.group import ZERO
from bulbous_p2p.crypto.seed import Seed
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Shuffle
from bulbous_p2p.table import continuation
from tests.table.harness import Table


class Departures(Table):
    """While `paused(seat)` holds, that seat signs nothing by itself."""

    def __init__(self, game="bulbous", players=3, seed=0, shared=True, **options):
        super().__init__(game, players, seed, shared=shared, protocol=2, **options)
        self.choose = make_bot("steady", game, self.rng).choose
        self.paused, self.gone = lambda seat: False, []
        for seat in self.seats:
            self._pausable(seat)

    def _pausable(self, seat):
        may_sign, stand_ins = seat.may_sign, seat.stand_ins
        seat.may_sign = lambda: may_sign() and not self.paused(seat)
        seat.stand_ins = lambda charter: list(map(self._pausable, stand_ins(charter)))
        return seat

    @property
    def present(self):
        return [peer for peer in self.peers if peer not in self.gone]

    @property
    def referee(self):
        return self.present[0].referee

    @property
    def entries(self):
        return self.journals[self.peers.index(self.present[0])].entries

    def seat(self, number):
        """Whoever is in it now."""
        seats = (seat for peer in self.present for seat in peer.seats)
        return next(it for it in seats if it.number == number and it.sits_at(self.referee.charter))

    def run_to(self, stop):
        """Until `stop(referee)` holds. Each seat then keeps still."""
        self.paused = lambda seat: stop(seat.referee)
        return self.play_until(stop)

    def to_step(self, step):
        return self.run_to(lambda referee: referee.step >= step)

    def finish(self):
        return self.run_to(lambda referee: False).audit(self.entries)

    def switch_off(self, number):
        seat = self.seat(number)
        peer = next(it for it in self.present if seat in it.seats)
        if len(self.peers) == 1:
            peer.seats.remove(seat)
        else:
            self.gone.append(peer)
            peer.receive = peer.work = peer.tick = lambda *arguments: None
            peer.deciders = list

    def proposal(self, *vacant, why="away", peer=None):
        peer = peer or self.present[0]
        table, runner = peer.referee, peer.seats[0]
        previous = [peer.tables.last_consent(table.charter, it) for it in table.state.everyone]
        bots = {it: (runner.stand_in(f"Bot {self.rng.randrange(10**6)}", it), why) for it in vacant}
        return continuation.proposal(table, previous, bots)

    def replace(self, *vacant, why="away"):
        """Everyone who stays consents. The new table waits at its step 0 for the bots' keys."""
        for number in vacant:
            self.switch_off(number)
        self.paused, charter = lambda seat: True, self.proposal(*vacant, why=why)
        for peer in self.present:
            assert peer.consent(charter)
        self.deliver()
        return charter

    def rebuild(self, charter):
        """Until the game goes on at this continuation."""
        self.run_to(lambda it: it.charter == charter and it.step and not it.state.is_rebuilding)
        assert self.referee.charter == charter
        return self

    def key_of(self, *numbers):
        contexts = self.referee.state.key_contexts
        return sum((Seed(self.seat(n).credentials.seed).key(contexts[n]) for n in numbers), ZERO)

    def hand_of(self, number):
        view = self.seat(number).view()
        return sorted((*view.hand, *(card for it in view.seals.values() for card in it.cards)))

    def pile(self):
        """As it would read with every key."""
        state, deck = self.referee.state, registry.find(self.charter.setup.game).deck
        faces = {self.charter.version.face(number): card for number, card in enumerate(deck, 1)}
        key = self.key_of(*state.everyone)
        return [faces[card.B - key @ card.A] for card in state.deck.pile]


def replace_at(table, step, leaver):
    """Replace one seat at a step, checking each card. Returns False if it is too late for that."""
    state = table.to_step(step).referee.state
    if not state.can_continue(True):
        return False
    assert state.step == step
    stayers = [seat for seat in state.everyone if seat != leaver]
    hands, hidden = [table.hand_of(seat) for seat in state.everyone], sorted(state.deck.hidden)
    seals = [table.seat(seat).view().seals for seat in stayers]

    table.rebuild(table.replace(leaver))
    assert [table.hand_of(seat) for seat in stayers] == [hands[seat] for seat in stayers]
    assert [table.seat(seat).view().seals for seat in stayers] == seals
    assert len(table.hand_of(leaver)) == len(hands[leaver])
    held = [card for seat in state.everyone for card in table.hand_of(seat)]
    pile = [] if isinstance(table.referee.state.game.need, Shuffle) else table.pile()  # discards
    assert sorted((*held, *pile)) == hidden
    return True


def check_ending(table):
    """Play on to a valid result, which the game's open record must give too."""
    verdict = table.finish()
    assert verdict.verdict == "valid" and verdict.winners, verdict.reason
    judged = judge(open_record(verdict))
    assert judged.broken is None, (judged.event, judged.broken)
    assert (judged.state.need.totals, judged.state.need.winners) == (
        verdict.totals,
        verdict.winners,
    )
    return verdict
