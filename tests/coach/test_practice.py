"""Trying again, puzzles and the ladder, in both clients."""

import json
import subprocess
import sys
from dataclasses import replace
from random import Random
from threading import Event

import pytest

from bulbous_p2p.coach import climbing, hints, puzzles
from bulbous_p2p.engine.contract import UNKNOWN, Over
from bulbous_p2p.engine.open_game import NEVER_OPENED, Dealt, Decided
from bulbous_p2p.errors import Problem
from bulbous_p2p.games.bulbous.bots import BOTS
from bulbous_p2p.games.bulbous.coach import ADVISER
from bulbous_p2p.session.retry import Puzzles, Retry
from bulbous_p2p.store import home
from bulbous_p2p.store.progress import Climb, PuzzleBook
from bulbous_p2p.ui.screen.home import Home
from bulbous_p2p.ui.screen.puzzles import puzzles_page
from bulbous_p2p.ui.screen.review import ReviewPage
from tests.coach.conftest import game_of, record_of
from tests.coach.test_review import run, saved
from tests.ui.screen.driving import at, in_a_loop, me, updates_of
from tests.ui.screen.gallery import browsing
from tests.ui.screen.gallery_coach import reviewed


def typing(lines, *words):
    command = [sys.executable, "-m", "bulbous_p2p", *map(str, words)]
    return subprocess.run(
        command, input=lines, capture_output=True, encoding="utf-8", check=True
    ).stdout


@pytest.mark.parametrize("name", ["bulbous", "bakugan"])
def test_trying_again_starts_with_the_same_position_and_reaches_an_end(name):
    game = game_of(name)
    decision = [it for it in game.decisions if it.view.seat == 1 and it.can_be_judged][-3]
    updates, _moves = updates_of(Retry(game, decision.count, 1, Random(0), "casual"))
    first = updates[0].view
    assert (first.seat, first.hand, first.seals) == (1, decision.view.hand, decision.view.seals)
    assert first.state.summary() == decision.view.state.summary()
    assert isinstance(updates[-1].state.need, Over) and not home.folder().exists()


def test_cards_that_nobody_saw_are_dealt_from_those_that_are_missing():
    game = game_of()
    count = game.decisions[90].count
    history = list(game.history[:count])
    for card in (card for hand in game.after(count).hands for card in hand):
        at_ = max(n for n, it in enumerate(history) if card in getattr(it, "cards", ()))
        history[at_] = Dealt(tuple(UNKNOWN if it == card else it for it in history[at_].cards))
    real, table = game.after(count), replace(game, history=history).playable_from(count, Random(0))
    assert list(map(len, table.hands)) == list(map(len, real.hands)) and table.hands != real.hands
    assert sorted(sum(table.hands, table.pile)) == sorted(sum(real.hands, real.pile))


def test_a_kit_that_was_never_opened_is_guessed():
    game = game_of("bakugan")
    kits = game.decisions[0].count
    made = game.history[kits].moves
    sealed = replace(made[1], secrets=(NEVER_OPENED,) * len(made[1].secrets))
    game = replace(game, history=[*game.history[:kits], Decided({**made, 1: sealed})])
    table = game.playable_from(kits + 1, Random(0))
    assert table.seals[0] == dict(enumerate(made[0].secrets))
    assert (
        len(table.seals[1]) == len(sealed.secrets) and NEVER_OPENED not in table.seals[1].values()
    )


def test_retry_by_line_begins_at_the_event(tmp_path):
    record = record_of(game_of())
    event = next(n for n, it in enumerate(record["events"]) if n > 40 and it.startswith("2 bet"))
    path = saved(tmp_path, record)
    told = typing(record["events"][event][2:] + "\n", "retry", path, "--event", event)
    assert "Seat 2 bets" in told.partition("> bet")[2]
    assert "The last move of this game" in run("retry", path, "--event", 9999).stderr


def test_every_shipped_puzzle_is_a_legal_position_with_a_legal_answer():
    found = puzzles.puzzles_for("bulbous", Random(0))
    assert len({it.id for it in found}) == len(ADVISER.puzzles()) > 0
    for puzzle in found:
        puzzle.view().check(puzzle.answer)
    with pytest.raises(Problem, match="no puzzles"):
        puzzles.puzzles_for("bakugan", Random(0))


