"""The guided first game, in the full-screen client."""

from random import Random

from bulbous_p2p.games.bulbous import events
from bulbous_p2p.games.bulbous.scoring import Score
from bulbous_p2p.games.bulbous.text.lessons import LESSONS
from bulbous_p2p.ui.screen.lesson import lesson_page
from tests.ui.screen.driving import at, in_a_loop

SCRIPTED = [lesson for lesson in LESSONS if lesson.move]


@in_a_loop
async def test_pressing_what_the_guide_says_leads_through_every_lesson_to_the_end():
    async with at(lesson_page("Ana", Random(1))) as player:
        for lesson in SCRIPTED:
            await player.next_turn()
            assert lesson.what in player.text
            await player.press(*player.text.split("or press: ")[1].lower().split())
        await player.next_turn()
        state = player.table.scene().state
        assert state.scores()[0] == Score(bulbs=5, majority=4, collection=5)
        assert "Your 14 points" in player.text and "14 pt" in player.text
        ends = [event for event in state.log if isinstance(event, events.RoundEnded)]
        assert [end.completed for end in ends] == [(), ("red-2", "blue-2")]
        await player.play_out()
        assert "Well played" in player.text


@in_a_loop
async def test_a_move_off_the_script_is_gently_refused():
    async with at(lesson_page("Ana", Random(1))) as player:
        await player.next_turn()
        await player.tap("1", "5", "enter")
        assert "That is allowed, but" in player.text and " 1/15 " in player.text
        await player.press(*player.text.split("or press: ")[1].lower().split())
        await player.next_turn()
        assert " 2/15 " in player.text
