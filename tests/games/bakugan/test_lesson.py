"""The guided first game of Bakugan, in both clients."""

from random import Random

import pytest

from bulbous_p2p import i18n
from bulbous_p2p.games.bakugan import events
from bulbous_p2p.games.bakugan.text.lessons import LESSONS
from bulbous_p2p.ui.plain_lesson import PlainLesson
from bulbous_p2p.ui.screen.home import Home
from bulbous_p2p.ui.screen.lesson import lesson_page
from bulbous_p2p.ui.tutorial import Tutorial
from tests.ui.screen.driving import at, in_a_loop, me
from tests.ui.screen.fitting import faults, noting_collisions
from tests.ui.screen.gallery import browsing, speaking
from tests.ui.test_plain_lesson import type_in

TYPED = "pyra, ashgard, scorvan 1, cindrap, ardora, pass, vulkarn 2, exacta, ignavar 2, hearthen"
CALLS = "Field, open!", "Gate card, set!", "Bakugan, brawl!", "Gate card, open!"


def test_what_the_guide_says_is_what_happens(monkeypatch, capsys):
    type_in(monkeypatch, "nox", *TYPED.split(", "))
    tutorial = Tutorial("Ana", Random(1), "bakugan")
    PlainLesson(tutorial).run()
    out = capsys.readouterr().out
    stray, *asked = out.split("\n> ")[1:]
    assert "That is allowed, but for now: Choose Pyra" in stray
    for shown, lesson in zip(asked, LESSONS[1:], strict=True):
        assert shown.rstrip().endswith(f"\n{lesson.why}\n{lesson.what}")
    assert "Guide has 720 G, and Ana has 660 G." in asked[2]
    assert "Guide has 790 G, and Ana has 880 G." in asked[4]
    assert "It misses." in asked[6] and "Ana takes back" in asked[9]
    taken = [it for it in tutorial.game.state.log if isinstance(it, events.GateTaken)]
    assert [(it.seat, it.fought) for it in taken] == [(0, True), (0, False)]
    assert all(call in out for call in (*CALLS, "Ability, activate! Ardora!"))


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@in_a_loop
async def test_the_keys_lead_through_every_lesson_and_each_fits_80_by_24(language):
    with speaking(language), noting_collisions():
        async with at(lesson_page("Ana", Random(1), "bakugan")) as player:
            for lesson in LESSONS:
                await player.next_turn()
                assert i18n._(lesson.what) in player.text
                assert faults("lesson", player.canvas) == []
                view = player.table.scene().view
                await player.tap(*player.keys_for(lesson.move or view.moves()[0]))


@in_a_loop
async def test_the_home_page_leads_to_the_lesson_and_to_a_game():
    with browsing([]):
        async with at(Home(me())) as player:
            await player.press("b", "p")
            assert "◄ Bakugan ►" in player.text
            await player.press("escape", "l")
            await player.sees("Welcome, brawler!")
