"""Whole sessions on the simulated LAN: lobby, game, rematch, resuming and spectators."""

import pytest

from bulbous_p2p.audit.verdict import audit_bytes
from bulbous_p2p.net.messages import Roster
from bulbous_p2p.session.commands import AskRematch, Say
from bulbous_p2p.session.updates import AtTable, Said
from bulbous_p2p.store import seat_file, transcript
from bulbous_p2p.store.journal import read_seat
from tests.session.evening import CODE, Evening


@pytest.fixture
def evening():
    return Evening(seed=1)


def a_guest_misses_the_end(evening):
    """A game that Ana wins, so that its last entry is hers."""
    ana = evening.host(2)
    rui = evening.computer("Rui", auto="random").visit(ana.port)
    evening.until(lambda: ana.game)
    game = ana.game.peer.referee.state.game
    ana.rewrite = lambda message: [] if game.phase == "over" else [message]
    evening.finish([ana])
    if game.need.winners != (0,):
        ana.stop(power_cut=False), rui.stop(power_cut=False)
        return a_guest_misses_the_end(evening)
    assert not rui.game.peer.referee.result
    return ana, rui


def test_a_roster_that_the_start_overtook_is_no_false_start(evening):
    ana, rosters = evening.host(3), []
    ana.rewrite = lambda it: [rosters.append(it) or it] if isinstance(it, Roster) else [it]
    rui = evening.computer("Rui").visit(ana.port)
    evening.until(lambda: rui.lobby)
    olha = evening.computer("Olha").visit(ana.port)
    evening.until(lambda: olha.lobby or olha.game)
    olha.rewrite = lambda it: [] if olha.game else [it]
    evening.until(lambda: rui.game)
    assert rui.game.peer.referee.step == 0 and None in rosters[0].players
    ana.port.send(rui.port.key, rosters[0])
    evening.lan.wait(1)
    assert rui.game and not rui.notices


def test_a_finished_table_answers_a_guest_who_missed_its_end(evening):
    ana, rui = a_guest_misses_the_end(evening)
    ana.send(AskRematch())
    evening.lan.wait(3)
    assert not rui.table.finished
    ana.rewrite = lambda message: [message]
    evening.until(lambda: rui.table.finished and rui.table.seats[0].wants_rematch, 5)
    assert rui.table.waiting_for == ()
    rui.send(AskRematch())
    evening.until(lambda: len(rui.seat_files()) == 2)


@pytest.mark.parametrize("going", ["quits its lobby", "dies", "dies as the guest asks", "leaves"])
def test_when_the_host_is_gone_a_guest_is_told_and_can_host(evening, going):
    ana, rui, olha = evening.finish(evening.gather(3))
    if going == "quits its lobby":
        ana.send(AskRematch())
        evening.lan.wait(1)
    ana.stop(power_cut=True) if "dies" in going else ana.leave()
    evening.lan.wait(0 if "asks" in going else 6)
    rui.send(AskRematch())
    evening.until(lambda: any("host has left" in it for it in rui.notices), 10)
    assert rui.table.finished and not any("firewall" in it for it in rui.notices)
    rui.send(AskRematch())
    evening.until(lambda: olha.table.seats[1].wants_rematch, 3)
    olha.send(AskRematch())
    evening.until(lambda: olha.lobby, 3)
    assert [it and it.name for it in olha.lobby.seats] == ["Rui", None, "Olha"]


