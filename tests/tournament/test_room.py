"""Whole evenings on a simulated network: people come and go, crash, and cheat."""

from dataclasses import replace

import pytest

from bulbous_p2p.crypto.signing import Signer
from bulbous_p2p.engine import registry
from bulbous_p2p.net import table_info
from bulbous_p2p.net.room_messages import Holding, Part
from bulbous_p2p.net.table_info import TableInfo
from bulbous_p2p.session.commands import HandToBot, Resign, Say
from bulbous_p2p.session.room import CloseTable, MoveOn, RemoveEntrant, WatchTable
from bulbous_p2p.session.updates import AtTable, Said
from bulbous_p2p.table.catch_up import Entries
from bulbous_p2p.table.entry import step_of
from bulbous_p2p.tournament.own_table import NO_SHOW
from tools.simulation import tournament
from tools.simulation.club import Club

CODE = "7GK2-M9XD-4QPA"


def bakugan(players):
    return registry.find("bakugan").setup(players)


def gathered(entrants, players=2, rounds=1, **options):
    """In the room, with an organiser who starts each round by hand."""
    club = Club(**options)
    club.open(bakugan(players), entrants, rounds, starts_at=None)
    club.play_until(lambda: club.members[0].room and len(club.members[0].room.present) == entrants)
    return club, *club.members


def start_round(club):
    organiser = club.members[0]
    club.play_until(lambda: organiser.room.can_move_on)
    organiser.send(MoveOn())


def marks(ledger):
    [played] = ledger.rounds
    seats = (
        zip(t, it.marks, strict=True) for t, it in zip(played.tables, played.results, strict=True)
    )
    return {ledger.entrants[entrant].name: mark for table in seats for entrant, mark in table}


def test_a_run_with_crashes_ends_with_the_same_standings_everywhere():
    seen = tournament.run(1, entrants=3, rounds=1)
    assert seen["games"] and seen["crashes"] + seen["crashes of the organiser"]


def test_a_latecomer_joins_the_next_round_and_a_leaver_is_left_out():
    club, ana, rui = gathered(2, rounds=2)
    start_round(club)
    olha = club.member("Olha").enter()
    club.play_until(lambda: ana.room.can_move_on)
    rui.leave()
    club.lan.wait(1)
    ana.send(MoveOn())
    ledger = club.finish(ana, olha)
    assert {it.name: it.games for it in ledger.standings} == {ana.name: 2, rui.name: 1, "Olha": 1}
    assert ledger.sheets[1].absent == (ledger.number_of(rui.folder.entry().addresses[1][0]),)


def test_a_majority_begins_without_one_who_never_sits_down():
    club, ana, rui, olha = gathered(3, players=3)
    olha.stop(power_cut=True)
    start_round(club)
    ledger = club.finish(ana, rui)
    assert marks(ledger) == {ana.name: "played", rui.name: "played", olha.name: "absent"}
    assert len(ana.seat_files()) == 1, "the table that never began is set aside"
    olha.come_back()
    club.finish()


@pytest.mark.parametrize(("resigns", "mark"), [(True, "resigned"), (False, "replaced")])
def test_a_table_plays_on_without_a_leaver_who_gets_no_points(resigns, mark):
    club, ana, rui, olha = gathered(3, players=3, replace_after=5)
    start_round(club)
    club.lan.run_until(lambda: olha.table and len(olha.table.state.log) > 5, 60)
    if resigns:
        olha.send(Resign())
    olha.leave()
    ledger = club.finish(ana, rui)
    assert marks(ledger) == {ana.name: "played", rui.name: "played", olha.name: mark}
    points = {it.name: it.points for it in ledger.standings}
    assert (points[olha.name], sum(points.values())) == (0, 18 if resigns else 12)


def test_a_seat_that_signed_step_1_never_moves_to_another_table_even_after_a_crash():
    club, ana, rui, olha = gathered(3, players=3)
    tables = set()

    def only_to_step_0(message):
        is_later = isinstance(message, Entries) and any(map(step_of, message.entries))
        return [] if is_later else [message]

    def note(message):
        tables.update(raw[:32] for raw in getattr(message, "entries", ()) if step_of(raw))
        return only_to_step_0(message)

    rui.rewrite = note
    start_round(club)
    club.play_until(lambda: tables)
    olha.stop(power_cut=True)
    [seat] = rui.seat_files()
    rui.stop(power_cut=True)
    rui.disk.remove(seat.with_suffix(".bulb"))  # it now holds no entry of step 0 but its own
    ana.rewrite = lambda message: [
        replace(message, entries=tuple(it for it in message.entries if it[68] != olhas_seat))
        if isinstance(message, Entries)
        else message
    ]
    olhas_seat = ana.table.names.index(olha.name)
    rui.come_back()
    club.lan.wait(3 * NO_SHOW)
    assert rui.table.waiting_for == (olhas_seat,), "it would seem that only Olha never came"
    assert rui.seat_files() == [seat] and len(tables) == 1


def test_the_organiser_closes_a_dead_table_and_removes_an_entrant():
    club, ana, rui = gathered(2)
    start_round(club)
    rui.stop(power_cut=False)
    club.lan.wait(20)
    assert not ana.room.can_move_on
    ana.send(RemoveEntrant(rui.name))
    ana.send(CloseTable(0))
    ledger = club.finish(ana)
    assert [(it.points, it.removed) for it in ledger.standings] == [(6, False), (0, True)]
    assert "Removed by the organiser: Player 2." in ana.room.remarks


