"""A host's lobby and its visitors, joined in memory. Every message goes through the codec."""

from collections import deque
from dataclasses import replace
from random import Random

import pytest

from bulbous_p2p.engine import registry
from bulbous_p2p.net import access
from bulbous_p2p.net.access import AccessKey
from bulbous_p2p.net.lobby import GONE, Lobby, charter_of
from bulbous_p2p.net.messages import MESSAGES, Join, Leave, Refuse, Start, Talk, Welcome
from bulbous_p2p.net.terms import Terms
from bulbous_p2p.net.visit import LOST, UNANSWERED, Applicant, TurnedAway, Visit
from bulbous_p2p.table.charter import Credentials
from bulbous_p2p.table.limits import SPECTATORS

DOOR = AccessKey(bytes(32), b"the hash of the code")


class Guest:
    def __init__(self, room, name, access_key, **own):
        self.own = replace(room.credentials(), **own)
        self.key = self.own.player("anyone").transport
        self.room, self.awake = room, True
        self.said, self.heard = [], []
        self.refused = self.charter = None
        applicant = name and Applicant(name, self.own, False, ("10.0.0.2:28620",))
        self.visit = Visit(self.key, room.key, room.setup, access_key, applicant, self.send)

    def send(self, message):
        self.said.append(message)
        self.room.wire.append(lambda: self.room.lobby.receive(self.key, message, self.room.now))

    def hear(self, message):
        if self.awake and not self.refused:
            self.heard.append(message)
            try:
                decoded = MESSAGES.decode(MESSAGES.encode(message))
                self.charter = self.visit.receive(decoded)
            except TurnedAway as away:
                self.refused = away.reason


class Room:
    def __init__(self, players=3, access_key=None, **terms):
        self._rng = Random(0)
        self.setup = registry.find("bulbous").setup(players)
        host = self.credentials().player("Ana")
        self.key, self.now = host.transport, 0.0
        self.wire, self.guests, self.talk = deque(), {}, []
        self.lobby = Lobby(
            Terms("Kitchen", self.setup, 20, **terms),
            host,
            access_key,
            self._send,
            self.talk.append,
        )

    def credentials(self):
        return Credentials(*(self._rng.randbytes(32) for _ in range(4)))

    def _send(self, key, message):
        self.wire.append(lambda: self.guests[key].hear(message))

    def enter(self, name=None, access_key=None, **own):
        guest = Guest(self, name, access_key, **own)
        self.guests[guest.key] = guest
        guest.visit.ask()
        self.deliver()
        return guest

    def deliver(self):
        while self.wire:
            self.wire.popleft()()

    def wait(self, seconds):
        for _second in range(int(seconds)):
            self.now += 1
            for guest in self.guests.values():
                if guest.awake and not guest.refused:
                    guest.visit.tick()
            self.lobby.tick(self.now)
            self.deliver()

    def names(self):
        self.deliver()
        return [player and player.name for player in self.lobby.roster().players]

    def start(self):
        if start := self.lobby.start(()):
            self.lobby.announce(start)
            self.deliver()
        return start


def test_a_full_table_starts_with_no_time_passing_and_everyone_on_one_charter():
    room = Room()
    watcher, rui = room.enter(), room.enter("Rui")
    assert room.start() is None
    olha = room.enter("Olha")
    start = room.start()
    assert watcher.charter.raw == rui.charter.raw == olha.charter.raw == start.charter
    assert rui.charter.names == ["Ana", "Rui", "Olha"]


def test_a_roster_that_is_overtaken_does_not_spoil_the_start():
    room = Room()
    rui = room.enter("Rui")
    late = rui.visit.roster
    room.enter("Olha")
    start = room.lobby.start(())
    rui.hear(late), rui.hear(start)
    assert rui.refused is None and rui.charter.raw == start.charter


@pytest.mark.parametrize("name", ["Ana", "ANA", "Ａｎａ"])
def test_a_name_that_looks_taken_is_refused(name):
    assert Room().enter(name).refused == "name"


def test_one_identity_gets_one_seat_and_a_full_table_gets_no_more():
    room = Room()
    rui = room.enter("Rui")
    assert room.enter("Twin", identity=rui.own.identity).refused == "identity"
    room.enter("Olha")
    assert room.enter("Taras").refused == "full"


def test_leaving_frees_the_seat_at_once_and_silence_after_a_while():
    room = Room(4)
    rui, olha = room.enter("Rui"), room.enter("Olha")
    rui.awake = olha.awake = False
    rui.send(Leave())
    assert room.names() == ["Ana", None, "Olha", None]
    room.wait(GONE)
    assert room.names() == ["Ana", None, None, None]


def test_a_guest_who_vanished_is_not_written_into_a_charter():
    room = Room()
    room.enter("Rui").awake = False
    room.enter("Olha")
    for _second in range(int(GONE)):
        assert room.start() is None
        room.wait(1)
    taras = room.enter("Taras")
    room.start()
    assert taras.charter.names == ["Ana", "Taras", "Olha"]


