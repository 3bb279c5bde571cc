"""A newcomer's name, a mistyped code, the explained score, and a large window."""

import re
import unicodedata
from dataclasses import replace

import pytest

from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.net.discovery import look_up
from bulbous_p2p.session import start
from bulbous_p2p.session.options import checked_name
from bulbous_p2p.store.home import Preferences
from bulbous_p2p.ui.screen.home import Home
from bulbous_p2p.ui.screen.session_page import SessionPage
from bulbous_p2p.wording.game_text import text_of
from tests.ui.screen.driving import NAMES, Recorder, at, in_a_loop, me, practice, updates_of
from tests.ui.screen.gallery import RULE_SETS, among_people, browsing

LONG_NAME = "Nguyễn Thị Phương Thảo"


@pytest.mark.parametrize(
    ("typed", "name"), [("", "Root"), (unicodedata.normalize("NFD", LONG_NAME), LONG_NAME)]
)
@in_a_loop
async def test_the_first_launch_asks_for_a_name_once(typed, name):
    newcomer = replace(me("Root"), any_name=True)
    with browsing([]):
        async with at(Home(newcomer)) as player:
            assert "What is your name?" in player.text
            await player.paste(typed)
            await player.press("enter")
            assert player.app.pages[-1].me.name == Preferences.load().name == name
        async with at(Home(newcomer), preferences=Preferences.load()) as player:
            assert "What is your name?" not in player.text
    assert checked_name(typed or name) == name


@in_a_loop
async def test_a_wrong_code_is_asked_for_again():
    friend = start.host(GAME.setup(3), me("Rui"), table_name="Kitchen", port=0, private=True)
    try:
        lobby = friend.updates.get(timeout=30)
        with browsing([look_up(lobby.addresses[0], "127.0.0.1")]):
            async with at(Home(me())) as player:
                await player.sees("Kitchen")
                await player.press("1", "enter", "7", "enter")
                await player.sees("12 letters and digits")
                await player.press(*"gk2m9xd4qpa", "enter")
                await player.sees("not this table's code")
                assert "7GK2-M9XD-4QPA" in player.text
                await player.press("ctrl+u", *lobby.code.replace("-", ""), "enter")
                await player.sees("Ana  you")
    finally:
        friend.leave()


@pytest.mark.parametrize("options", [{}, *RULE_SETS.values()])
def test_the_explanation_adds_up_to_the_score(options):
    state = updates_of(practice(**options))[0][-1].state
    game_text, names = text_of(state.setup), NAMES[: state.players]
    lines = game_text.score_explained(state, names)
    for name, score in zip(names, GAME.scores(state), strict=True):
        own = " ".join(line for line in lines if line.startswith(name))
        assert sum(map(int, re.findall(r"\+(\d+)", own))) == score["total"] - score["bulbs"]
    assert re.match(r"Best moment: in round \d+, \w+ wins", game_text.best_moment(state, names))


@in_a_loop
async def test_the_end_explains_the_score_and_a_large_table_asks_beside_the_creatures():
    updates = updates_of(practice())[0]
    async with at(SessionPage(Recorder())) as player:
        await player.receive(among_people(updates[-1]))
        assert re.search(r"Majority +Juvenile +Adult +Bailiff +Leader", player.text)
        assert "Best moment" in player.text and "Checked and fair" not in player.text
        await player.tap("e")
        assert "Rui, Majority 14: " in player.text
    async with at(SessionPage(Recorder()), (180, 50)) as player:
        await player.receive(next(it for it in updates if it.prompt and it.state.phase == "target"))
        await player.next_turn()
        rows = player.text.splitlines()
        slots, question = (
            next(y for y, row in enumerate(rows) if it in row)
            for it in ("( )", "Pick the creature")
        )
        assert question - slots <= 5
