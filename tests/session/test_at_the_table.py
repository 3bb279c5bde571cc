import shutil
import sys
import threading
from random import Random
from types import SimpleNamespace

import pytest

from bulbous_p2p.audit.verdict import audit_file
from bulbous_p2p.engine.contract import Move
from bulbous_p2p.errors import Problem
from bulbous_p2p.net import access
from bulbous_p2p.net.messages import Knock, Refuse, Start, Watch, Welcome
from bulbous_p2p.session import machine, playing
from bulbous_p2p.session.commands import Answer, AskRematch, JoinQueue, Say
from bulbous_p2p.session.updates import AtTable, InLobby, Notice, Prompt, Said
from bulbous_p2p.store import home
from bulbous_p2p.table.catch_up import Entries, Status
from bulbous_p2p.table.limits import CHAT_CHARACTERS, SPECTATORS
from bulbous_p2p.table.notes import CHAT, HERE
from tools.lab.processes import PATIENCE

FROM_THE_BEGINNING = Status(0, (), (), None, (), (), False)


def test_nothing_waits_for_a_timer_from_the_lobby_to_leaving_after_a_rematch(party, monkeypatch):
    monkeypatch.setattr(machine, "SECOND", 3600)
    monkeypatch.setattr(playing, "CLOSING", 3600)
    ana = party.host("bakugan", auto="steady")
    watcher = party.watch()
    watcher.until(InLobby)
    rui = party.join("Rui", auto="steady")
    first = [client.finishes() for client in (ana, rui, watcher)]
    watcher.session.leave()
    rui.session.send(AskRematch())
    ana.until(AtTable, lambda it: it.seats[1].wants_rematch)
    ana.session.send(AskRematch())
    second = [client.finishes() for client in (ana, rui)]
    ana.session.leave()
    rui.session.leave()
    verdicts = [audit_file(table.transcript) for table in (*first, *second)]
    assert {it.verdict for it in verdicts} == {"valid"}
    assert len({it.head for it in verdicts[:3]}) == len({it.head for it in verdicts[3:]}) == 1
    assert first[0].words == first[2].words != second[0].words


def test_nor_does_a_deal_between_three(party, monkeypatch):
    monkeypatch.setattr(machine, "SECOND", 3600)
    clients = party.host(players=3), party.join("Rui"), party.join("Olha")
    hands = [client.prompted().view.hand for client in clients]
    assert len({info for hand in hands for info in hand}) == sum(map(len, hands)) > 0


def test_a_rematch_keeps_the_seats_and_the_bots_and_fills_a_seat_that_was_left(party):
    ana = party.host("bakugan", 4, auto="steady", bots=1)
    rui = party.join("Rui", auto="steady")
    rui.until(InLobby)
    olha = party.join("Olha", auto="steady")
    for client in (ana, rui, olha):
        client.finishes()
    rui.session.leave()
    ana.sees(1, "left")
    ana.session.send(AskRematch())
    olha.until(AtTable, lambda it: it.seats[0].wants_rematch)
    olha.session.send(AskRematch())
    olha.seats("Ana", None, "Olha", "Steady Fern")
    party.join("Taras")
    assert olha.until(AtTable).names == ["Ana", "Taras", "Olha", "Steady Fern"]


def test_a_host_who_leaves_says_no_to_a_rematch(party):
    ana, rui = party.host("bakugan", auto="steady"), party.join("Rui", auto="steady")
    rui.finishes()
    rui.session.send(AskRematch())
    ana.until(AtTable, lambda it: it.seats[1].wants_rematch)
    ana.session.leave()
    assert "host has left" in rui.until(Notice, lambda it: "Asked" not in it.text).text


def test_chat_is_cleaned_bounded_and_shared_with_spectators(party):
    ana, rui = party.at_first_decision()
    watcher = party.watch()
    watcher.until(AtTable, lambda it: it.words)
    watcher.session.send(JoinQueue())
    watcher.until(AtTable, lambda it: it.audience.queue)
    watcher.session.send(Say("she has the Joker"))
    heard = {it.until(Said) for it in (ana, rui, watcher)}
    assert heard == {Said("Watcher", "she has the Joker", by_spectator=True)}
    rui.session.send(Say("x" * (CHAT_CHARACTERS + 1)))
    assert "Not sent" in rui.notice()
    rui.session.send(Say("[/] \x1b[2J\u202eolá"))
    assert {it.until(Said) for it in (ana, rui, watcher)} == {Said("Rui", "[/] [2Jolá")}
    assert watcher.table.view is None


