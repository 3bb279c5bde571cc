"""A seat shuffles while it checks the shuffle before its own, and signs only if that passes."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from bulbous_p2p.crypto import shuffle
from bulbous_p2p.crypto.cards import Masked
from bulbous_p2p.crypto.group import G, Point
from bulbous_p2p.table.bodies import Shuffling
from bulbous_p2p.table.catch_up import Entries
from bulbous_p2p.table.seat import Seat
from tests.crypto.bad_points import ORDER_2
from tests.table.departures import Departures

OFF_THE_CURVE = Point(b"\x02" + bytes(31))


def at_the_first_shuffle():
    table = Departures(players=2, shared=False)
    table.run_to(lambda referee: referee.state.kind is Shuffling)
    table.paused = lambda seat: seat.number == 0
    return table


def hand_over(table, body):
    """Returns the seats that have shuffled, as far as the second seat knows."""
    peer, step = table.peers[1], table.referee.step
    peer.receive(table.keys[0], Entries((table.seats[0].sign(body).entry,)), 0)
    return [entry for entries in peer.referee.log[step : step + 2] for entry in entries.values()]


def test_it_is_made_once_and_is_the_one_that_would_have_been_made_afterwards():
    table, patient = at_the_first_shuffle(), at_the_first_shuffle()
    body = table.seats[0].forced_body()
    steps = []

    def counted(*arguments, real=shuffle.shuffle):
        steps.append(real(*arguments))
        return steps[-1]

    with patch.object(shuffle, "shuffle", counted):
        assert table.seats[1].early_shuffle(table.referee.parse(table.seats[0].sign(body).entry))
        entries = hand_over(table, body)
    with patch.object(Seat, "early_shuffle", lambda seat, entry: None):
        assert hand_over(patient, body) == entries
    assert len(entries) == 2 and len(steps) == 1


@pytest.mark.parametrize("point", [G, ORDER_2, OFF_THE_CURVE])
def test_nothing_is_signed_on_a_bad_shuffle(point):
    table = at_the_first_shuffle()
    honest, signed = table.seats[0].forced_body(), table.seats[1].last_step
    pile = (Masked(point, point), *honest.pile[1:])
    assert hand_over(table, replace(honest, pile=pile)) == []
    assert table.peers[1].referee.offence.code == "bad-shuffle"
    assert table.seats[1].last_step == signed
