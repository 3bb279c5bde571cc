"""The score, the start, the queue and the spectators' chat in each of the three clients."""

import gc
import io
import json
import re
from dataclasses import replace

import pytest
from textual._styles_cache import StylesCache

from bulbous_p2p.session.commands import (
    AllowSpectatorChat,
    AskRematch,
    HoldStart,
    JoinQueue,
    RemoveSeat,
    Say,
    StartGame,
)
from bulbous_p2p.session.updates import AudienceInfo, Closed
from bulbous_p2p.ui.json_lines import JsonClient
from bulbous_p2p.ui.plain import PlainClient
from bulbous_p2p.ui.screen.lobby import CHAT_KEPT
from bulbous_p2p.ui.screen.session_page import SessionPage
from tests.ui.screen.driving import Recorder, at, in_a_loop
from tests.ui.screen.evening_gallery import COMMENT, FULL, GUESTS, QUEUED, REMATCH, SCORE
from tests.ui.screen.seats_gallery import moments

COUNTING = replace(REMATCH, seats=FULL, kept={}, starts_in=5)
WATCHING = replace(GUESTS, me=None)


@pytest.fixture
def feed(monkeypatch, capsys):
    """Gives a client updates and lines, in order. Returns it, what it sent, and what it showed."""
    monkeypatch.setattr("sys.stdin", io.StringIO())

    def feed(kind, *items):
        client = kind(session := Recorder(), listens=True)
        for item in items:
            client._take(json.dumps(item) if isinstance(item, dict) else item)
            client._use_lines()
        return client, session.calls, capsys.readouterr().out

    return feed


def test_plain_tells_the_score_the_kept_seat_who_starts_and_the_countdown_once(feed):
    later = replace(COUNTING, starts_in=4)
    _client, sent, shown = feed(PlainClient, REMATCH, COMMENT, COUNTING, later, "hold", "start")
    assert "after 3 games: Olha 2 (102), Rui 1 (101), Tom 0 (103), Ana 0 (100)." in shown
    assert "2 (kept for Rui), 3 Olha, 4 (empty)" in shown
    assert shown.count("Rui starts this game.") == shown.count("The game starts in") == 1
    assert "<(spectator) Taras> Good luck!" in shown
    assert sent == [HoldStart(), StartGame()]


@pytest.mark.parametrize(
    ("lobby", "typed", "line", "command"),
    [
        (REMATCH, "spectators off", {"spectator_chat": False}, AllowSpectatorChat(False)),
        (GUESTS, "spectators off", {"spectator_chat": False}, None),
        (WATCHING, "queue", {"queue": True}, JoinQueue(True)),
        (WATCHING, "queue off", {"queue": False}, JoinQueue(False)),
        (GUESTS, "queue", {"queue": True}, None),
        (replace(WATCHING, audience=None), "queue", {"queue": True}, None),
        (REMATCH, "hold", {"hold": True}, HoldStart()),
        (GUESTS, "hold", {"hold": True}, None),
        (COUNTING, "start", {"start": True}, StartGame()),
        (REMATCH, "start", {"start": True}, None),
    ],
)
def test_a_line_is_obeyed_or_refused_alike_in_both_line_clients(feed, lobby, typed, line, command):
    assert feed(PlainClient, lobby, typed)[1] == [command] * bool(command)
    _client, sent, shown = feed(JsonClient, lobby, line)
    assert sent == [command] * bool(command) and ('"refused"' in shown) == (not command)


def test_json_has_the_lobbys_news_and_marks_a_spectators_line(feed):
    shown = feed(JsonClient, replace(REMATCH, audience=QUEUED), COMMENT)[2]
    lobby, spectators, chat = map(json.loads, shown.splitlines())
    assert (lobby["kept"], lobby["starter"]) == ([None, "Rui", None, None], 1)
    assert lobby["score"]["players"][0] == {"name": "Olha", "wins": 2, "points": 102}
    assert spectators["queue"] == ["Taras", "Inês"] and chat["spectator"] is True


