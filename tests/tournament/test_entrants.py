"""What a dishonest entrant cannot do to a result, or to the others."""

from dataclasses import replace

from bulbous_p2p.net.room_messages import PART_BYTES, Attend, Holding, Part, Remark, Room, Want
from bulbous_p2p.session.commands import Resign
from bulbous_p2p.session.updates import Said
from bulbous_p2p.store import transcript
from bulbous_p2p.table.entry import RESIGNATION, step_of
from bulbous_p2p.table.limits import RECORD_BYTES
from bulbous_p2p.tournament import clerk, downloads
from bulbous_p2p.tournament.games import in_order, joined
from bulbous_p2p.tournament.records import address_of
from tests.tournament.test_room import bakugan, gathered, marks, start_round
from tools.simulation.club import Club


def claims(**lies):
    def rewrite(message):
        if isinstance(message, Attend) and message.progress:
            message = replace(message, progress=replace(message.progress, **lies))
        return [message]

    return rewrite


def test_the_first_to_hand_in_a_game_cannot_leave_an_entry_out():
    club = Club(replace_after=5)
    ana = club.organise(club.member("Ana"), bakugan(3), 1, starts_at=3, plays=False)
    liar, honest, leaver = (club.member(name).enter() for name in ("Rui", "Olha", "Tom"))
    offer = liar.attending.archive.offer

    def without_the_resignation(data):
        copy = transcript.parse(data)
        return offer(
            in_order(copy.charter, (it for it in copy.entries if step_of(it) != RESIGNATION))
        )

    liar.attending.archive.offer, honest.rewrite = without_the_resignation, claims(over=False)
    club.lan.run_until(lambda: leaver.table and len(leaver.table.state.log) > 5, 60)
    leaver.send(Resign())
    leaver.leave()
    assert marks(club.finish(ana, liar, honest))["Tom"] == "resigned"


def test_a_padded_copy_crowds_out_no_other():
    club, ana, _rui = gathered(2)
    start_round(club)
    whole = transcript.parse(ana.folder.record(club.finish().sheets[1].records[0]))
    halves = [in_order(whole.charter, whole.entries[it::2]) for it in (0, 1)]
    padding = (n.to_bytes(4) + bytes(10_000) for n in range(RECORD_BYTES // 10_050))
    padded = in_order(whole.charter, padding)
    assert RECORD_BYTES - len(halves[0]) < len(padded) <= RECORD_BYTES
    assert joined([padded, *halves]) == in_order(whole.charter, whole.entries)


def test_a_false_report_cannot_have_a_living_table_closed(monkeypatch):
    monkeypatch.setattr(clerk, "DEAD", 10)
    club = Club(pace=2.0)
    ana = club.organise(club.member("Ana"), bakugan(2), 1, starts_at=2, plays=False)
    liar, _honest = (club.member(name).enter() for name in ("Rui", "Olha"))
    liar.rewrite = claims(step=2**32 - 1)
    club.lan.wait(5)
    liar.rewrite = claims(members=())  # it seems to have left, and plays on
    began = club.lan.now
    assert not club.finish().rounds[0].results[0].closed
    assert club.lan.now - began > 10 and ana.room.over


def test_a_source_that_sends_slowly_does_not_keep_a_record_to_itself():
    asked, address = [], bytes(32)
    fetching = downloads.Downloads(lambda source, want: asked.append(source))
    for part in range(3):
        now = part * (downloads.GIVE_UP - 1)
        fetching.fetch({address: [b"slow", b"honest"]}, now)
        fetching.take(b"slow", Part(address, part * PART_BYTES, bytes(PART_BYTES)), now)
    assert b"honest" in asked


def sent_by(member, kind):
    sent = []
    member.rewrite = lambda it: (sent.extend([it] * isinstance(it, kind)), [it])[1]
    return sent


def test_no_more_than_a_sheet_is_fetched_of_what_is_named_as_one():
    club, ana, rui = gathered(2)
    wants, address = sent_by(ana, Want), bytes(32)
    rui.port.send(ana.port.key, Holding((address,), (), True))
    club.lan.wait(0.01)
    rui.port.send(ana.port.key, Part(address, 0, bytes(PART_BYTES)))
    club.lan.wait(0.01)
    assert wants == [Want(address, 0)]


def test_coming_and_going_floods_neither_the_room_nor_its_chat():
    club, ana, rui, olha = gathered(3)
    attends = sent_by(rui, Attend)
    club.lan.wait(1)
    rooms, attend = sent_by(ana, Room), attends[0]
    for _time in range(300):
        for message in attend, Remark("Rui", "spam"), replace(attend, leaving=True):
            rui.port.send(ana.port.key, message)
    club.lan.wait(0.1)
    assert len(rooms) < 100
    assert sum(isinstance(it, Said) for it in olha.updates) <= 5 * clerk.ROOM_CHAT + 2


def test_only_a_few_transcripts_wait_in_memory_for_their_audit():
    club, ana, rui = gathered(2, pace=60.0)
    junk = {address_of(it): it for it in (bytes([number]) for number in range(30))}
    rui.thinking, ana.attending.archive.record = lambda: 1000, junk.get
    archive = rui.attending.archive
    archive._wishes, archive.wish = dict.fromkeys(junk, (ana.port.key,)), lambda records: None
    club.lan.wait(5)
    assert sum(map(archive.is_auditing, junk)) == downloads.AT_ONCE


def test_an_entrant_accepts_long_messages_from_all_and_dials_only_a_few():
    club, *members = gathered(8, pace=60.0)
    rui, trusted, dialled = members[1], set(), []
    rui.port.dial, rui.port.dial_only = lambda key, _at: trusted.add(key), dialled.append
    start_round(club)
    club.lan.wait(2)
    assert trusted == {it.port.key for it in members if it is not rui}
    assert members[0].port.key in dialled[-1] and len(dialled[-1]) <= 3
