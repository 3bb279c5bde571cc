"""One table's evening on the simulated LAN: the score, the start, the queue and the spectators."""

import gc
import weakref
from dataclasses import replace

import pytest

from bulbous_p2p.audit.verdict import audit_bytes
from bulbous_p2p.engine import registry
from bulbous_p2p.net.messages import AudienceMessage, Comment, Offer, Queue, Spectators, Versions
from bulbous_p2p.session.commands import (
    AddBot,
    AllowSpectatorChat,
    AskRematch,
    HoldStart,
    JoinQueue,
    RemoveSeat,
    Resign,
    Say,
    StartGame,
    SwapSeats,
)
from bulbous_p2p.session.hosting import COUNTDOWN
from bulbous_p2p.session.updates import InLobby, Said
from tests.session.evening import CODE, Evening

PERSON = {"auto": None}


@pytest.fixture
def evening():
    return Evening(seed=1)


def starter(computer):
    state = computer.table.state
    return registry.find(state.setup.game).who_started(state)


def give_up(evening, everyone, *losers):
    """The quickest way to a result."""
    evening.until(lambda: all(it.table and starter(it) is not None for it in everyone))
    for loser in losers:
        loser.send(Resign())
    evening.finish(everyone)


def again(evening, players, watchers=()):
    for player in players:
        player.send(AskRematch())
    everyone = *players, *watchers
    evening.until(lambda: all(it.table and not it.table.finished for it in everyone), 15)


def spectator(evening, host, name="Taras", code=None, **options):
    watcher = evening.computer(name, **options).visit(host.port, code, to_sit=False)
    evening.until(lambda: watcher.table or watcher.lobby, 5)
    evening.lan.wait(1.1)
    return watcher


def listen(*computers):
    heard = {it.name: [] for it in computers}
    for it in computers:
        it.watcher = lambda said, own=heard[it.name]: isinstance(said, Said) and own.append(said)
    return heard


def as_release_1(computer):
    """It says nothing that release 1.0 could not."""
    computer.rewrite = lambda it: [] if isinstance(it, Versions | AudienceMessage) else [it]
    return computer


@pytest.mark.parametrize("game", ["bulbous", "bakugan"])
def test_rematches_keep_a_score_and_each_seat_starts_in_turn(game):
    evening, starters, points = Evening(seed=2, game=game), [], [0, 0]
    players = ana, rui = evening.gather(2)
    for loser in (rui, ana, rui):
        if starters:
            again(evening, players)
        give_up(evening, players, loser)
        starters.append(starter(ana))
        points = [a + b for a, b in zip(points, ana.table.state.need.totals, strict=True)]
    assert starters == [starters[0], 1 - starters[0], starters[0]]
    assert registry.starter(ana.table.state.setup) == starters[2]
    assert ana.table.score == rui.table.score and ana.table.score.games == 3
    ranked = [(it.name, it.wins, it.points) for it in ana.table.score.ranked()]
    assert ranked == [("Ana", 2, points[0]), ("Rui", 1, points[1])]
    assert audit_bytes(rui.disk.read(rui.table.transcript)).verdict == "valid"


def test_the_turn_to_start_follows_its_player_when_a_guest_becomes_the_host():
    evening = Evening(first=0)
    players = ana, rui, olha = evening.gather(3)
    give_up(evening, players, ana, olha)
    ana.leave()
    evening.lan.wait(6)
    rui.send(AskRematch())
    rui.send(AskRematch())
    assert rui.lobby.seats[registry.starter(rui.lobby.setup)].name == "Rui"


def test_a_host_cannot_name_who_starts_the_first_game_behind_its_card():
    evening = Evening(game="bulbous")
    ana = evening.host(3)
    ana.rewrite = lambda it: [
        replace(it, setup=registry.with_starter(it.setup, 0)) if isinstance(it, Offer) else it
    ]
    rui = evening.computer("Rui").visit(ana.port)
    evening.until(lambda: rui.notices, 3)
    assert "another game" in rui.notices[0]


