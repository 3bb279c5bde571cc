"""A lobby plays the newest protocol that all its seats know. tools.compatibility meets real 1.0."""

from bulbous_p2p.net.messages import MESSAGES, Offer, Roster, Talk, Versions
from bulbous_p2p.table import codec
from tests.net.test_lobby import Guest, Room

CODER = "Olha 👩\u200d💻"
AS_RELEASE_1 = codec.Family(MESSAGES.union, 1)


def enter_as_release_1(room, name):
    guest = Guest(room, name, None)
    send, hear = guest.send, guest.hear
    guest.visit._send = lambda message: isinstance(message, Versions) or send(message)
    guest.hear = lambda message: hear(AS_RELEASE_1.decode(MESSAGES.encode(message)))
    room.guests[guest.key] = guest
    guest.visit.ask()
    room.deliver()
    return guest


def test_new_seats_play_protocol_2_with_a_clock_and_names_as_typed():
    room = Room(2, clock=30)
    olha = room.enter(CODER)
    room.start()
    assert (olha.charter.protocol, olha.charter.clock, olha.charter.names[1]) == (2, 30, CODER)
    assert room.lobby.oldest[0] == room.lobby.oldest[1].revision == 1


def test_an_old_guest_holds_the_table_back_and_is_shown_to():
    room = Room(3, clock=30)
    olha = room.enter(CODER)
    edition = olha.visit.roster.edition
    rui = enter_as_release_1(room, "Rui")
    assert olha.visit.roster.behind == (2,) and olha.visit.roster.edition > edition
    room.lobby.talk(Talk(CODER, CODER))
    room.start()
    assert olha.charter == rui.charter
    assert (rui.charter.protocol, rui.charter.setup.revision, rui.charter.clock) == (1, 1, 0)
    assert rui.charter.names[1] == "Olha 👩💻"
    assert not any(isinstance(it, Offer) for it in rui.heard)


def test_an_old_spectator_is_told_to_upgrade_when_protocol_2_begins():
    room = Room(2)
    watcher = enter_as_release_1(room, None)
    room.enter("Rui")
    room.start()
    assert {it.setup.revision for it in watcher.heard if isinstance(it, Roster)} == {1}
    assert "Upgrade" in watcher.heard[-2].text and watcher.refused == "closed"


def test_a_host_may_insist_on_either_protocol():
    for protocol in (1, 2):
        room = Room(2, protocol=protocol)
        rui = room.enter("Rui")
        room.start()
        assert rui.charter.protocol == room.lobby.oldest[0] == protocol
    room = Room(2, protocol=2)
    enter_as_release_1(room, "Rui")
    assert room.names() == ["Ana", None]
