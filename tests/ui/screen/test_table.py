"""Playing at the table screen."""

import asyncio
import re
import time
from dataclasses import replace
from random import Random

import pytest

from bulbous_p2p.engine import registry
from bulbous_p2p.games.bulbous import events, moves
from bulbous_p2p.games.bulbous.board.seats import marks, short_names
from bulbous_p2p.games.bulbous.board.tableau import tableau
from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.games.bulbous.text.lessons import LESSONS
from bulbous_p2p.session import start
from bulbous_p2p.session.commands import Answer, Say
from bulbous_p2p.session.updates import Closed, Notice, Prompt, Said, SeatInfo
from bulbous_p2p.store.home import Preferences
from bulbous_p2p.ui.screen.session_page import SessionPage
from bulbous_p2p.ui.tutorial import Tutorial
from tests.ui.screen.driving import Recorder, at, in_a_loop, me, practice, updates_of
from tests.ui.screen.gallery import WORDS, among_people, at_lesson, lobby

ON_YELLOW = at_lesson(5)  # holding R3 R5 Y3 Y5 Y6 Y7 Yx2 JC
IN_A_TIE = at_lesson(11)  # holding R9 B4 G3


def seated(update, **options):
    return at(SessionPage(Recorder(update)), **options)


def played(player):
    return [call.move for call in player.app.pages[0].session.calls if isinstance(call, Answer)]


@in_a_loop
async def test_a_whole_game_over_the_real_protocol_and_then_a_rematch():
    async with at(SessionPage(start.play(GAME.setup(4), me()))) as player:
        result = await player.play_out(player.press)
        await player.sees("Audit: valid")
        first = player.table.pacer.shown
        assert first.transcript.is_file() and str(max(result.totals)) in player.text
        await player.press("r")
        await player.until(lambda: player.app.pages[0].last.state.round < first.state.round)
        assert await player.next_turn()
        assert player.table.pacer.shown.names == first.names and "Activate" in player.text


@pytest.mark.parametrize(
    "setup", [{"players": 2, "rules": "revised"}, {"players": 3}, {"players": 4, "teams": "yes"}]
)
@in_a_loop
async def test_every_rule_set_can_be_played_to_the_end(setup):
    session = practice(**setup)
    async with at(SessionPage(session)) as player:
        assert await player.play_out() == session.game.state.need
        assert "Game over" in player.text


@pytest.mark.parametrize("setup", [{"players": 2}, {"players": 4, "rules": "revised"}])
def test_the_table_that_is_drawn_is_the_engines_whenever_a_player_decides(setup):
    asked = [update.state for update in updates_of(practice(**setup))[0] if update.prompt]
    for state in asked:
        table = tableau(state.log)
        assert (table.bulbs, set(table.centre)) == (state.bulbs, set(state.centre))
        assert state.phase == "activate" or table.governor == state.governor
    assert len(asked) > 20


@in_a_loop
async def test_the_mouse_alone_makes_a_bet_whose_worth_is_shown_first():
    async with seated(ON_YELLOW) as player:
        for card in ("Y3", "Y7", "Yx2"):
            await player.sees(card)
            await player.click(f"╔{card}")
        await player.click("Bet: worth 20")
        assert played(player) == [moves.bet("Y3", "Y7", "Yx2")]


@pytest.mark.parametrize(
    ("keys", "move"),
    [
        (["right", "space", "left", "space", "s"], moves.swap("R3", "JC")),
        (["3", "4", "3", "enter"], moves.bet("Y5")),
        (["3", "escape", "5", "B"], moves.bet("Y6")),
        (["з"], moves.PASS),
        (["p", "p", "enter"], moves.PASS),
    ],
)
@in_a_loop
async def test_keys_make_one_move(keys, move):
    async with seated(ON_YELLOW) as player:
        await player.sees("Your turn")
        await player.press(*keys)
        assert played(player) == [move]


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ("1b", "R3 does not play on Yellow Bailiff"),
        ("b", "at least one card"),
        ("123s", "one card or two"),
    ],
)
@in_a_loop
async def test_an_illegal_move_is_explained_and_not_sent(keys, reason):
    async with seated(ON_YELLOW) as player:
        await player.sees("Your turn")
        await player.tap(*keys)
        assert reason in player.text and played(player) == []


