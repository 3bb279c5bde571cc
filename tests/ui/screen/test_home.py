"""From the home page to a table, and the lobby."""

from dataclasses import replace

import pytest
from textual.events import MouseScrollDown, MouseScrollUp

from bulbous_p2p import i18n
from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.net.discovery import look_up
from bulbous_p2p.session import start
from bulbous_p2p.session.commands import AddBot, RemoveSeat, Say, SetTimer, SwapSeats
from bulbous_p2p.session.updates import AtTable, Notice, Said
from bulbous_p2p.store.home import Preferences, games_folder
from bulbous_p2p.ui.screen.home import Home
from bulbous_p2p.ui.screen.session_page import SessionPage
from tests.ui.screen.driving import Recorder, at, in_a_loop, me, practice, updates_of
from tests.ui.screen.gallery import browsing, listing, lobby


@in_a_loop
async def test_a_digit_and_enter_take_a_seat_at_a_friends_table():
    friend = start.host(GAME.setup(3), me("Rui"), table_name="Kitchen", port=0)
    try:
        address = friend.updates.get(timeout=30).addresses[0]
        with browsing([look_up(address, "127.0.0.1")]):
            async with at(Home(me())) as player:
                await player.sees("Kitchen")
                await player.press("1")
                assert "► 1  Kitchen" in player.text and len(player.app.pages) == 1
                await player.press("enter")
                await player.sees("Ana  you")
                friend.send(Say("Welcome!"))
                await player.sees("Rui: Welcome!")
                friend.send(AddBot("casual"))
                await player.sees("Table words: ")
    finally:
        friend.leave()


@in_a_loop
async def test_a_game_set_up_in_the_form_can_be_left_and_resumed():
    with browsing([]):
        async with at(Home(me())) as player:
            await player.click("Play against bots")
            await player.click("◄ 4")  # the left arrow, twice: 3 players, then 2
            await player.click("◄ 3")
            await player.click("classic")
            await player.click("Start the game")
            await player.sees("revised rules, 2 players")
            await player.next_turn()
            hand = player.table.scene().view.hand
            await player.tap("q", "enter", "g")
            await player.sees("unfinished")
            await player.tap("enter")
            await player.sees("Activate 2 creatures")
            assert player.table.scene().view.hand == hand


@in_a_loop
async def test_what_goes_wrong_is_said_in_a_box_and_home_is_still_there():
    with browsing([]):
        async with at(Home(me())) as player:
            await player.tap("r")
            await player.sees("Enter OK")
            assert "unfinished" in player.text
            await player.tap("enter")
            assert len(player.app.pages) == 1


@in_a_loop
async def test_a_table_keeps_its_key_when_another_appears():
    tables = [listing("Zoo")]
    with browsing(tables):
        async with at(Home(me())) as player:
            await player.sees(" 1  Zoo")
            tables.insert(0, listing("Attic", private=True))
            await player.sees(" 2  Attic")
            assert " 1  Zoo" in player.text
            await player.tap("2", "enter")
            assert "The table's code:" in player.text


@in_a_loop
async def test_the_name_the_language_and_the_settings_are_remembered():
    with browsing([]):
        async with at(Home(me())) as player:
            await player.press("n", "Z", "é", "enter", "n", "space", "enter")
            await player.press("s", "enter", "up", "enter")
            assert player.text.isascii()
            await player.press("escape", "a")
    assert i18n.language() == "pt"
    assert Preferences.load() == Preferences("Zé", "pt", bell=False, ascii=True)


@in_a_loop
async def test_the_host_arranges_the_lobby_and_a_guest_cannot():
    keys = ["v", "b", "t", "m", "3", "x", "4", "x"]
    session = Recorder(lobby(level="casual"))
    async with at(SessionPage(session)) as player:
        await player.sees("Rui has a different key")
        await player.tap(*keys)
        await player.receive(lobby(hosting=False, me=1))
        await player.tap(*keys)
        assert session.calls == [
            AddBot("steady"),
            SetTimer(40),
            SwapSeats(1, 2),
            RemoveSeat(3),
        ]


@in_a_loop
async def test_a_table_found_by_address_shows_its_rules_before_a_seat_is_taken():
    setup = GAME.setup(2, rules="revised", symbol="circle")
    friend = start.host(setup, me("Rui"), port=0, private=True)
    try:
        shown = friend.updates.get(timeout=30)
        with browsing([]):
            async with at(Home(me())) as player:
                await player.tap("j")
                await player.paste(f"bulbous join {shown.addresses[0]} --code {shown.code}")
                await player.tap("enter")
                await player.sees("The host plays Circle")
                await player.tap("?")
                assert "revised rules, 2 players" in player.text and "The idea" in player.text
                await player.tap("escape", "enter")
                await player.sees("Table words: ")
    finally:
        friend.leave()