def test_with_release_1_at_the_table_a_rematch_has_the_same_setup(evening):
    ana = evening.host(2)
    players = ana, as_release_1(evening.computer("Rui")).visit(ana.port)
    evening.finish(players)
    setup = ana.table.state.setup
    again(evening, players)
    assert ana.table.state.setup == setup and ana.table.score.games == 1


def test_a_kept_seat_shows_whose_it_is_moves_with_a_swap_and_can_be_freed(evening):
    players = ana, rui, olha = evening.gather(3)
    give_up(evening, players, rui, olha)
    ana.send(AskRematch())
    olha.send(AskRematch())
    evening.lan.wait(10)
    assert ana.lobby.kept == olha.lobby.kept == {1: "Rui"}
    ana.send(SwapSeats(1, 2))
    assert ana.lobby.kept == {2: "Rui"}
    ana.send(RemoveSeat(2))
    evening.lan.wait(2)
    assert olha.lobby.kept == {}
    again(evening, [rui])
    assert rui.table.names == ["Ana", "Olha", "Rui"]


def test_a_new_bot_takes_an_empty_seat_before_a_kept_one(evening):
    players = ana, rui, olha = evening.gather(3)
    give_up(evening, players, rui, olha)
    rui.leave()
    evening.lan.wait(6)
    ana.send(AskRematch())
    ana.send(AddBot("random"))
    assert ana.lobby.seats[1].runner == 0 and ana.lobby.kept == {2: "Olha"}


@pytest.mark.parametrize("code", [None, CODE], ids=["public", "private"])
def test_the_first_in_the_queue_takes_the_seat_that_is_left_and_learns_the_score(evening, code):
    players = ana, rui = evening.gather(2, code=code)
    give_up(evening, players, rui)
    again(evening, players)
    olha, taras = (spectator(evening, rui, name, code) for name in ("Olha", "Taras"))
    for queuer in (taras, olha):
        queuer.send(JoinQueue())
        evening.lan.wait(1.1)
    assert {it.table.audience.queue for it in (ana, rui, olha, taras)} == {("Taras", "Olha")}
    give_up(evening, [*players, olha, taras], rui)
    rui.leave()
    evening.lan.wait(6)
    again(evening, [ana], [olha, taras])
    evening.lan.wait(2)
    assert taras.table.names == ["Ana", "Taras"] and taras.table.view.seat == 1
    assert olha.table.view is None and olha.table.audience.queued
    assert ana.table.audience.queue == ("Olha",) and not taras.table.audience.queued
    assert taras.table.score == ana.table.score and ana.table.score.games == 2


def test_the_queue_takes_no_seat_from_a_player_who_stays(evening):
    players = _ana, rui = evening.gather(2)
    taras = spectator(evening, rui)
    taras.send(JoinQueue())
    give_up(evening, [*players, taras], rui)
    players[0].send(AskRematch())
    evening.lan.wait(15)
    again(evening, [rui], [taras])
    assert taras.table.names == ["Ana", "Rui"] and taras.table.audience.queued


@pytest.mark.parametrize("stays", [True, False], ids=["who queues", "not who left the queue"])
def test_a_bot_makes_way_for_a_latecomer(evening, stays):
    [ana] = evening.gather(2, bots=1)
    latecomer = spectator(evening, ana, "Ana")
    latecomer.send(JoinQueue())
    evening.lan.wait(0.1)
    latecomer.send(JoinQueue(stays))
    give_up(evening, [ana, latecomer], ana)
    again(evening, [ana], [latecomer])
    assert (ana.table.names[1] == "Ana 2") == stays == bool(latecomer.table.view)


