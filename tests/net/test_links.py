"""Real sockets under CURVE. The clock is the test's, so nothing times out unless it says so."""

import secrets
import socket
import subprocess
import sys
from collections import defaultdict
from contextlib import suppress

import pytest
import zmq
from zmq.utils import z85

from bulbous_p2p.net import flow_control, links
from bulbous_p2p.net.addresses import Address
from bulbous_p2p.net.links import Links
from bulbous_p2p.table.catch_up import BATCH_BYTES
from bulbous_p2p.table.limits import ENTRANTS, MESSAGE_BYTES, SPECTATORS
from bulbous_p2p.tournament.start import ROOM_CONNECTIONS
from tools.lab.processes import until
from tools.versions import CHECKOUT


class Wire:
    def __init__(self, interface):
        self.interface, self.now = interface, 1.0
        self.ends, self.sockets, self.got = [], [], defaultdict(list)
        self.context = zmq.Context()
        self.host = self.end()
        self.address = Address(interface, self.host.listen(0))

    def end(self, secret=None):
        self.ends.append(Links(secret or secrets.token_bytes(32), self.interface, lambda: self.now))
        return self.ends[-1]

    def guest(self, secret=None):
        guest = self.end(secret)
        guest.dial(self.host.key, [self.address])
        self.host.trust(guest.key)
        self.passes(guest, self.host)
        return guest

    def stranger(self, **options):
        """A bare DEALER, which keeps to none of our limits."""
        dealer = self.context.socket(zmq.DEALER)
        self.sockets.append(dealer)
        key, dealer.curve_secretkey = zmq.curve_keypair()
        dealer.curve_publickey = key
        dealer.curve_serverkey = z85.encode(self.host.key)
        for name, value in options.items():
            setattr(dealer, name, value)
        dealer.connect(f"tcp://{self.address}")
        return dealer, z85.decode(key)

    def caller(self):
        """A TCP connection that says nothing, once the host has taken it."""
        before = set(self.connections())
        source, target = (self.interface, 0), (self.interface, self.address.port)
        self.sockets.append(socket.create_connection(target, source_address=source))
        self.until(lambda: set(self.connections()) - before)
        return self.sockets[-1]

    def connections(self):
        return [it for it in self.host._proxy._connections.values() if not it.is_cut]

    def turn(self):
        for end in self.ends:
            while arrived := list(end.receive(0)):
                self.got[end] += arrived

    def until(self, condition):
        until(lambda: self.turn() or condition(), lambda: "it never happened")

    def passes(self, sender, receiver, raw=None):
        raw = raw or secrets.token_bytes(8)
        sender.send(receiver.key, raw)
        self.until(lambda: (sender.key, raw) in self.got[receiver])

    def heard_from(self, key):
        return [raw for sender, raw in self.got[self.host] if sender == key]

    def close(self, end):
        self.ends.remove(end)
        end.close()


@pytest.fixture
def wire(interface):
    wire = Wire(interface)
    yield wire
    wire.context.destroy(linger=0)
    for it in (*wire.sockets, *reversed(wire.ends)):
        it.close()


def test_one_connection_serves_both_ways_and_names_each_end_by_its_key(wire):
    guest = wire.guest()  # it listens nowhere, as behind a firewall
    wire.passes(wire.host, guest)


def test_a_peer_with_another_key_at_the_address_is_told_nothing(wire):
    guest, expected = wire.end(), wire.end()
    guest.dial(expected.key, [wire.address])
    guest.send(expected.key, b"secret")
    wire.until(lambda: any(it.is_cut for it in wire.host._proxy._connections.values()))
    assert not wire.got[wire.host]


def test_the_address_that_answers_is_found_among_dead_ones(wire):
    guest = wire.end()
    with socket.create_server((wire.interface, 0)) as mute:
        guest.dial(wire.host.key, [Address(*mute.getsockname()), wire.address])
        wire.passes(guest, wire.host)


def test_a_returning_peer_is_not_locked_out_by_its_old_connection(wire):
    secret = secrets.token_bytes(32)
    wire.guest(secret)
    wire.now += 0.1
    wire.passes(wire.host, wire.guest(secret))


def test_a_routing_id_does_not_let_a_stranger_take_a_peers_place(wire):
    guest = wire.guest()
    dealer, key = wire.stranger(routing_id=guest.key)
    dealer.send(b"it is me")
    wire.until(lambda: wire.heard_from(key))
    wire.passes(wire.host, guest)
    assert b"it is me" not in wire.heard_from(guest.key)
    assert not dealer.poll(0)


def test_a_silent_connection_is_made_afresh(wire):
    guest = wire.guest()
    [first] = wire.connections()
    wire.now += links.REDIAL + 1
    guest.maintain()
    wire.passes(guest, wire.host)
    wire.until(lambda: first not in wire.connections())


def test_the_largest_message_passes_both_ways_time_after_time(wire):
    guest = wire.guest()
    for number in range(3):
        wire.passes(guest, wire.host, bytes([number]) * MESSAGE_BYTES)
    wire.passes(wire.host, guest, bytes(MESSAGE_BYTES))
    assert BATCH_BYTES * 2 < MESSAGE_BYTES


def test_a_visitors_long_multipart_and_excess_messages_are_dropped(wire):
    dealer, key = wire.stranger()
    dealer.send(bytes(links.VISITOR_BYTES + 1))
    dealer.send_multipart([b"two", b"frames"])
    for number in range(500):
        dealer.send(b"%d" % number)
    dealer.close(linger=-1)
    wire.until(lambda: wire.heard_from(key) and not wire.connections())
    assert wire.heard_from(key) == [b"%d" % number for number in range(60)]