def test_a_stale_or_illegal_answer_is_never_signed(party):
    ana, rui = party.at_first_decision()
    step = ana.table.prompt.step
    ana.session.send(Answer(Prompt(step - 1), ana.table.view.moves()[0]))
    ana.session.send(Answer(ana.table.prompt, Move("pass")))
    assert ana.notice()
    assert ana.prompted().prompt.step == step
    ana.move()
    assert not rui.until(AtTable, lambda it: it.waiting_for == (1,)).offence


def test_leaving_and_coming_back_are_shown_with_the_time(party):
    ana, rui = party.at_first_decision()
    rui.session.leave()
    assert ana.sees(1, "left").seats[1].away_since is not None
    back = party.resume(rui.table.transcript)
    assert ana.sees(1, "here").seats[1].away_since is None
    assert back.prompted().view.hand == rui.table.view.hand


def test_no_seat_of_a_private_table_tells_a_stranger_anything(party):
    ana, _rui = party.at_first_decision(private=True)
    for listing in party.peers(2):
        stranger = party.caller(listing)
        stranger.send(FROM_THE_BEGINNING, Watch(b""), FROM_THE_BEGINNING, Watch(bytes(32)))
        known = access.AccessKey.with_code(ana.lobby.code, listing.info.salt)
        stranger.send(Watch(access.proof(known, "visitor", bytes(32), stranger.table)))  # overheard
        stranger.send(Knock(access.proof(known, "visitor", stranger.key, stranger.table)))
        stranger.until(Welcome)  # so all before it has been answered
        assert stranger.heard[:-1] == [Refuse("code")] * 3
        with pytest.raises(Problem, match="private"):
            party.watch(listing)
        assert "not this table's code" in party.watch(listing, access.new_code(Random(0))).problem()
        party.watch(listing, ana.lobby.code).until(AtTable, lambda it: it.words == ana.table.words)


def test_a_code_is_not_offered_to_a_table_that_has_none(party):
    party.host()
    with pytest.raises(Problem, match="not private"):
        party.join("Rui", access.new_code(Random(0)))


def test_the_33rd_spectator_of_a_running_game_is_refused(party, monkeypatch):
    monkeypatch.setattr("bulbous_p2p.table.contacts.SILENCE", 3600)
    monkeypatch.setattr("bulbous_p2p.net.flow_control.IDLE", 3600)
    party.at_first_decision()
    for _spectator in range(SPECTATORS):
        caller = party.caller()
        caller.send(Watch(b""))
        caller.until(Start)
    assert "all the 32 spectators" in party.watch().problem()


def test_a_stranger_cannot_hold_back_the_screen(party, monkeypatch):
    monkeypatch.setattr(machine, "SECOND", 3600)
    ana, _rui = party.at_first_decision()
    stranger = party.caller()
    stranger.send(Entries((b"a", b"b"), more=True), Knock(b""))
    stranger.until(Welcome)
    ana.move()
    assert ana.until(AtTable).waiting_for == (1,)


def test_junk_for_an_address_from_one_seat_does_not_shut_spectators_out(party):
    ana, rui = party.at_first_decision()
    tracker = rui.session.machine.phase._tracker
    tracker.refresh = lambda searching: None
    rui.session.machine.phase.say = lambda line: (
        tracker.note(HERE, "é" * 99 + " x" * 99),
        tracker.note(CHAT, line),
    )
    rui.session.send(Say("sent"))
    ana.until(Said)
    assert party.watch().until(AtTable).names == ["Ana", "Rui"]


def test_a_bot_that_thinks_on_holds_up_neither_the_network_nor_leaving(party, monkeypatch):
    thinking, released = threading.Event(), threading.Event()
    slow = SimpleNamespace(choose=lambda view: thinking.set() or released.wait())
    monkeypatch.setattr("bulbous_p2p.session.deciders.make_bot", lambda *arguments: slow)
    ana, rui = party.host(auto="steady"), party.join("Rui")
    assert thinking.wait(PATIENCE)
    ana.session.send(Say("still here"))
    rui.until(Said)
    ana.session.leave()
    rui.sees(0, "left")
    released.set()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows deletes no open file")
def test_the_end_names_a_file_that_is_whole(party, tmp_path):
    ana = party.host("bakugan", auto="steady")
    rui = party.join("Rui", auto="steady", out=tmp_path / "cut.bulb")
    assert rui.until(AtTable, lambda it: it.words).transcript == tmp_path / "cut.bulb"
    (tmp_path / "cut.bulb").unlink()
    shutil.rmtree(home.folder(), ignore_errors=True)
    assert {audit_file(it.finishes().transcript).verdict for it in (ana, rui)} == {"valid"}


def test_a_full_disk_is_found_before_the_lobby_opens(party, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=4096))
    with pytest.raises(Problem, match="nearly full"):
        party.host()