@in_a_loop
async def test_a_selection_survives_updates_other_pages_and_resizing():
    async with seated(among_people(ON_YELLOW)) as player:
        await player.sees("Your turn")
        await player.tap("3", "5", "?", "escape", "t", "escape")
        lost = replace(ON_YELLOW.seats[1], runner=None, presence="no signal")
        await player.receive(
            replace(ON_YELLOW, seats=(ON_YELLOW.seats[0], lost)), Said("Rui", "hi")
        )
        assert "no signal" in player.text
        await player.pilot.resize_terminal(40, 10)
        await player.sees("make the window")
        for size in ((80, 24), (81, 50), (112, 29), (113, 24), (117, 28), (250, 70)):
            await player.pilot.resize_terminal(*size)
            await player.until(
                lambda size=size: (player.canvas.width, player.canvas.height) == size
            )
            assert "Bet: worth 9" in player.text and "Yx2" in player.text and not player.canvas.cut


@in_a_loop
async def test_chat_takes_every_key_as_text_and_shows_markup_as_it_is():
    async with seated(among_people(ON_YELLOW)) as player:
        await player.sees("Your turn")
        await player.press("c", "p", "q", "?", "x", "backspace")
        await player.paste("\n[/]")
        await player.press("enter")
        assert player.app.pages[0].session.calls == [Say("pq? [/]")]
        await player.receive(Said("[b]Rui", "[/] [link=x]hello"))
        assert "[b]Rui: [/] [link=x]hello" in player.text


@in_a_loop
async def test_the_countdown_starts_once_the_prompt_is_seen_and_then_declines():
    timed = replace(IN_A_TIE, prompt=Prompt(99, seconds=1))
    async with seated(replace(IN_A_TIE, prompt=None)) as player:
        await player.sees("TIE")
        await player.tap("?")
        await player.receive(timed)
        await asyncio.sleep(1.2)
        assert played(player) == [] and "Your turn" in player.text
        await player.tap("escape")
        assert " 1 s " in player.text
        await player.sees("Time ran out")
        assert played(player) == [moves.tiebreak()]


@in_a_loop
async def test_a_reveal_stays_until_its_time_is_up_or_a_key_skips_it():
    tutorial = Tutorial("Ana", Random(1))
    async with at(SessionPage(tutorial)) as player:
        for step in LESSONS[:3]:
            await player.next_turn()
            await player.tap(*player.keys_for(step.move))
        await player.until(lambda: isinstance(player.table.pacer.log[-1], events.BetsRevealed))
        await player.sees("Ana has the best bet!")
        assert "= 7  WINS" in player.text and "= 4" in player.text and " Yx2 " in player.text
        await player.sees("Ana wins a bulb")
        await player.tap("2")
        assert "Pick the creature" in player.text and tutorial.game.state.phase == "target"


@in_a_loop
async def test_a_hint_is_given_only_against_ones_own_bots():
    async with seated(ON_YELLOW) as player:
        await player.sees("Your turn")
        await player.tap("h")
        await player.sees("Hint: ")
        assert played(player) == []
        await player.receive(among_people(ON_YELLOW))
        await player.tap("h")
        assert "only for games against your own bots" in player.text


@in_a_loop
async def test_a_spectator_sees_no_hand_and_cannot_act():
    async with seated(among_people(ON_YELLOW, view=None, prompt=None)) as player:
        await player.sees("You are watching")
        await player.tap("1", "b", "p", "c", "enter")
        assert player.app.pages[0].session.calls == [] and "Y6" not in player.text


@pytest.mark.parametrize("keys", [["q", "enter"], ["ctrl+c"], ["ctrl+q"], ["c", "ctrl+c"]])
@in_a_loop
async def test_there_are_several_ways_to_quit(keys):
    session_page = SessionPage(Recorder(among_people(ON_YELLOW)))
    async with at(session_page) as player:
        await player.sees("Your turn")
        await player.press(*keys)
        assert player.app.return_code == 0
    assert session_page.session.calls == [("leave",)]


@in_a_loop
async def test_a_problem_stays_until_it_is_read():
    async with at(SessionPage(Recorder(Closed("The host closed the table.")))) as player:
        await player.sees("The host closed the table.")
        await player.tap("enter")
        assert player.app.pages == []