def test_a_laptop_that_wakes_in_the_lobby_gets_a_seat_again():
    room = Room()
    rui = room.enter("Rui")
    rui.awake = False
    room.wait(GONE + 1)
    rui.awake = True
    room.wait(1)
    assert room.names() == ["Ana", "Rui", None]


def test_a_removed_player_cannot_come_back_under_another_name():
    room = Room()
    rui = room.enter("Rui")
    room.lobby.remove(1)
    assert room.names() == ["Ana", None, None]
    assert rui.refused == room.enter("Not Rui", identity=rui.own.identity).refused == "removed"


def test_the_host_keeps_the_first_seat():
    room = Room()
    room.enter("Rui")
    room.lobby.remove(0)
    room.lobby.swap(0, 1)
    room.lobby.swap(1, 7)
    assert room.names() == ["Ana", "Rui", None]


def test_a_join_cannot_be_replayed_by_another_key():
    room = Room()
    rui, thief = room.enter("Rui"), room.enter()
    rui.awake = False
    rui.send(Leave())
    thief.send(next(it for it in rui.said if isinstance(it, Join)))
    assert room.names() == ["Ana", None, None]


def test_chat_bears_the_seats_own_name_and_has_a_rate():
    room = Room()
    rui, watcher = room.enter("Rui"), room.enter()
    watcher.send(Talk("Ana", "from the gallery"))
    for _line in range(100):
        rui.send(Talk("Ana", "hello"))
    room.deliver()
    assert room.talk == [Talk("Rui", "hello")] * 20
    assert Talk("Rui", "hello") in watcher.heard


def test_the_spectator_past_the_limit_is_told_and_gets_in_when_another_goes():
    room = Room()
    watchers = [room.enter() for _ in range(SPECTATORS + 1)]
    assert [it.refused for it in watchers] == [None] * SPECTATORS + ["spectators"]
    watchers[0].awake = False
    room.wait(GONE)
    assert room.enter().visit.roster


@pytest.mark.parametrize("name", ["Rui", None])
@pytest.mark.parametrize("wrong", [None, AccessKey(bytes(32), b"a guess")])
def test_without_the_code_a_visitor_learns_nothing(name, wrong):
    room = Room(access_key=DOOR)
    stranger = room.enter(name, wrong)
    stranger.visit._welcomed = True  # a changed client goes on regardless
    stranger.visit.ask()
    stranger.refused = None
    assert room.names() == ["Ana", None, None]
    room.enter("Olha", DOOR)
    assert room.names() == ["Ana", "Olha", None]
    assert set(stranger.heard) == {Refuse("code")}


def test_a_table_that_echoes_the_proof_is_not_told_who_we_are():
    rui = Guest(Room(access_key=DOOR), "Rui", DOOR)
    rui.visit.ask()
    rui.hear(Welcome(rui.said[0].proof))
    assert rui.refused == "impostor"
    assert len(rui.said) == 1


def test_a_code_is_forgiving_to_type():
    assert AccessKey.with_code("o1il 2345 abcd", bytes(32)) == AccessKey.with_code(
        "0111-2345-ABCD", bytes(32)
    )
    assert access.new_code(Random(0)) != access.new_code(Random(1))


def _with_guest(charter, **changes):
    host, guest = charter.players
    return replace(charter, players=(host, replace(guest, **changes)))


@pytest.mark.parametrize(
    "alter",
    [
        lambda it: replace(it, timer=1),
        lambda it: replace(it, setup=registry.find("bulbous").setup(2, rules="revised")),
        lambda it: replace(it, protocol=it.protocol + 1),
        lambda it: _with_guest(it, nonce=bytes(32)),
        lambda it: _with_guest(it, name="Loser"),
        lambda it: _with_guest(it, runner=0),
    ],
    ids=["timer", "rules", "protocol", "old nonce", "name", "runner"],
)
def test_a_guest_signs_only_the_charter_that_it_was_shown(alter):
    room = Room(2)
    rui = room.enter("Rui")
    rui.hear(Start(alter(charter_of(room.lobby.roster())).raw, ()))
    assert (rui.charter, rui.refused) == (None, "charter")


def test_nor_one_with_an_old_nonce_though_the_roster_shows_it_too():
    room = Room(2)
    rui = room.enter("Rui")
    old = _with_guest(charter_of(room.lobby.roster()), nonce=bytes(32))
    rui.hear(replace(room.lobby.roster(), edition=99, players=old.players))
    rui.hear(Start(old.raw, ()))
    assert rui.refused == "charter"


def test_a_visitor_gives_up_on_a_silent_host():
    room = Room()
    for guest, seconds, reason in (
        (Guest(Room(), "Olha", None), UNANSWERED, "unanswered"),
        (room.enter("Rui"), LOST, "lost"),
    ):
        for _second in range(int(seconds)):
            guest.visit.tick()
        with pytest.raises(TurnedAway, match=reason):
            guest.visit.tick()