def test_a_bot_has_its_seat_back_when_the_spectator_that_it_made_way_for_dies(evening):
    [ana] = evening.gather(2, bots=1)
    taras, names = spectator(evening, ana), ana.table.names
    taras.send(JoinQueue())
    give_up(evening, [ana, taras], ana)
    taras.stop(power_cut=True)
    ana.send(AskRematch())
    assert ana.lobby.kept == {1: "Taras"}
    evening.until(lambda: ana.table, 12)
    assert ana.table.names == names and not ana.table.finished


def test_nobody_takes_the_name_and_so_the_score_of_a_player_whose_seat_is_kept(evening):
    players = ana, rui, olha = evening.gather(3)
    namesake = spectator(evening, ana, "Rui")
    namesake.send(JoinQueue())
    give_up(evening, [*players, namesake], ana, olha)
    olha.leave()
    evening.lan.wait(6)
    ana.send(AskRematch())
    evening.lan.wait(3)
    again(evening, [rui], [ana, namesake])
    assert rui.table.names == ["Ana", "Rui", "Rui 2"] and rui.table.view.seat == 1


def test_a_guest_who_has_asked_for_a_rematch_goes_on_chatting_with_everyone(evening):
    players = ana, rui = evening.gather(2)
    taras = spectator(evening, ana)
    give_up(evening, [*players, taras], rui)
    rui.send(AskRematch())
    evening.lan.wait(15)
    heard = listen(ana, rui, taras)
    for speaker in (rui, taras):
        speaker.send(Say("again?"))
        evening.lan.wait(0.1)
    said = [Said("Rui", "again?"), Said("Taras", "again?", by_spectator=True)]
    assert heard == {"Ana": said, "Rui": said, "Taras": said}


def test_a_spectator_keeps_one_name_and_cannot_talk_or_flood_through_the_queue(evening):
    ana, _rui = evening.gather(2, PERSON)
    taras, updates = spectator(evening, ana), []
    ana.watcher = updates.append
    for name in ["Taras", "Ana holds the red six", None] * 20:
        taras.port.send(ana.port.key, Queue(name))
    evening.lan.wait(0.1)
    queues = [it.audience.queue for it in updates if it.audience.queue]
    assert set(queues) == {("Taras",)} and len(queues) <= 8
    evening.lan.wait(2)
    heard = listen(ana)
    taras.port.send(ana.port.key, Comment("Olha", "hello"))
    evening.lan.wait(0.1)
    assert [it.name for it in heard["Ana"]] == ["Taras"]


def test_a_host_who_has_not_chosen_takes_only_a_seats_word_that_the_chat_is_off(evening):
    ana, rui = evening.gather(2, PERSON)
    for chat in (True, False):
        rui.port.send(ana.port.key, Spectators(chat, ()))
    evening.lan.wait(0.1)
    assert not ana.table.audience.may_chat


def test_whoever_queues_is_told_when_the_players_have_gone(evening):
    players = ana, rui = evening.gather(2)
    taras = spectator(evening, ana)
    taras.send(JoinQueue())
    give_up(evening, [*players, taras], rui)
    evening.lan.wait(30)
    assert taras.table.audience.queued
    ana.leave()
    rui.stop(power_cut=True)
    evening.until(lambda: not taras.table.audience.queued, 25)
    assert "no next game" in taras.notices[-1]


@pytest.mark.parametrize("players", [2, 3], ids=["at the table", "in the lobby"])
def test_spectators_chat_marked_as_such_until_the_host_turns_that_off(evening, players):
    ana = evening.host(players, PERSON)
    rui = evening.computer("Rui", **PERSON).visit(ana.port)
    evening.lan.wait(0.5)
    olha, taras = spectator(evening, ana, "Olha"), spectator(evening, ana)
    heard = listen(ana, rui, olha, taras)
    rui.send(AllowSpectatorChat(False))  # only the host can
    taras.send(Say("olá"))
    evening.lan.wait(1.1)
    ana.send(AllowSpectatorChat(False))
    evening.lan.wait(0.1)
    taras.send(Say("again"))
    taras.port.send(ana.port.key, Comment("Taras", "from a changed client"))
    taras.port.send(rui.port.key, Comment("Taras", "past the host"))
    evening.lan.wait(1)
    assert all(it == [Said("Taras", "olá", by_spectator=True)] for it in heard.values())
    assert "turned the spectators' chat off" in taras.notices[-1]