@pytest.mark.parametrize("wanted", [True, False])
@in_a_loop
async def test_the_bell_and_the_title_call_a_player_who_wants_them(monkeypatch, wanted):
    monkeypatch.setattr("bulbous_p2p.ui.screen.terminal.AWAY", -1)
    preferences, written = Preferences(bell=wanted, title=wanted), []
    async with seated(replace(ON_YELLOW, prompt=None), preferences=preferences) as player:
        await player.sees("Yellow Bailiff")
        monkeypatch.setattr(player.app, "bell", lambda: written.append("bell"))
        monkeypatch.setattr(player.app._driver, "write", written.append)
        await player.receive(ON_YELLOW)
        await player.receive(ON_YELLOW)
        assert written == ["bell", "\x1b]2;Your turn - Bulbous\x07"] * wanted


def test_a_crash_report_shows_no_hand(capfd):
    async def crash():
        async with seated(ON_YELLOW) as player:
            await player.sees("Your turn")

            def fail(key, hand=ON_YELLOW.view.hand):
                raise RuntimeError("a fault")

            player.table.press = fail
            await player.press("p")

    with pytest.raises(RuntimeError):
        asyncio.run(crash())
    report = capfd.readouterr().err
    assert "RuntimeError: a fault" in report and "Yx2" not in report


@in_a_loop
async def test_bets_turn_over_in_turn_and_nothing_names_the_winner_early():
    before, after = at_lesson(3), at_lesson(4)
    async with seated(before) as player:
        await player.sees("Your turn")
        pacer, later = player.table.pacer, time.monotonic() + 3600
        await player.receive(after, draw=False)
        pacer.skip(later)
        first = (await player.redrawn()).text()
        pacer.advance(later + 0.5)
        second = (await player.redrawn()).text()
        pacer.advance(later + 1)
        third = (await player.redrawn()).text()
    assert ["R7" in first, "R4" in first, "R4" in second] == [True, False, True]
    assert ["WINS" in text or "shows" in text for text in (first, second)] == [False, False]
    assert "WINS" in third and "Guide shows R4" in third


@in_a_loop
async def test_cards_picked_ahead_for_a_bet_are_not_offered_to_a_tie_break():
    async with seated(replace(IN_A_TIE, prompt=None)) as player:
        await player.sees("TIE")
        await player.tap("1", "2")
        await player.receive(IN_A_TIE)
        await player.tap("enter", "1", "enter")
        assert played(player) == [moves.tiebreak("R9")]


@in_a_loop
async def test_no_move_is_made_in_a_window_too_small_to_show_it():
    async with seated(ON_YELLOW, size=(60, 12)) as player:
        await player.sees("Your turn")
        await player.tap("p")
        assert played(player) == [] and "60 × 12" in player.text


@in_a_loop
async def test_everyone_is_told_who_runs_a_bot_and_the_table_words():
    update = next(it for it in updates_of(practice())[0] if it.prompt)
    seats = (SeatInfo("Ana"), SeatInfo("Rui"), SeatInfo("Olha"), SeatInfo("Fern", runner=1))
    async with seated(replace(update, seats=seats, words=WORDS)) as player:
        await player.sees("Table words: amber otter violin pebble")
        assert "Fern is a bot on Rui's computer" in player.text


@in_a_loop
async def test_a_rematch_starts_with_a_clean_log():
    updates, _moves = updates_of(practice())
    async with seated(among_people(updates[0])) as player:
        await player.until(lambda: player.table)
        await player.receive(Said("Rui", "old news"), updates[-1], updates[0])
        await player.tap("l")
        assert "old news" not in player.text


@in_a_loop
async def test_partners_see_their_sum_during_the_game_and_at_its_end():
    updates, _moves = updates_of(practice(teams="yes"))
    totals = updates[-1].state.need.totals
    sums = sorted((totals[0] + totals[2], totals[1] + totals[3]), reverse=True)
    async with seated(updates[-1]) as player:
        await player.sees("share the win")
        rows = [row.split() for row in player.text.splitlines() if "Team " in row]
        assert [int(row[-1]) for row in rows] == sums and rows[0][0] == "►"
        await player.tap("enter")
        assert sorted(map(int, re.findall(r"[●▲] (\d+) ", player.text)), reverse=True) == sums


@pytest.mark.parametrize(
    ("names", "shown", "marked"),
    [
        (["Ana", "Steady Fern", "Steady Moss"], ["Ana", "Fern", "Moss"], "AFM"),
        (["Fern", "Steady Fern", "Steady Moss"], ["Fern", "Steady Fern", "Steady Moss"], "FST"),
        (["Root", "Root 2", "[/]", "漢字"], ["Root", "Root 2", "[/]", "漢字"], "RO34"),
    ],
)
def test_players_can_be_told_apart_on_the_board(names, shown, marked):
    assert short_names(names) == shown and "".join(marks(shown)) == marked


