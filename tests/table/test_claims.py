"""What a peer merely says, with no signed entry to show, holds nobody up."""

from dataclasses import replace

import pytest

from bulbous_p2p.table.entry import Entry
from bulbous_p2p.table.notes import BYE, CHAT, HERE
from bulbous_p2p.table.peer import Peer
from tests.table.departures import Departures
from tests.table.harness import Table

ANA, RUI, OLHA = range(3)


@pytest.fixture
def table():
    return Table("bakugan", 3).play_until(lambda referee: True)


def resume(table, seat):
    old = table.peers[seat]
    send = table._sender(seat)
    table.peers[seat] = Peer(old.tables, old.seats, table.journals[seat], send, is_behind=True)
    return table.peers[seat]


@pytest.mark.parametrize("lie", [{"held": (bytes(32),)}, {"step": 9000}], ids=["held", "step"])
def test_a_claim_with_no_entries_behind_it_stops_counting(table, lie):
    status = table.peers[OLHA].status
    table.peers[OLHA].status = lambda answer=False: replace(status(answer), **lie)
    ana = resume(table, ANA)
    ana.receive(table.keys[OLHA], table.peers[OLHA].status(), table.now)
    assert not ana.deciders()
    for _second in range(5):
        table.heartbeat()
    assert ana.deciders()


def test_a_seat_that_hears_nobody_goes_on_waiting(table):
    ana = resume(table, ANA)
    for second in range(60):
        ana.tick(second)
    assert not ana.deciders()


@pytest.mark.parametrize(("gone", "goes_on"), [((RUI, OLHA), True), ((OLHA,), False)])
def test_after_a_crash_in_a_replacement_a_seat_waits_only_for_those_who_stay(gone, goes_on):
    table = Departures("bakugan", 3, shared=False).to_step(1)
    charter = table.replace(*gone)
    ana = resume(table, ANA)
    table.paused = lambda seat: False
    ana.tick(0)
    assert (ana.referee.charter == charter) == goes_on


def test_an_old_goodbye_passed_on_does_not_make_a_seat_absent(table):
    notes = [table.peers[RUI].note(topic, "", 1) for topic in (BYE, HERE, CHAT)]
    table.wire.clear()
    for note in (notes[0], notes[2]):
        table.peers[ANA].receive(table.keys[OLHA], note, table.now)
    table.now += 60
    table.heartbeat()
    assert not table.peers[ANA].notes.has_left(RUI)


def test_a_seat_that_comes_back_is_given_the_proof_against_every_cheat(table):
    for seat, step in ((RUI, 100), (OLHA, 200)):
        header = table.credentials[seat].signer, table.charter, step, bytes(32), seat
        table.peers[RUI].adopt([Entry.signed(*header, body).raw for body in (b"a", b"b")])
    table.wire.clear()
    table.heartbeat()
    assert [it.seat for it in table.peers[ANA].referee.offences] == [RUI, OLHA]
