"""Which key and name a guest sits down with, whatever the host says."""

import pytest

from bulbous_p2p.crypto.signing import Signer
from bulbous_p2p.net.lobby import Lobby
from bulbous_p2p.net.messages import Refuse
from bulbous_p2p.session.updates import Notice
from bulbous_p2p.store import home
from bulbous_p2p.store.home import Identity


@pytest.fixture
def joins(monkeypatch):
    """Every request for a free seat that a host hears."""
    heard, seat = [], Lobby._seat

    def listening(lobby, key, join, now):
        heard.append(join)
        seat(lobby, key, join, now)

    monkeypatch.setattr(Lobby, "_seat", listening)
    return heard


@pytest.fixture
def far_host(party, monkeypatch, tmp_path):
    """A host with a data folder of its own."""
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("BULBOUS_HOME", str(tmp_path / "elsewhere"))
        return party.host(players=4)


def notices(client):
    return [it.text for it in client.seen if isinstance(it, Notice)]


def test_a_hosts_word_does_not_change_a_guests_key(party, far_host, monkeypatch):
    keys = set()

    def refusing(lobby, key, join, now):
        keys.add(join.identity)
        lobby._send(key, Refuse("identity"))

    monkeypatch.setattr(Lobby, "_seat", refusing)
    assert "no other window" in party.join("Rui").problem()
    assert keys == {Signer(Identity.load().secret).public}


def test_only_a_folders_second_player_has_a_derived_key_and_is_told(party, far_host, joins):
    identity, rui = Identity.load(), party.join("Rui")
    rui.seats("Ana", "Rui", None, None)
    olha = party.join("Olha")
    olha.seats("Ana", "Rui", "Olha", None)
    assert {join.name: join.identity for join in joins} == {
        "Rui": Signer(identity.secret).public,
        "Olha": Signer(identity.for_another("Olha")).public,
    }
    [told] = notices(olha)
    assert "separate key" in told and "Olha" in told and not notices(rui)


def test_the_folders_key_is_free_again_once_its_player_has_left(party, far_host, joins):
    rui = party.join("Rui")
    rui.seats("Ana", "Rui", None, None)
    far_host.seats("Ana", "Rui", None, None)
    rui.session.leave()
    far_host.seats("Ana", None, None, None)
    assert not list(home.folder().glob("lobbies/*"))
    party.join("Olha").seats("Ana", "Olha", None, None)
    assert joins[-1].identity == Signer(Identity.load().secret).public


def test_a_guest_is_told_of_a_number_added_to_their_name(party, far_host, joins):
    guest = party.join("Ana", any_name=True)
    guest.seats("Ana", "Ana 2", None, None)
    assert notices(guest) == ["The host says that the name Ana is taken, so you play as Ana 2."]
    assert joins[-1].identity == Signer(Identity.load().secret).public