@pytest.mark.parametrize("stored", [True, False], ids=["with the code", "as release 1.0 stored it"])
def test_the_rematch_of_a_resumed_private_table_shows_a_code_that_works(evening, stored):
    ana, rui, olha = evening.gather(3, code=CODE)
    ana.stop(power_cut=False)
    if not stored:
        [path] = ana.seat_files()
        keys, records, _charter = read_seat(ana.disk, path)
        older = [it for it in records if not isinstance(it, seat_file.Code)]
        ana.disk.put(path, seat_file.whole(keys, older))
        assert ana.disk.read(path).startswith(b"BULBSEAT\0\1")
    evening.finish([ana.resume(), rui, olha])
    olha.leave()
    evening.lan.wait(1)
    ana.send(AskRematch())
    rui.send(AskRematch())
    assert (ana.lobby.code == CODE) == stored
    taras = evening.computer("Taras").visit(ana.port, ana.lobby.code)
    evening.until(lambda: taras.table, 5)
    assert taras.table.names == ["Ana", "Rui", "Taras"]


def test_one_who_died_at_the_end_is_told_what_to_do_and_closes_from_a_transcript(evening):
    ana, rui = a_guest_misses_the_end(evening)
    rui.stop(power_cut=True)
    anas = transcript.parse(ana.disk.read(ana.table.transcript)).entries
    ana.leave()
    evening.lan.wait(6)
    rui.resume()
    evening.until(lambda: any("bulbous resume FILE" in it for it in rui.notices), 12)
    rui.stop(power_cut=False)
    rui.resume(extra_entries=anas[::-1])
    evening.until(lambda: rui.table.finished, 1)
    verdict = audit_bytes(rui.disk.read(rui.table.transcript))
    assert (verdict.verdict, verdict.signers, verdict.revealed) == ("valid", (0, 1), (0, 1))


def test_a_spectator_sees_the_live_table_at_once_and_then_the_next_game(evening):
    ana, rui = evening.gather(2)
    evening.until(lambda: ana.game.peer.referee.step > 40)
    live, seen, watcher = len(ana.table.state.log), [], evening.computer("Watcher")
    watcher.watcher = seen.append
    watcher.visit(rui.port, to_sit=False)
    evening.finish([ana, rui, watcher])
    assert len(next(it for it in seen if isinstance(it, AtTable)).state.log) >= live
    words = ana.table.words
    ana.send(AskRematch())
    rui.send(AskRematch())
    evening.until(lambda: watcher.table and watcher.table.words not in ((), words), 5)
    assert watcher.table.words == ana.table.words


def test_a_guest_who_sleeps_in_the_lobby_sits_down_again(evening):
    ana = evening.host(3)
    rui = evening.computer("Rui").visit(ana.port)
    evening.until(lambda: rui.lobby)
    rui.frozen_until = evening.lan.now + 25
    evening.until(lambda: ana.lobby.seats[1] is None)
    evening.until(lambda: ana.lobby.seats[1], 25)
    assert rui.machine and not rui.notices


@pytest.mark.parametrize("players", [2, 3], ids=["at the table", "in the lobby"])
def test_a_hundred_pasted_lines_all_arrive(evening, players):
    ana, heard = evening.host(players), []
    rui = evening.computer("Rui").visit(ana.port)
    ana.watcher = lambda update: isinstance(update, Said) and heard.append(update.text)
    evening.lan.wait(0.5)
    for number in range(100):
        rui.send(Say(str(number)))
    evening.until(lambda: len(heard) == 100, 90)
    assert heard == [str(number) for number in range(100)]
    assert sum("the rest will follow" in it for it in rui.notices) == 1


def test_chat_that_cannot_be_sent_is_not_dropped_in_silence(evening):
    ana = evening.host(3)
    for number in range(210):
        ana.send(Say(str(number)))
    ana.leave()
    assert sum("too many lines" in it for it in ana.notices) == 4
    assert ana.notices[-1] == "Lines of chat that were not sent: 200."


def test_files_that_are_deleted_in_play_are_written_again(evening):
    ana, rui = evening.gather(2)
    ana.disk.files.clear()
    evening.lan.wait(1.1)
    ana.stop(power_cut=True)
    evening.finish([ana.resume(), rui])
    ana.disk.files.clear()
    assert audit_bytes(ana.disk.read(ana.game.journal.whole_file())).verdict == "valid"