@in_a_loop
async def test_a_newcomer_is_pointed_to_the_lesson_and_a_regular_to_the_bots():
    for wanted in ("► L", "► P"):
        with browsing([]):
            async with at(Home(me())) as player:
                await player.sees(wanted)
        games_folder().mkdir(parents=True, exist_ok=True)


@in_a_loop
async def test_the_colours_and_the_speed_change_at_once_and_are_remembered():
    with browsing([]):
        async with at(Home(me())) as player:
            await player.tap("s", "down", "down", "right", "down", "right", "right", "escape", "l")
            await player.sees("Welcome!")
            assert player.canvas.look.theme == "light" and player.table.pacer.stretch < 1
    assert Preferences.load() == Preferences(theme="light", speed="fast")


@in_a_loop
async def test_the_mouse_reaches_every_table_of_a_long_list():
    with browsing([listing(f"Table {letter}") for letter in "ABCDEFGH"]):
        async with at(Home(me())) as player:
            await player.sees("Table A")
            for wheel, seen, hidden in ((MouseScrollDown, "H", "A"), (MouseScrollUp, "A", "H")):
                for _turn in range(7):
                    await player.pilot._post_mouse_events([wheel], offset=(50, 14))
                await player.sees(f"Table {seen}")
                assert f"Table {hidden}" not in player.text


@in_a_loop
async def test_a_game_that_is_called_off_leads_back_to_the_lobby_with_the_reason():
    started = updates_of(practice())[0][0]
    session_page = SessionPage(Recorder(lobby(), started, Notice("Rui left as it began."), lobby()))
    async with at(session_page) as player:
        await player.until(lambda: "Seats" in player.text and "Rui left as" in player.text)
        assert session_page.last is None


@in_a_loop
async def test_the_selection_follows_its_table_and_never_passes_to_another():
    tables = [listing(name, private=True) for name in ("First", "Second", "Third")]
    with browsing(tables):
        async with at(Home(me())) as player:
            await player.sees("Third")
            await player.tap("2")
            del tables[0]
            assert "► 1  Second" in (await player.redrawn()).text()
            del tables[0]
            await player.redrawn()
            await player.tap("enter")
            assert len(player.app.pages) == 1 and "►" not in player.text


@in_a_loop
async def test_the_selection_follows_a_player_to_another_seat():
    host, rui, empty, tom = lobby().seats
    async with at(SessionPage(Recorder(lobby()))) as player:
        await player.sees("► 2  Rui")
        await player.receive(lobby(seats=(host, tom, empty, rui)))
        assert "► 4  Rui" in player.text


@in_a_loop
async def test_a_table_where_we_have_a_seat_is_rejoined_and_not_watched():
    friend = start.host(GAME.setup(2), replace(me("Rui"), any_name=True), port=0)
    try:
        address = friend.updates.get(timeout=30).addresses[0]
        guest = start.join(look_up(address, "127.0.0.1"), me())
        while not (isinstance(left := guest.updates.get(timeout=30), AtTable) and left.words):
            pass
        guest.leave()
        with browsing([look_up(address, "127.0.0.1")]):
            async with at(Home(me())) as player:
                await player.sees("rejoin")
                await player.tap("1", "enter")
                await player.sees("Activate 2 creatures")
                view = player.table.pacer.latest.view
                assert view.seat == 1 and player.table.pacer.latest.words == left.words
    finally:
        friend.leave()


@pytest.mark.parametrize("name", ["प्रियंका", "สมศักดิ์", "Zé"])
@in_a_loop
async def test_a_name_in_any_script_shows_as_typed(name):
    async with at(SessionPage(Recorder(lobby((name, "B", "C", "D")), Said("B", name)))) as player:
        await player.sees(f"» B: {name}")
        assert f"1  {name}  you" in player.text
        asked = next(it for it in updates_of(practice(names=(name, "B", "C", "D")))[0] if it.prompt)
        await player.receive(asked)
        assert name in player.text.split("» B")[0]


@in_a_loop
async def test_the_address_can_be_selected_and_is_then_copied():
    async with at(SessionPage(Recorder(lobby()))) as player:
        await player.sees(line := "bulbous join 192.0.2.7:7447 --code k7m2-p9xq-4t")
        y, row = next(it for it in enumerate(player.text.splitlines()) if line in it[1])
        await player.pilot.mouse_down(offset=(row.index(line), y))
        await player.pilot.hover(offset=(len(row), y))
        await player.pilot.mouse_up(offset=(len(row), y))
        await player.until(lambda: player.app.clipboard == line, seconds=5)
