"""The room on the full screen: its keys, and the tables that open over it."""

from dataclasses import replace

from bulbous_p2p.session.room import CloseTable, MoveOn, RemoveEntrant, WatchTable
from bulbous_p2p.ui.screen.room import RoomPage
from bulbous_p2p.ui.screen.session_page import SessionPage
from tests.tournament.gallery import GATHERING, OVER, PLAYING
from tests.ui.screen.driving import Recorder, at, in_a_loop, practice


@in_a_loop
async def test_the_organisers_keys():
    session = Recorder()
    async with at(RoomPage(session)) as player:
        await player.receive(GATHERING)
        await player.press("n", "down", "x")
        await player.tap("enter")
        await player.receive(PLAYING)
        await player.press("n", "tab", "down", "enter", "x")
        await player.tap("enter")
        assert session.calls == [MoveOn(), RemoveEntrant("Rui"), WatchTable(1), CloseTable(1)]
        await player.receive(OVER)
        assert "Ana wins the tournament! The final orders" in player.text


@in_a_loop
async def test_a_table_opens_over_the_room_and_leaving_it_leaves_nothing():
    session, game = Recorder(), replace(practice().updates.get(), in_tournament=True)
    async with at(RoomPage(session)) as player:
        await player.receive(replace(PLAYING, at=b"1", playing=True), game)
        await player.until(lambda: player.table)
        await player.tap("q")
        assert isinstance(player.app.pages[-1], RoomPage) and not session.calls
        assert game.prompt and "Your turn" in player.text
        await player.receive(replace(PLAYING, at=b"1", playing=True, organising=False))
        await player.tap("q")
        assert "Your table will be waiting" in player.text
        await player.tap("escape")
        await player.tap("t")
        assert isinstance(first := player.app.pages[-1], SessionPage)
        await player.receive(replace(PLAYING, round=3, at=b"2", playing=True), game)
        assert len(player.app.pages) == 2 and player.app.pages[-1] is not first
