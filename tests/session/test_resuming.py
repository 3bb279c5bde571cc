"""Ana seals her first choice, and then something happens to her files."""

import os
from dataclasses import replace

import pytest

from bulbous_p2p.audit.verdict import audit_file
from bulbous_p2p.errors import Problem
from bulbous_p2p.net.messages import Knock, Roster, Welcome
from bulbous_p2p.session.updates import AtTable, Closed, Notice
from bulbous_p2p.store import saved, seat_file


def cut_in_half(path, _older):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def tear_both(path, _older):
    for file in (path, path.with_suffix(seat_file.SUFFIX)):
        file.write_bytes(file.read_bytes() + b"\x00\x00\x01")


@pytest.mark.parametrize(
    "damage",
    [cut_in_half, tear_both, lambda path, older: path.write_bytes(older), lambda p, _: p.unlink()],
    ids=["cut", "torn", "stale", "lost"],
)
def test_whatever_befalls_the_transcript_she_is_not_asked_twice(party, damage):
    ana, rui = party.at_first_decision()
    path, step = ana.table.transcript, ana.table.prompt.step
    older = path.read_bytes()
    ana.move()
    rui.until(AtTable, lambda it: it.waiting_for == (1,))
    ana.session.leave()
    damage(path, older)
    back = party.resume(path)
    rui.move()
    table = back.until(AtTable, lambda it: it.checked.seals)  # her seal was opened
    prompts = [it.prompt for it in back.seen if isinstance(it, AtTable) and it.prompt]
    assert all(prompt.step > step for prompt in prompts)
    assert not table.offence
    back.session.leave()
    assert audit_file(path).verdict == "unfinished"


def test_a_seat_that_is_being_played_cannot_be_taken_again(party):
    ana, rui = party.at_first_decision()
    with pytest.raises(Problem, match="already being played"):
        party.resume(ana.table.transcript)
    ana.move()
    rui.until(AtTable, lambda it: it.waiting_for == (1,))


def test_a_private_table_is_still_private_afterwards(party):
    ana, rui = party.at_first_decision(private=True)
    ana.session.leave()
    rui.session.leave()
    party.resume(rui.table.transcript).until(AtTable)
    [listing] = party.peers(1)
    assert "not this table's code" in party.watch(listing, "0000-0000-0000").problem()
    party.watch(listing, ana.lobby.code).until(AtTable, lambda it: it.words)


def test_a_copy_that_knows_more_than_the_transcript_is_not_cut_back(party, tmp_path):
    ana, rui = party.at_first_decision()
    ana.session.leave()
    rui.session.leave()
    path, copy = ana.table.transcript, tmp_path / "copy.bulb"
    head = audit_file(path).head
    path.rename(copy)
    back = party.resume(path, out=copy)
    back.until(AtTable)
    back.session.leave()
    assert audit_file(copy).head == audit_file(path).head == head


def test_a_roster_cannot_end_a_seat_that_has_signed_past_the_first_step(party):
    ana, rui = party.at_first_decision()
    ana.session.leave()
    rui.session.leave()
    path = rui.table.transcript
    referee = audit_file(path).referee
    charter, hosts_first = referee.charter, referee.log[0][0].raw
    path.write_bytes(path.read_bytes().replace(hosts_first, hosts_first[:-1] + b"?"))
    back = party.resume(path)
    back.until(AtTable)
    keys, _records = seat_file.parse(ana.table.transcript.with_suffix(".seat").read_bytes())
    host = party.caller(party.peers(1)[0], keys.seats[0].transport)
    reopened = replace(charter.players[0], nonce=bytes(32))
    roster = Roster(9, charter.name, charter.setup, charter.timer, (reopened, None))
    host.send(roster, Knock(b""))
    host.until(Welcome)
    back.session.leave()
    back.until(Closed)
    assert not [it for it in back.seen if isinstance(it, Notice)]
    assert path.exists() and path.with_suffix(".seat").exists()


def test_resume_passes_over_a_newer_game_that_is_open_in_another_window(party):
    ana, rui = party.at_first_decision()
    ana.session.leave()
    rui.session.leave()
    solo = party.play()
    solo.prompted()
    assert party.resume(None, any_name=True).until(AtTable).names == ["Ana", "Rui"]


def test_joining_a_game_that_we_left_takes_our_seat_again(party):
    _ana, rui = party.at_first_decision()
    rui.session.leave()
    assert party.join("Rui").prompted().view.hand == rui.table.view.hand


def test_resuming_and_leaving_does_not_change_when_a_game_was_played(party):
    ana, rui = party.at_first_decision()
    ana.session.leave()
    rui.session.leave()
    os.utime(ana.table.transcript, (1000, 1000))
    back = party.resume(ana.table.transcript)
    back.until(AtTable)
    back.session.leave()
    assert saved.saved_game(ana.table.transcript.with_suffix(".seat")).played == 1000
