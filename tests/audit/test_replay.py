"""`bulbous replay`, on the table screen and as a story."""

import re

from bulbous_p2p.audit import summary
from bulbous_p2p.audit.export import open_record
from bulbous_p2p.coach import mistakes
from bulbous_p2p.coach.mistakes import Pass
from bulbous_p2p.table.bodies import Closing, Play
from bulbous_p2p.ui.screen.replay import ReplayPage
from tests.audit.games import duel, played, run
from tests.ui.screen.driving import at, in_a_loop


def history(game, entries=None, *options):
    result = run("replay", "--plain", *options, "-", stdin=game.file(entries))
    assert result.exit_code == 0
    return result.stdout


def first_hands(game):
    return [set(event.split()[2:]) for event in open_record(game.verdict)["events"][:2]]


def held(text):
    return [set(cards.split()) for cards in re.findall(r"holds: (.*)", text)]


def test_the_story_ends_with_the_audited_score(game):
    told = history(game)
    scores = zip(game.charter.names, game.result.totals, strict=True)
    assert re.findall("Score: (.*)", told)[-1] == ", ".join(f"{it} {n}" for it, n in scores)
    assert f"== {summary.outcome(game.verdict)}" in told and "?" not in told


def test_hands_are_open_where_the_seed_was_revealed():
    game = duel()
    assert held(history(game))[:2] == first_hands(game)
    ana, rui = held(history(game, game.before(12)))[:2]
    assert "?" in ana and "?" in rui
    hands = held(history(game, [*game.unclosed, *game.of_kind(Closing, seat=0)]))
    assert not any("?" in hand for hand in hands[::2])
    assert any("?" in hand for hand in hands[1::2])


def test_the_story_stops_at_the_offence():
    told = history(duel(), duel().cheat())
    before, after = told.split("  !! Rui broke a rule.")
    assert "Trick" in before and "Trick" not in after and "== No result." in after


def test_marks_add_to_the_story_alike_every_time(monkeypatch):
    monkeypatch.setattr(mistakes, "PASSES", (Pass(None, 1, 2), Pass(3, 1, 16)))
    marked = history(duel(), None, "--marks")
    assert 0 < marked.count("The cost: ") == marked.count(" Better: ") <= 6
    assert re.sub(r"  \* .*\n", "", marked) == history(duel())
    assert marked == history(duel(), None, "--marks")


@in_a_loop
async def test_the_screen_skips_through_every_rule_set(game):
    async with at(replay := ReplayPage(game.verdict)) as viewer:
        while replay.place < len(replay.stops) - 1:
            await viewer.tap("pagedown", "down", "right", "right")
            await viewer.redrawn()
        assert summary.outcome(game.verdict) in viewer.text
        assert replay.scene().state.standing() == game.result.totals


@in_a_loop
async def test_stepping_back_shows_what_stepping_on_did():
    async with at(replay := ReplayPage(duel().verdict)) as viewer:
        assert all(card in viewer.text for hand in first_hands(duel()) for card in hand)
        shown = []
        for _step in range(8):
            shown.append(viewer.text)
            await viewer.press("right")
        assert len(set(shown)) == 8
        while shown:
            await viewer.press("left")
            assert viewer.text == shown.pop()
        await viewer.press("home", "left")
        assert replay.place == 0
        await viewer.press("end", "t")
        await viewer.sees("Majority")
        await viewer.press("escape", "q")
        assert replay not in viewer.app.pages


@in_a_loop
async def test_it_opens_at_the_offence_and_can_go_back_there():
    game = duel()
    late = game.rival(game.of_kind(Play, seat=1)[20], verb="steal")
    async with at(replay := ReplayPage(game.audit([*game.entries, late]))) as viewer:
        assert "The offence was here." in viewer.text and "Rui signed two" in viewer.text
        assert replay.scene().waiting_for == (1,)
        there = viewer.text
        await viewer.press("end")
        assert viewer.text != there
        await viewer.click("the offence")
        assert viewer.text == there


@in_a_loop
async def test_m_goes_from_mark_to_mark(monkeypatch):
    monkeypatch.setattr(mistakes, "PASSES", (Pass(None, 1, 2), Pass(3, 1, 16)))
    async with at(replay := ReplayPage(duel().verdict)) as viewer:
        await viewer.press("m")
        await viewer.sees("Better: ")
        first = replay.place
        await viewer.press("m")
        assert replay.place > first and "Better: " in viewer.text


@in_a_loop
async def test_a_game_that_has_hardly_begun_can_be_shown_and_names_stay_text():
    for game in (duel(), played(game="bakugan", names=("[/]", "[bold]x"))):
        for step in (0, 5, 8):
            async with at(ReplayPage(game.audit(game.before(step)))) as viewer:
                await viewer.tap("home", "down", "end")
                assert "No result." in (await viewer.redrawn()).text()
                assert game.charter.names[1] in viewer.text