@pytest.mark.parametrize("setup", [{"players": 2, "rules": "revised"}, {"players": 4}])
@in_a_loop
async def test_any_keys_and_clicks_at_any_time_break_nothing(setup):
    rng, session = Random(7), practice(**setup)
    keys = [*"1234567890bspntl?", "enter", "enter", "space", "escape", "left", "right", "up", "tab"]
    async with at(SessionPage(session)) as player:
        while await player.next_turn() and session.game.state.round < 4:
            prompt = player.table.prompt
            for _ in range(10):
                clicked = player.canvas.key_at(rng.randrange(80), rng.randrange(23))
                await player.tap(clicked or rng.choice(keys))
                assert not player.canvas.cut, player.text
            while len(player.app.pages) > 1 or player.table.tracking:
                await player.tap("escape")
            if player.table.prompt == prompt:
                player.table.play(rng.choice(player.table.scene().view.moves()))


@in_a_loop
async def test_enter_alone_declares_a_rounds_order():
    updates, _moves = updates_of(practice(rules="revised"))
    asked = next(it for it in updates if it.prompt and it.state.phase == "target")
    async with seated(asked) as player:
        await player.sees("Pick each in turn")
        await player.tap("3", "enter", "enter", "enter")
        assert "Declare this order" in player.text and played(player) == []
        await player.tap("enter")
        first, second, third, fourth = (creature.name for creature in asked.state.centre)
        assert played(player) == [moves.target(third, first, second, fourth)]


@in_a_loop
async def test_the_arrows_edit_a_line_and_a_draft_waits_while_a_move_is_made():
    async with seated(among_people(ON_YELLOW)) as player:
        await player.sees("Your turn")
        await player.press("c", *"helo", "left", "l", "end", "!")
        await player.click("╔Y3")
        await player.press("c", "escape", "b", "c", "!", "enter", "c")
        assert player.app.pages[0].session.calls[1:] == [Say("hello!!")]
        assert played(player) == [moves.bet("Y3")] and "hello" not in player.text


@in_a_loop
async def test_no_key_answers_a_question_that_was_not_yet_seen():
    async with seated(replace(ON_YELLOW, prompt=None), reaction=60) as player:
        await player.sees("Yellow Bailiff")
        await player.receive(ON_YELLOW)
        await player.press("p")
        assert played(player) == []
        player.table._asked_at -= 60
        await player.press("p")
        assert played(player) == [moves.PASS]
        await player.receive(Closed("The disk is full."))
        await player.press("enter")
        assert "The disk is full." in player.text


@in_a_loop
async def test_a_digit_only_selects_a_creature():
    asked = next(it for it in updates_of(practice())[0] if it.prompt and it.state.phase == "target")
    async with seated(asked) as player:
        await player.sees("Pick the creature")
        move = asked.view.moves()[-1]
        digit, enter = player.keys_for(move)
        await player.press(digit, digit)
        assert played(player) == []
        await player.press(enter)
        assert played(player) == [move]


@in_a_loop
async def test_the_end_page_returns_when_the_host_of_a_rematch_leaves():
    end = among_people(updates_of(practice())[0][-1])
    async with seated(end) as player:
        await player.sees("Game over")
        await player.receive(lobby())
        assert "Seats" in player.text
        await player.receive(Notice("The host has left."), end)
        assert "Game over" in player.text and "The host has left." in player.text


@in_a_loop
async def test_a_game_with_no_board_is_played_from_a_list_or_by_typing(monkeypatch):
    part = registry.part
    monkeypatch.setattr(
        registry, "part", lambda game, kind: None if kind == "board" else part(game, kind)
    )
    async with seated(ON_YELLOW) as player:
        await player.sees("Your moves")
        assert "Yx2" in player.text and not player.canvas.cut
        await player.press("m", *"dance", "enter")
        assert "Enter OK" in player.text and played(player) == []
        await player.press("enter", "2", "enter")
        await player.receive(replace(ON_YELLOW, prompt=Prompt(99)))
        await player.press("m", *"bet Y3", "enter")
        assert played(player) == [ON_YELLOW.view.moves()[1], moves.bet("Y3")]