def test_a_program_leaves_at_the_end_unless_it_asked_for_a_rematch(feed):
    _turn, waiting, end = moments()
    assert feed(JsonClient, waiting, end)[0].done
    client, sent, _shown = feed(JsonClient, waiting, {"again": True}, end)
    assert sent == [AskRematch()] and not client.done
    assert feed(JsonClient, waiting, {"again": True}, end, waiting, end)[0].done


@pytest.mark.parametrize("kind", [PlainClient, JsonClient])
def test_a_script_in_the_queue_stays_past_the_end_until_the_players_go(feed, kind):
    end = replace(moments()[2], view=None, audience=QUEUED)
    assert not feed(kind, end)[0].done
    assert feed(kind, end, replace(end, audience=AudienceInfo()))[0].done


@in_a_loop
async def test_the_hosts_keys_hold_start_free_a_kept_seat_and_silence_spectators():
    async with at(SessionPage(session := Recorder())) as player:
        await player.receive(REMATCH)
        assert "kept for Rui" in player.text and "after 3 games" in player.text
        await player.tap("x", "g", "s")
        await player.receive(COUNTING)
        assert "starts in 5 s" in player.text
        await player.tap("h", "s")
    asked = [RemoveSeat(1), AllowSpectatorChat(False), HoldStart(), StartGame()]
    assert session.calls[:-1] == asked


@in_a_loop
async def test_a_spectator_queues_with_one_key_and_chats():
    _turn, waiting, end = moments()
    async with at(SessionPage(session := Recorder())) as player:
        await player.receive(replace(waiting, view=None, audience=AudienceInfo()), COMMENT)
        assert "(spectator) Taras: Good luck!" in player.text
        await player.press("n", "c", "h", "i", "enter")
        await player.receive(replace(end, view=None, audience=QUEUED, score=SCORE), Closed())
        await player.next_turn()
        assert "Taras and Inês" in player.text and "after 3 games" in player.text
        await player.tap("n")
    assert session.calls[:3] == [JoinQueue(True), Say("hi"), JoinQueue(False)]


FORGERY = "x" * 56 + " {}Rui{} I resign " + "y" * 150


def test_plain_marks_every_row_of_a_long_line_of_chat(feed, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "80")
    rows = feed(PlainClient, replace(COMMENT, text=FORGERY.format("<", ">")))[2].splitlines()
    assert all(it.startswith("... ") and len(it) <= 80 for it in rows[1:]) and "<Rui>" in rows[1]


@in_a_loop
async def test_the_screen_marks_every_row_of_a_long_line_of_chat():
    forgery = replace(COMMENT, text=FORGERY.format("» ", ":")[2:90])
    for now in (GUESTS, moments()[1]):
        async with at(SessionPage(Recorder())) as player:
            await player.receive(now, forgery)
            assert re.search(r"… .*Rui: I resign", player.text)


@in_a_loop
async def test_the_lobby_shows_a_queue_from_the_last_game_and_keeps_only_the_latest_chat():
    async with at(SessionPage(Recorder())) as player:
        await player.receive(replace(moments()[2], audience=QUEUED))
        await player.receive(replace(GUESTS, audience=QUEUED))
        assert "Taras and Inês" in player.text
        await player.receive(*[COMMENT] * (CHAT_KEPT + 1), draw=False)
        assert len(player.table.said) == CHAT_KEPT


@in_a_loop
async def test_the_screen_keeps_nothing_of_earlier_games():
    counts, (_turn, _waiting, end) = [], moments()
    async with at(SessionPage(Recorder())) as player:
        for _game in range(4):
            for update in (REMATCH, end):
                await player.receive(update)
                assert "Rui" in player.text  # which draws it
            gc.collect()
            counts.append(sum(type(it) is StylesCache for it in gc.get_objects()))
    assert counts[3] <= counts[1]
