"""Searches every order in which four seats can play and consent: python -m tools.agreement.

The decisions are those of the real `Peer`, `Seat` and `Tables`. Signatures and key proofs pass
unchecked. Ana, Rui and Olha stay, and Taras is away and may return at any moment.

- Proposals come from an adversary, with any anchor and any claim about earlier consents. That
  covers rival proposals by honest members too.
- A seat consents whenever the rules of consent let it, whatever it may have voted.
- A seat has received only the entries that its action needs, so every delay and loss is covered.
- Olha is honest, and can fall silent anywhere. In a second search she signs everything.

In each state that can be reached, no honest seat may stand convicted, and any two honest seats
that can talk must be able to go on together without the rest.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import product
from random import Random
from unittest.mock import patch

import click

from bulbous_p2p.engine import registry
from bulbous_p2p.table import continuation, entry, state
from bulbous_p2p.table.bodies import Play
from bulbous_p2p.table.charter import AWAY, Charter, Credentials
from bulbous_p2p.table.peer import Peer
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.seat import Seat, Signed
from bulbous_p2p.table.tables import Tables
from tests.table.harness import MemoryJournal, make_charter
from tools.simulation.memo import memoised

SEATS = ANA, RUI, OLHA, TARAS = range(4)
STEPS = 2
"""How many steps after its step 0 a table can be signed at. Every seat owes both."""

Step = tuple[bytes, int]
"""A table id, and a step there."""
History = tuple[Step, ...]
"""All that one seat has signed, in order."""


class Search:
    def __init__(self, dishonest: bool) -> None:
        self._rng = Random(0)
        setup = registry.find("bakugan").setup(len(SEATS))
        self.first, own = make_charter(setup, self._rng, protocol=2)
        self._credentials = {
            player.identity: it for player, it in zip(self.first.players, own, strict=True)
        }
        self.honest = [seat for seat in SEATS if not (dishonest and seat == OLHA)]
        self._whole: dict[bytes, Referee] = {}  # each table as it would go if everyone signed
        self._entries: dict[tuple[Step, int], bytes] = {}
        self._sign_all(self.first)
        self.states = 0
        self._would_sign = cache(self._would_sign)
        self._can_go_on = cache(self._can_go_on)

    def _newcomer(self, name: str):
        own = Credentials(*(self._rng.randbytes(32) for _ in range(4)))
        self._credentials[own.signer.public] = own
        return own.player(name), AWAY

    def _sign_all(self, charter: Charter) -> None:
        after = charter.continues
        start = after and self._whole[after.parent].state_at(after.step).continued(charter)
        self._whole[charter.table_id] = referee = Referee(charter, start)
        for step, number in product(range(STEPS + 1), SEATS):
            player, joined = charter.players[number], charter
            while joined.continues and number not in joined.newcomers:
                joined = self._whole[joined.continues.parent].charter
            seat = Seat(referee, self._credentials[player.identity], joined=joined)
            is_consent = step == 0 and joined is not charter
            if number in referee.waiting_for and referee.step == step:
                signed = (
                    seat.consent(charter)
                    if is_consent
                    else seat.play(seat.view().moves()[0])
                    if referee.state.kind is Play
                    else seat.sign(seat.forced_body())
                )
                self._entries[(charter.table_id, step), number] = signed.entry
                if step < STEPS:
                    referee.receive(referee.parse(signed.entry))

    def proposals(self, tables: tuple[bytes, ...], count: int) -> Iterator[tuple[bytes, ...]]:
        """Each way to add so many to these tables."""
        if count == 0:
            yield tables
            return
        for parent, step, replaces in product(tables, range(1, STEPS + 1), (True, False)):
            at = Referee(self._whole[parent].charter, self._whole[parent].state_at(step))
            has_taras = at.charter.players[TARAS] == self.first.players[TARAS]
            if replaces and not has_taras:
                continue
            asked = [it for it in self.honest if it != TARAS or (has_taras and not replaces)]
            for claims in product(tables, repeat=len(asked)):
                previous = [dict(zip(asked, claims, strict=True)).get(it, parent) for it in SEATS]
                newcomers = {TARAS: self._newcomer("Newcomer")} if replaces else {}
                charter = continuation.proposal(at, previous, newcomers)
                if charter.table_id not in tables:
                    self._sign_all(charter)
                    yield from self.proposals((*tables, charter.table_id), count - 1)

    def _before(self, step: Step) -> frozenset[Step]:
        """The steps that must have closed for this one to be open."""
        after = self._whole[step[0]].charter.continues
        earlier = frozenset((step[0], it) for it in range(step[1]))
        return earlier | self._before((after.parent, after.step)) if after else earlier

    def _sits(self, seat: int, table_id: bytes) -> bool:
        return self._whole[table_id].charter.players[seat] == self.first.players[seat]

    def _peer(self, seat: int, history: History, closed: frozenset[Step], *others: bytes) -> Peer:
        tables = Tables(Referee(self.first))
        own = [self._entries[step, seat] for step in history]
        credentials = self._credentials[self.first.players[seat].identity]
        seats = [Seat(tables.first, credentials, map(Signed, own))]
        peer = Peer(tables, seats, MemoryJournal(), lambda key, message: None)
        whole = (self._entries[it] for it in product(closed, SEATS) if it in self._entries)
        peer.adopt_file([*whole, *own, *others])
        return peer

    def _needed(self, *steps: Step) -> frozenset[Step]:
        return frozenset().union(*map(self._before, steps))

    def _would_sign(self, seat: int, history: History, step: Step) -> bool:
        """Whether the seat would sign at that step next."""
        peer = self._peer(seat, history, self._needed(*history, step))
        own, charter = peer.seats[0], self._whole[step[0]].charter
        if step[1] == 0:
            signs = own.may_consent(peer.tables, charter)
        else:
            is_there = (own.referee.charter.table_id, own.referee.step) == step
            signs = is_there and own.may_sign() and peer._may_play(own)
        if signs:
            peer.adopt_file([self._entries[step, seat]])
            assert seat not in peer.tables.convicted(self.first), "an honest seat is blamed"
        return signs

    def _can_go_on(self, closed: frozenset[Step], *pair: tuple[int, History]) -> bool:
        told = [self._entries[step, seat] for seat, history in pair for step in history]
        peers = [self._peer(seat, history, closed, *told) for seat, history in pair]
        for proposer in peers:
            table = proposer.referee
            previous = [proposer.tables.last_consent(table.charter, it) for it in SEATS]
            seated = [it for it in peers if it.seats[0].sits_at(table.charter)]
            gone = set(SEATS) - {it.seats[0].number for it in seated}
            newcomers = {seat: self._spare(seat) for seat in gone}
            charter = continuation.proposal(table, previous, newcomers)
            if seated and all(it.seats[0].may_consent(it.tables, charter) for it in seated):
                return True
        return False

    @cache  # noqa: B019 (a search lasts as long as its process)
    def _spare(self, seat: int):
        return self._newcomer(f"Spare {seat}")

    def explore(self, tables: tuple[bytes, ...]) -> None:
        """Raises `AssertionError`."""
        steps = list(product(tables, range(STEPS + 1)))
        owed = {it: [s for s in self.honest if self._is_owed(it, s)] for it in steps}
        start = dict.fromkeys(self.honest, ((self.first.table_id, 0),))
        seen, due = set(), [start]
        while due:
            histories = due.pop()
            self.states += 1
            signed = {it for it in steps if all(it in histories[seat] for seat in owed[it])}
            closed = frozenset(it for it in signed if it[1] < STEPS and self._before(it) <= signed)
            for pair in ((ANA, RUI), (ANA, TARAS)):
                both = [(seat, histories[seat]) for seat in pair]
                for known in (closed, self._needed(*both[0][1], *both[1][1])):
                    assert self._can_go_on(known, *both), "two honest seats are stuck"
            for step in (it for it in steps if self._before(it) <= closed):
                for seat in owed[step]:
                    if step not in histories[seat] and self._would_sign(
                        seat, histories[seat], step
                    ):
                        after = {**histories, seat: (*histories[seat], step)}
                        if (key := tuple(after.values())) not in seen:
                            seen.add(key)
                            due.append(after)

    def _is_owed(self, step: Step, seat: int) -> bool:
        return (step, seat) in self._entries and self._sits(seat, step[0])


def _forgetting(name: str, forgotten):
    """`may_consent`, with one thing that the seat knows hidden from it."""
    real = Seat.may_consent

    def may_consent(seat: Seat, tables: Tables, charter: Charter) -> bool:
        with patch.object(seat, name, forgotten(seat, charter)):
            return real(seat, tables, charter)

    return patch.object(Seat, "may_consent", may_consent)


BUGS = {
    "any-previous": _forgetting(
        "consents", lambda seat, it: [*seat.consents, it.continues.previous[seat.number]]
    ),
    "any-line": _forgetting("_last", lambda seat, charter: {}),
}


@contextmanager
def _stubbed() -> Iterator[None]:
    with ExitStack() as stack:
        stack.enter_context(memoised())
        stack.enter_context(patch.object(entry, "is_signed", lambda *arguments: True))
        stack.enter_context(patch.object(state, "verify_key", lambda *arguments: True))
        stack.enter_context(patch.object(Credentials, "player", cache(Credentials.player)))
        yield


def search(proposals: int, dishonest: bool) -> tuple[int, int]:
    """Returns how many sets of proposals, and states, there were. Raises `AssertionError`."""
    with _stubbed():
        found, sets = Search(dishonest), 0
        for tables in found.proposals((found.first.table_id,), proposals):
            found.explore(tables)
            sets += 1
    return sets, found.states


@click.command()
@click.option("--proposals", default=2, show_default=True)
@click.option("--plant", type=click.Choice(list(BUGS)), help="A bug that the search should find.")
def main(proposals: int, plant: str | None) -> None:
    with BUGS[plant] if plant else ExitStack():
        for olha, dishonest in (("dishonest", True), ("honest or silent", False)):
            sets, states = search(proposals, dishonest)
            click.echo(f"Olha {olha}: {sets:,} sets of proposals, {states:,} states, no fault")


if __name__ == "__main__":
    main()