def test_the_chat_stays_off_when_the_host_resumes_and_at_the_rematch(evening):
    players = ana, rui = evening.gather(2)
    taras = spectator(evening, ana)
    ana.send(AllowSpectatorChat(False))
    evening.lan.wait(0.1)
    ana.stop(power_cut=True)
    ana.resume()
    evening.lan.wait(3)
    assert not ana.table.audience.may_chat
    give_up(evening, [*players, taras], rui)
    again(evening, players, [taras])
    evening.lan.wait(2)
    assert not any(it.table.audience.may_chat for it in (ana, rui, taras))


def test_the_next_seat_passes_the_chat_on_while_the_host_is_away(evening):
    ana, rui = evening.gather(2, PERSON)
    taras, heard = spectator(evening, ana), listen(rui)
    ana.stop(power_cut=True)
    evening.lan.wait(7)
    taras.send(Say("still here"))
    evening.lan.wait(0.1)
    assert [it.text for it in heard["Rui"]] == ["still here"] and rui.table.audience.is_ours


def test_a_spectator_cannot_flood_and_one_without_the_code_is_not_heard(evening):
    ana, _rui = evening.gather(2, PERSON, code=CODE)
    taras, heard = spectator(evening, ana, code=CODE), listen(ana)
    stranger = evening.computer("Stranger").host(ana.table.state.setup)
    for message in (Queue("Stranger"), Comment("Stranger", "hello")):
        stranger.port.send(ana.port.key, message)
    for _line in range(100):
        taras.port.send(ana.port.key, Comment("Taras", "hello"))
    evening.lan.wait(1.1)
    assert [it.name for it in heard["Ana"]] == ["Taras"] * 8 and not ana.table.audience.queue


@pytest.mark.parametrize("on_screen", ["Ana", "Rui", None])
def test_a_full_lobby_counts_down_only_for_people_on_the_full_screen(evening, on_screen):
    ana, counted = evening.host(2, {"on_screen": on_screen == "Ana"}), []
    rui = evening.computer("Rui", on_screen=on_screen == "Rui")
    rui.watcher = lambda it: isinstance(it, InLobby) and counted.append(it.starts_in)
    rui.visit(ana.port)
    evening.until(lambda: rui.table, 10)
    assert round(evening.lan.now) == (COUNTDOWN if on_screen else 0)
    assert [*dict.fromkeys(filter(None, counted))] == ([5, 4, 3, 2, 1] if on_screen else [])


def test_the_host_holds_the_start_and_a_change_of_seats_counts_afresh(evening):
    ana = evening.host(3, {"on_screen": True}, bots=1)
    rui = evening.computer("Rui").visit(ana.port)
    evening.lan.wait(3)
    ana.send(SwapSeats(1, 2))
    assert ana.lobby.starts_in == COUNTDOWN
    rui.send(StartGame())  # only the host can
    ana.send(HoldStart())
    evening.lan.wait(60)
    assert rui.lobby.held and not rui.lobby.starts_in
    ana.send(StartGame())
    evening.until(lambda: rui.table, 0.1)


def test_a_session_holds_on_to_no_table_but_this_and_the_last(evening):
    players = _ana, rui = evening.gather(2)
    referees = []
    for _game in range(4):
        referees += [weakref.ref(it.game.peer.referee) for it in players]
        give_up(evening, players, rui)
        again(evening, players)
    gc.collect()
    assert [it() is not None for it in referees] == [False] * 6 + [True] * 2
