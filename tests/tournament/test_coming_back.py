"""Crashes at awkward moments, and files that were put back wrongly."""

from dataclasses import replace

import pytest

from bulbous_p2p.net.messages import Refuse
from bulbous_p2p.net.room_messages import Remark
from bulbous_p2p.session.room import CloseTable, MoveOn
from bulbous_p2p.session.updates import Said
from bulbous_p2p.tournament.clerk import GONE, ROOM_CHAT
from bulbous_p2p.tournament.folder import SHEETS, Sheets
from tests.tournament.paper import Paper
from tests.tournament.test_room import bakugan, gathered, start_round
from tools.simulation.club import Club


def test_the_organiser_keeps_a_game_whose_players_have_gone_home():
    club = Club()
    ana = club.organise(club.member("Ana"), bakugan(2), 2, plays=False)
    players = [club.member().enter() for _player in range(2)]
    start_round(club)
    club.play_until(lambda: ana.room.round and ana.room.can_move_on)
    for member in (*players, ana):
        member.stop(power_cut=True)
    ana.come_back()
    club.lan.wait(GONE + 2)
    ana.send(MoveOn(ending=True))
    assert sorted(it.games for it in club.finish(ana).standings) == [1, 1]


def test_a_closed_table_stays_closed():
    club, ana, rui = gathered(2)
    start_round(club)
    rui.stop(power_cut=False)
    ana.send(CloseTable(0))
    ana.stop(power_cut=True)
    ana.come_back()
    assert club.finish(ana).rounds[0].results[0].closed


def test_the_organiser_waits_for_the_one_with_the_bye_too():
    club = Club()
    ana = club.organise(club.member("Ana"), bakugan(2), 2, plays=False)
    players = [club.member().enter() for _player in range(3)]
    club.lan.wait(1)
    start_round(club)
    club.play_until(lambda: ana.room.round and ana.room.can_move_on)
    [idle] = (it for it in players if it.name == ana.room.bye)
    idle.frozen_until = club.lan.now + 5
    ana.stop(power_cut=True)
    ana.come_back()
    start_round(club)
    assert ana.attending.ledger.sheets[1].absent == ()


def test_one_who_missed_the_sheet_that_entered_them_keeps_their_keys():
    club, ana, rui = gathered(2)
    rui.stop(power_cut=True)
    start_round(club)
    ana.stop(power_cut=True)
    rui.come_back()
    club.lan.wait(14)
    assert "does not answer" in rui.notices[-1]
    ana.come_back()
    assert [it.games for it in club.finish().standings] == [1, 1]


def test_one_who_took_another_name_meanwhile_plays_under_that_of_the_sheet():
    club, ana, rui = gathered(2, any_name=True)
    ana.port.send(rui.port.key, Refuse("name"))  # a late answer to an earlier try
    ana.send(MoveOn())
    assert [it.games for it in club.finish().standings] == [1, 1]
    assert rui.room.me == "Player 2"


def test_the_organiser_can_neither_delete_a_spectators_sheets_nor_flood_its_chat():
    club, ana, _rui = gathered(2)
    wall = club.member("Wall").enter(plays=False)
    start_round(club)
    club.play_until(lambda: wall.room and wall.room.round)
    for message in (*[Remark("Ana", "spam")] * 1000, Refuse("removed")):
        ana.port.send(wall.port.key, message)
    club.lan.wait(0.1)
    assert wall.machine is None and wall.folder.sheets().accepted
    assert sum(isinstance(it, Said) for it in wall.updates) <= 10 * ROOM_CHAT + 2


def test_an_older_copy_of_the_sheets_cannot_make_the_organiser_sign_one_twice():
    club, ana, rui, olha = gathered(3, rounds=2)
    start_round(club)
    club.play_until(lambda: all(it.room.round for it in club.members))
    for member in club.members:
        member.stop(power_cut=False)
    ana.folder.save_sheets(Sheets(club.announcement))
    ana.come_back()
    tom = club.member("Tom").enter()
    club.lan.wait(GONE + 2)
    assert len(ana.room.present) == 2 and not ana.room.can_move_on
    rui.come_back()
    olha.come_back()
    club.play_until(lambda: ana.room.round)
    start_round(club)
    assert len(club.finish(ana, rui, olha, tom).rounds) == 2


@pytest.mark.parametrize("fault", ["another tournament", "altered"])
def test_a_wrong_copy_of_the_sheets_is_refused(fault):
    club, ana, _rui = gathered(2)
    start_round(club)
    ana.stop(power_cut=False)
    [sheet] = ana.folder.sheets().accepted
    altered = Sheets(club.announcement, (replace(sheet, tables=((0, 9),)),))
    ana.folder.save_sheets(altered if fault == "altered" else Sheets(Paper().terms))
    ana.come_back()
    assert f"{SHEETS} is damaged" in ana.notices[-1]