def test_the_organiser_may_die_at_any_moment_of_signing_a_sheet():
    for fuse in range(0, 14, 2):
        club, ana, rui = gathered(2)
        ana.died, ana.fuse = lambda ana=ana: ana.stop(power_cut=True), fuse
        ana.send(MoveOn())
        club.lan.wait(1)
        assert ana.machine is None
        ana.come_back()
        club.lan.wait(1.5)
        ana.send(MoveOn())
        club.play_until(lambda rui=rui: rui.room.round)
        assert rui.attending.ledger.sheets == ana.attending.ledger.sheets and not rui.room.refusal


def test_entrants_pass_on_the_end_when_the_organiser_is_gone():
    club, ana, rui, olha = gathered(3)
    start_round(club)
    club.play_until(lambda: all(it.room.round for it in club.members))
    idle = next(it for it in (rui, olha) if not it.room.playing or it is olha)
    club.play_until(lambda: ana.room.tables and ana.room.tables[0].state == "finished")
    idle.stop(power_cut=True)
    club.finish(*(it for it in club.members if it is not idle))
    ana.stop(power_cut=True)
    idle.come_back()
    club.finish(rui, olha)


def test_whoever_is_free_can_watch_a_table_and_chat_in_a_private_room():
    club = Club(code=CODE)
    ana = club.organise(club.member("Ana"), bakugan(2), 1, starts_at=2, plays=False)
    stranger = club.member("Tom").enter(code="0000-0000-0000")
    wall = club.member("Wall").enter(plays=False)
    players = [club.member(name).enter() for name in ("Rui", "Olha")]
    club.lan.wait(0.2)
    players[0].send(Say("olá"))
    club.play_until(lambda: wall.room and wall.room.tables)
    wall.send(WatchTable(0))
    club.finish(ana, wall, *players)
    assert "not this table's code" in stranger.notices[-1] and stranger.room is None
    assert all(Said("Rui", "olá") in it.updates for it in (ana, wall, *players))
    watched = [it for it in wall.updates if isinstance(it, AtTable)]
    assert watched[-1].finished and not any(it.view for it in watched)


def test_a_bot_that_was_handed_a_seat_plays_the_next_round_too():
    club = Club()
    club.organise(club.member("Ana"), bakugan(2), 2, starts_at=2)
    rui = club.member("Rui", auto=None).enter()
    club.play_until(lambda: rui.table)
    rui.send(HandToBot("random"))
    assert [it.games for it in club.finish().standings] == [2, 2]


def test_a_name_that_is_taken_is_refused_or_numbered():
    club, ana, _rui = gathered(2)
    twin, modest = club.member("player 2").enter(), club.member("Player 2", any_name=True).enter()
    club.lan.wait(3)
    assert "is taken" in twin.notices[-1] and not twin.disk.exists(twin.folder.secret_path)
    assert modest.room.me == "Player 2 2" == ana.room.present[-1]


def test_a_member_who_sends_false_parts_delays_nobody_for_long():
    club, ana, rui, olha = gathered(3)
    rui.rewrite = lambda message: [
        replace(message, data=b"junk")
        if isinstance(message, Part)
        else replace(message, sheets=(bytes(32),))
        if isinstance(message, Holding)
        else message
    ]
    start_round(club)
    assert not club.finish(ana, olha).rounds[0].results[0].closed


def sign_anyway(organiser, sheet):
    """As an organiser whose software checks nothing."""
    archive = organiser.attending.archive
    archive.ledger._add(sheet.signed_by(Signer(organiser.identity.secret)))
    archive._changed()


@pytest.mark.parametrize("lie", ["result", "seating", "entrant"])
def test_every_entrant_refuses_a_dishonest_sheet_and_keeps_it(lie):
    club, ana, *others = gathered(3, rounds=2)
    start_round(club)

    def publish(sheet):
        [result], [(a, b)] = sheet.results, sheet.tables
        invented = replace(ana.attending.ledger.entrants[0], name="Ghost")
        lies = {
            "result": {"results": (replace(result, points=result.points[::-1]),)},
            "seating": {"tables": ((a, sheet.bye),), "bye": b},
            "entrant": {"entered": (invented,)},
        }
        sign_anyway(ana, replace(sheet, **lies[lie]))

    ana.attending.archive.publish = publish
    start_round(club)
    club.play_until(lambda: all(it.room.refusal for it in others))
    for member in others:
        member.stop(power_cut=True)
        member.come_back()
    club.lan.wait(2)
    for member in others:
        assert member.attending.archive.refusal.code == lie
        assert member.room.round == 1 and "sheet 2 is refused" in member.room.refusal


def test_two_sheets_for_one_round_leave_proof_with_everyone():
    club, ana, rui, olha, tom = gathered(4, players=4)
    clerk, signer = ana.attending.clerk, Signer(ana.identity.secret)
    present, ledger = clerk._present(), ana.attending.ledger
    sheets = [ledger.draft([], it).signed_by(signer) for it in (present, present[1:])]
    ana.stop(power_cut=False)
    for member, sheet in (rui, sheets[0]), (olha, sheets[1]), (tom, sheets[0]):
        member.attending.archive._take_sheet(sheet)
    club.play_until(lambda: all(it.room.refusal for it in (rui, olha, tom)))
    for member in rui, olha, tom:
        stored = member.folder.sheets()
        assert {*stored.accepted, *stored.refused} == set(sheets)
        assert "two different sheets" in member.room.refusal


def test_the_card_says_protocol_2_which_release_1_refuses_by_its_first_bytes():
    club, ana, _rui = gathered(2)
    it = ana.port.advert
    about = it.name, it.setup, it.players, None, None, ana.port.key, 1, it.protocol, 0
    raw = table_info.to_bytes(TableInfo("2.0.0", *about, it.tournament))
    assert raw.startswith(b"BULBCARD\0\2")
    assert table_info.from_bytes(raw).tournament.id == club.announcement.id