@pytest.mark.parametrize("frame", [b"x", bytes(200_000)], ids=["tiny frames", "large frames"])
def test_a_multipart_message_is_read_no_further_than_the_window(wire, frame):
    dealer, _key = wire.stranger()
    dealer.send_multipart([frame] * (20_000 if len(frame) == 1 else 20))
    wire.until(wire.connections)
    [hoarder] = wire.connections()
    wire.until(lambda: hoarder.is_full)
    wire.now += flow_control.IDLE - 1
    guest = wire.guest()
    assert hoarder._unread == flow_control.WINDOW if len(frame) > 1 else hoarder._unread < 20_000
    wire.now += 2
    wire.host.maintain()
    wire.until(hoarder.over.is_set)
    wire.passes(guest, wire.host)


@pytest.mark.parametrize("piece", [1, 7, 1000])
def test_frames_are_counted_however_the_stream_is_cut(piece):
    short, long = b"\0\3abc", b"\2" + (300).to_bytes(8) + b"\2" * 300
    stream, counter = b"\xff" * 64 + short + long + b"\0\0" + long, flow_control.FrameCounter()
    assert sum(counter.count(stream[at : at + piece]) for at in range(0, len(stream), piece)) == 4


@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's /proc")
def test_frames_that_trickle_in_do_not_each_hold_a_buffer():
    """In a process of its own, where no freed memory can hide the growth."""
    command = sys.executable, "-m", "tests.net.trickle"
    assert float(subprocess.check_output(command, cwd=CHECKOUT, timeout=60)) < 4  # megabytes


def test_handshakes_do_not_queue_up_behind_new_connections(wire):
    with wire.host._context.socket(zmq.DEALER) as libzmq:
        libzmq.connect("inproc://zeromq.zap.01")
        for number in range(20):
            libzmq.send_multipart([b"", b"1.0", b"%d" % number, bytes(32)])
        assert not list(wire.host.receive(5))
        answered = 0
        while libzmq.poll(0):
            answered += b"200" in libzmq.recv_multipart()
    assert answered == 20


def test_a_crowd_of_connections_makes_way_for_seats_and_newcomers(wire, monkeypatch):
    monkeypatch.setattr(wire.host._proxy, "_most", 5)
    seated = wire.guest()
    [own] = wire.connections()
    for _caller in range(12):
        wire.now += 0.01
        wire.caller()
    assert len(wire.connections()) == 5
    wire.passes(wire.host, wire.guest())
    assert own in wire.connections()
    wire.passes(wire.host, seated)


def test_an_organiser_keeps_a_connection_for_every_entrant_and_spectator(wire):
    wire.host = wire.end()
    wire.address = Address(wire.interface, wire.host.listen(0, ROOM_CONNECTIONS))
    for _member in range(ENTRANTS + SPECTATORS + 1):
        wire.caller()
    assert len(wire.connections()) == ENTRANTS + SPECTATORS + 1


def test_a_silent_peer_who_is_no_longer_wanted_is_not_dialled_again(wire):
    guest, other = wire.guest(), wire.end()
    guest.dial(other.key, [Address(wire.interface, other.listen(0))])
    wire.now += links.REDIAL + 1
    guest.dial_only([wire.host.key])
    guest.maintain()
    assert [key for key, _route in guest._dealers.values()] == [wire.host.key]
    wire.passes(guest, wire.host)


def test_sending_to_one_who_never_reads_neither_blocks_nor_piles_up(wire):
    dealer, key = wire.stranger(rcvhwm=1, rcvbuf=4096)
    dealer.send(b"hello")
    wire.until(lambda: wire.heard_from(key))
    [deaf] = wire.connections()
    for _batch in range(2000):
        wire.host.send(key, bytes(BATCH_BYTES))
    assert deaf._unsent <= flow_control.WINDOW
    wire.passes(wire.host, wire.guest())


def test_closing_does_not_hang_on_a_peer_that_never_answered(wire):
    lonely = wire.end()
    with socket.create_server((wire.interface, 0)) as mute:
        lonely.dial(wire.host.key, [Address(*mute.getsockname())])
        for _message in range(1000):  # far more than the queue takes
            lonely.send(wire.host.key, bytes(1000))
        wire.close(lonely)
    assert lonely._context.closed


def test_last_words_leave_before_the_sockets_close(wire, monkeypatch):
    monkeypatch.setattr(links, "_LINGER", 60)
    guest = wire.guest()
    wire.host.send(guest.key, b"goodbye")
    wire.close(wire.host)
    wire.until(lambda: (wire.host.key, b"goodbye") in wire.got[guest])


def test_a_handshake_of_junk_does_not_stop_the_authenticator(wire):
    for junk in (b"GET / HTTP/1.0\r\n\r\n", b"\xff" + bytes(8) + b"\x7f\x03\x01NULL" + bytes(99)):
        with suppress(OSError):
            wire.caller().sendall(junk)
    wire.passes(wire.host, wire.guest())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has many loopback addresses")
def test_nobody_else_gets_round_the_proxy(wire):
    router = wire.host._proxy._router
    with socket.create_connection(router, 60, ("127.0.0.1", 0)) as outsider:
        assert outsider.recv(1) == b""  # libzmq would have greeted it
