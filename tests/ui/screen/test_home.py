"""From the home page to a table, and the lobby."""

from bulbous_p2p import i18n
from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.net.discovery import look_up
from bulbous_p2p.session import start
from bulbous_p2p.session.commands import AddBot, RemoveSeat, SetTimer, SwapSeats
from bulbous_p2p.session.updates import Notice
from bulbous_p2p.store.home import Preferences, games_folder
from bulbous_p2p.ui.screen.home import Home
from bulbous_p2p.ui.screen.session_page import SessionPage
from tests.ui.screen.driving import Recorder, at, in_a_loop, me, practice, updates_of
from tests.ui.screen.gallery import browsing, listing, lobby


@in_a_loop
async def test_one_key_takes_a_seat_at_a_friends_table():
    friend = start.host(GAME.setup(3), me("Rui"), table_name="Kitchen", port=0)
    try:
        address = friend.updates.get(timeout=30).addresses[0]
        with browsing([look_up(address, "127.0.0.1")]):
            async with at(Home(me())) as player:
                await player.sees("Kitchen")
                await player.pilot.press("1")
                await player.sees("Ana  you")
                friend.say("Welcome!")
                await player.sees("Rui: Welcome!")
                friend.add_bot("casual")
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
            player.tap("q", "enter", "g")
            await player.sees("unfinished")
            player.tap("enter")
            await player.sees("Activate 2 creatures")
            assert player.table.scene().view.hand == hand


@in_a_loop
async def test_what_goes_wrong_is_said_in_a_box_and_home_is_still_there():
    with browsing([]):
        async with at(Home(me())) as player:
            player.tap("r")
            await player.sees("Enter OK")
            assert "unfinished" in player.text
            player.tap("enter")
            assert len(player.app.pages) == 1


@in_a_loop
async def test_a_table_keeps_its_key_when_another_appears():
    tables = [listing("Zoo")]
    with browsing(tables):
        async with at(Home(me())) as player:
            await player.sees(" 1  Zoo")
            tables.insert(0, listing("Attic", private=True))
            await player.sees(" 2  Attic")
            player.tap("2")
            assert " 1  Zoo" in player.text and "The table's code:" in player.text


@in_a_loop
async def test_the_name_the_language_and_the_settings_are_remembered():
    with browsing([]):
        async with at(Home(me())) as player:
            await player.pilot.press("n", "Z", "é", "enter", "n", "space", "enter")
            await player.pilot.press("s", "enter", "up", "enter")
            assert player.text.isascii()
            await player.pilot.press("escape", "a")
    assert i18n.language() == "pt"
    assert Preferences.load() == Preferences("Zé", "pt", bell=False, ascii=True)


@in_a_loop
async def test_the_host_arranges_the_lobby_and_a_guest_cannot():
    keys = ["v", "b", "t", "m", "x", "4", "x"]
    session = Recorder(lobby(level="casual"))
    async with at(SessionPage(session)) as player:
        await player.sees("Rui has a different key")
        player.tap(*keys)
        player.receive(lobby(hosting=False, me=1))
        player.tap(*keys)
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
                player.tap("j")
                player.app.entry.type(f"bulbous join {shown.addresses[0]} --code {shown.code}")
                player.tap("enter")
                await player.sees("The host plays Circle")
                player.tap("?")
                assert "revised rules, 2 players" in player.text and "The idea" in player.text
                player.tap("escape", "enter")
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
            player.tap("s", "down", "down", "right", "down", "right", "right", "escape", "l")
            await player.sees("Welcome!")
            assert player.canvas.look.theme == "light" and player.table.pacer.stretch < 1
    assert Preferences.load() == Preferences(theme="light", speed="fast")


@in_a_loop
async def test_the_mouse_reaches_every_table_of_a_long_list():
    with browsing([listing(f"Table {letter}") for letter in "ABCDE"]):
        async with at(Home(me())) as player:
            await player.sees("▼ +2")
            for label in ("▼ +2", "▼ +1"):
                await player.click(label)
            assert "Table E" in player.text and "Table A" not in player.text
            await player.click("▲ +2")
            assert "Table A" in player.text


@in_a_loop
async def test_a_game_that_is_called_off_leads_back_to_the_lobby_with_the_reason():
    started = updates_of(practice())[0][0]
    session_page = SessionPage(Recorder(lobby(), started, Notice("Rui left as it began."), lobby()))
    async with at(session_page) as player:
        await player.until(lambda: "Seats" in player.text and "Rui left as" in player.text)
        assert session_page.last is None