def test_an_own_mistake_is_set_first_if_one_move_is_clearly_best(monkeypatch):
    review = reviewed()
    monkeypatch.setattr(puzzles, "MARGIN", 0)
    bet, swap, _target = review.seats[0].mistakes
    for _twice in range(2):
        puzzles.keep(review.game, [bet, swap])
    assert len(PuzzleBook.load().own) == 2

    def best(view):
        return bet.better.move if view.state.log == bet.decision.view.state.log else None

    monkeypatch.setattr(puzzles, "clearly_best", best)
    first, second, *_rest = puzzles.puzzles_for("bulbous", Random(0))
    assert (first.own, first.answer, second.own) == (True, bet.better.move, False)
    puzzles.finish(first)
    puzzles.finish(second)
    later = puzzles.puzzles_for("bulbous", Random(0))
    assert not PuzzleBook.load().own and later[-1] == second


@pytest.mark.parametrize(
    "stored", ["x", [None, {}, {"record": {"game": "chess"}, "seat": 0, "answer": 1}]]
)
def test_damaged_files_count_as_empty_and_newer_ones_are_left(stored):
    home.folder().mkdir()
    fields = {"format": 1, "own": stored, "done": stored, "beaten": {"bulbous": stored}}
    for name in ("puzzles.json", "ladder.json"):
        (home.folder() / name).write_text(json.dumps(fields))
    assert not puzzles.puzzles_for("bulbous", Random(0))[0].own
    assert climbing.next_rung("bulbous").number == 1
    (home.folder() / "ladder.json").write_text(newer := '{"format": 2}')
    climbing.note_win("bulbous", "3")
    assert (home.folder() / "ladder.json").read_text() == newer


def test_puzzles_by_line_give_the_answer_and_go_on():
    told = typing("hint\nnext\n", "puzzles")
    assert told.index("Puzzle 1") < told.index("The best move: ") < told.index("Puzzle 3")


@in_a_loop
async def test_a_puzzle_on_the_screen_refuses_a_worse_move_and_takes_the_best():
    found = puzzles.puzzles_for("bulbous", Random(0))
    found.sort(key=lambda it: it.answer.verb != "bet")
    async with at(puzzles_page(Puzzles("Ana", found, Random(0)))) as player:
        await player.next_turn()
        await player.tap("p")
        assert "There is a better move" in player.text
        await player.tap(*player.keys_for(found[0].answer))
        assert "Right!" in player.text and PuzzleBook.load().done == (found[0].id,)
        await player.tap("enter")
        await player.sees("Puzzle 2")


@in_a_loop
async def test_the_answer_to_a_puzzle_shows_while_its_reason_is_worked_out(monkeypatch):
    shown = Event()
    monkeypatch.setattr(hints, "reason_for", lambda *_: "Because." if shown.wait(10) else "Late.")
    found = puzzles.puzzles_for("bulbous", Random(0))
    async with at(puzzles_page(Puzzles("Ana", found, Random(0)))) as player:
        await player.next_turn()
        await player.tap("h")
        assert "The best move" in player.text
        shown.set()
        await player.sees("Because.")


@in_a_loop
async def test_enter_on_a_mistake_gives_the_player_that_position():
    mistake = reviewed().seats[0].mistakes[1]
    async with at(ReviewPage(reviewed())) as player:
        await player.until(lambda: player.app.pages[0].place)
        await player.tap("2", "enter")
        await player.sees("Nothing is recorded")
        assert player.table.scene().view.hand == mistake.decision.view.hand
        await player.tap("q")
        assert "Costliest moves" in player.text


def test_only_a_higher_win_climbs_and_each_game_has_its_own_ladder():
    for level in ("3", "1", "strong"):
        climbing.note_win("bulbous", level)
    assert Climb.load().beaten == {"bulbous": 3}
    assert json.loads(run("ladder", "--json").stdout)["next"] == 4
    assert "3. Puffball (passed)" in run("ladder").stdout
    assert "Next on the ladder: Pip" in run("ladder", "--game", "bakugan").stdout
    climbing.note_win("bulbous", "master")
    assert "the whole ladder" in run("ladder").stdout


@in_a_loop
async def test_a_win_from_the_home_page_climbs_and_leads_to_its_review(monkeypatch):
    monkeypatch.setitem(BOTS, "1", lambda rng: Passer())
    with browsing([]):
        async with at(Home(me())) as player:
            assert "1 Pip" in player.text
            await player.tap("c", "enter")
            await player.until(
                lambda: len(player.app.pages) == 3 and hasattr(player.app.pages[2], "inner")
            )
            await player.play_out()
            await player.sees("Next on the ladder: Button")
            await player.tap("a")
            await player.sees("Costliest moves: Ana")
            await player.tap("q", "q", "q")
            assert "2 Button" in player.text


class Passer:
    def choose(self, view):
        return view.moves()[-1]
