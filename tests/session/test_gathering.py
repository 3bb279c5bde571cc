import errno
from dataclasses import replace

import pytest

from bulbous_p2p.engine import registry
from bulbous_p2p.errors import Problem
from bulbous_p2p.net.messages import Start
from bulbous_p2p.session import playing
from bulbous_p2p.session.commands import AddBot, Say, SetTimer, SwapSeats
from bulbous_p2p.session.playing import Playing
from bulbous_p2p.session.updates import AtTable, InLobby, Notice, Said
from bulbous_p2p.session.visiting import Visiting
from bulbous_p2p.store import home, saved
from bulbous_p2p.store.home import KnownPlayers


def test_the_host_arranges_partners_and_guests_see_it_before_the_start(party):
    ana = party.host(players=4, options={"teams": "yes"}, level="casual")
    rui = party.join("Rui")
    assert rui.seats("Ana", "Rui", None, None).setup.option("teams") == "yes"
    ana.session.send(SwapSeats(1, 2))
    ana.session.send(SetTimer(0))
    assert rui.until(InLobby, lambda it: it.timer == 0).me == 2
    ana.session.send(AddBot(ana.lobby.level))
    ana.session.send(AddBot("casual"))
    table = rui.until(AtTable)
    assert table.names == ["Ana", "Casual Moss", "Rui", "Casual Fern"]
    assert [it.runner for it in table.seats] == [None, 0, None, 0]


def test_a_guest_cannot_do_what_the_host_does(party):
    party.host(players=3)
    rui = party.join("Rui")
    rui.seats("Ana", "Rui", None)
    rui.session.send(AddBot("random"))
    rui.session.send(Say("done"))
    rui.until(Said)
    assert rui.lobby.seats[2] is None


def test_two_on_one_computer_with_its_default_name_both_get_a_seat(party):
    party.host(players=4)
    party.join("Ana", any_name=True).seats("Ana", "Ana 2", None, None)
    party.join("Ana", any_name=True).seats("Ana", "Ana 2", "Ana 3", None)


def test_closing_the_table_tells_guests_and_spectators(party):
    ana = party.host(players=3)
    visitors = party.join("Rui"), party.watch()
    for visitor in visitors:
        visitor.seats("Ana", "Rui", None)
    ana.session.leave()
    assert all("The host closed the table" in it.problem() for it in visitors)


def test_a_known_name_with_a_new_key_is_flagged(party):
    KnownPlayers().remember([("Rui", bytes(32))])
    ana = party.host(players=4)
    party.join("Rui").until(InLobby)
    party.join("Olha")
    seats = ana.seats("Ana", "Rui", "Olha", None).seats
    assert [it.new_key for it in seats[:3]] == [False, True, False]


def test_a_guest_who_misses_the_start_is_sent_it_again(party, monkeypatch):
    receive, lost = Visiting.receive, []

    def losing(self, key, message, now):
        if isinstance(message, Start) and not lost:
            return lost.append(message)
        return receive(self, key, message, now)

    monkeypatch.setattr(Visiting, "receive", losing)
    party.at_first_decision()
    assert lost


def test_a_guest_who_cannot_store_the_charter_leaves_the_table_open(party, monkeypatch):
    new = Playing.new

    def with_a_full_disk(context, *rest):
        if context.me.name == "Olha":
            raise OSError(errno.ENOSPC, "No space left on device")
        return new(context, *rest)

    monkeypatch.setattr(Playing, "new", with_a_full_disk)
    ana = party.host(players=3)
    rui = party.join("Rui")
    rui.until(InLobby)
    assert "No space left" in party.join("Olha").problem()
    assert "open again" in ana.notice()
    ana.seats("Ana", "Rui", None)
    party.join("Taras")
    assert rui.prompted().names == ["Ana", "Rui", "Taras"]
    assert {game.charter.names[2] for game in saved.saved_games()} == {"Taras"}
    assert len(list(home.folder().glob("abandoned/*.seat"))) == 2
    assert not KnownPlayers().has_new_key("Olha", bytes(32))  # she never signed, so is unknown


def test_one_who_dies_at_that_moment_is_named_with_what_to_do(party, monkeypatch):
    monkeypatch.setattr(playing, "STARTING", 0)
    new = Playing.new
    monkeypatch.setattr(
        Playing, "new", lambda it, agreed: 1 / 0 if it.me.name == "Rui" else new(it, agreed)
    )
    ana = party.host()
    assert "error of its own (ZeroDivisionError" in party.join("Rui").problem()
    assert "nothing has come from Rui" in ana.notice()


def test_a_late_comer_is_told_that_the_table_is_full(party):
    ana = party.host()
    stale = party.listing()
    party.join("Rui")
    ana.prompted()
    with pytest.raises(Problem, match="bulbous watch"):
        party.join("Olha")
    assert "table is full" in party.join("Olha", at=stale).problem()


def test_a_table_with_other_rules_than_its_card_gets_no_signature(party):
    party.host(options={"rules": "revised"})
    listing = party.listing()
    lie = replace(listing, info=replace(listing.info, setup=registry.find("bulbous").setup(2)))
    assert "another game than the one you were shown" in party.join("Rui", at=lie).problem()


def test_without_mdns_the_host_is_told_and_the_address_still_works(party, monkeypatch):
    monkeypatch.setattr("zeroconf.Zeroconf", None)
    ana = party.host(players=3)
    party.join("Rui").seats("Ana", "Rui", None)
    told = [it.text for it in ana.seen if isinstance(it, Notice)] or [ana.notice()]
    assert "can still join by address" in told[0]
