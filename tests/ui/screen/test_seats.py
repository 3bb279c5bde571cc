"""Leaving, voting and taking a seat on the full screen, and the boards after a replacement."""

from dataclasses import replace
from random import Random

import pytest

from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Decide, SeatReplaced
from bulbous_p2p.engine.open_game import OpenGame
from bulbous_p2p.session.commands import CastVote, HandToBot, Nudge, Resign, TakeSeat
from bulbous_p2p.session.updates import Notice, Nudged
from bulbous_p2p.ui.screen.board import Scene
from bulbous_p2p.ui.screen.boards import board_of
from bulbous_p2p.ui.screen.canvas import Canvas
from bulbous_p2p.ui.screen.look import Look
from bulbous_p2p.ui.screen.session_page import SessionPage
from bulbous_p2p.wording.game_text import text_of
from tests.ui.screen.driving import NAMES, Recorder, at, in_a_loop
from tests.ui.screen.seats_gallery import OPEN, POLL, REQUEST, moments, with_newcomer


@in_a_loop
async def test_leaving_asks_what_is_meant_and_resigning_asks_again():
    session, (_turn, waiting, _end) = Recorder(), moments()
    async with at(SessionPage(session)) as player:
        await player.receive(waiting)
        await player.tap("w", "q", "2", "enter")
        await player.receive(replace(waiting, bot_plays=True))
        await player.tap("j", "q", "3", "enter", "q")
        assert session.calls == [Nudge(), HandToBot("steady"), HandToBot(None)]
        await player.tap("q", "3", "enter", "enter")
        assert session.calls[3:] == [Resign()]
        await player.receive(replace(waiting, resigned=(0,)), Nudged("Rui"))
        assert "You have resigned" in player.text and "Rui is waiting" in player.text


@in_a_loop
async def test_the_vote_waits_for_our_move_opens_once_and_closes_when_it_is_settled():
    session, (turn, waiting, _end) = Recorder(), moments()
    async with at(SessionPage(session)) as player:
        await player.receive(replace(turn, poll=POLL))
        assert len(player.app.pages) == 1 and "Tom is away. Press V to vote." in player.text
        await player.receive(replace(waiting, poll=POLL))
        await player.sees("There has been 1 replacement")
        await player.tap("2", "enter")
        assert session.calls == [CastVote("bot")] and len(player.app.pages) == 1
        await player.tap("v")
        await player.receive(with_newcomer(waiting))
        await player.until(lambda: len(player.app.pages) == 1)
        assert "Steady Fern takes over from Tom. The old hand" in (await player.redrawn()).text()


@in_a_loop
async def test_a_spectator_takes_an_open_seat_with_one_key():
    session, (_turn, waiting, _end) = Recorder(), moments()
    async with at(SessionPage(session)) as player:
        await player.receive(replace(waiting, view=None, poll=OPEN, can_take_seat=True))
        await player.tap("j")
        await player.receive(replace(waiting, view=None, poll=OPEN, asking_for_seat=True))
        await player.tap("j")
        assert session.calls == [TakeSeat(), TakeSeat(False)]


@in_a_loop
async def test_a_request_for_a_bots_seat_is_put_as_such():
    session, (_turn, waiting, _end) = Recorder(), moments()
    async with at(SessionPage(session)) as player:
        await player.receive(replace(waiting, poll=REQUEST))
        await player.sees("Keep the bot")
        assert "Taras asks for the seat" in player.text and "already unrated" in player.text
        await player.tap("2", "enter")
        assert session.calls == [CastVote("person")]


@pytest.mark.parametrize("name", ["bulbous", "bakugan"])
@pytest.mark.parametrize("seed", range(2))
def test_a_board_is_drawn_through_replacements_and_a_win_by_resignation(name, seed):
    rng, setup = Random(seed), registry.find(name).setup(3)
    game, board, names = OpenGame(registry.start(setup)), board_of(setup), NAMES[:3]
    state, told = game.state, 0
    for _decision in range(40):
        conceded = state.copy()
        conceded.concede((0,))
        board.celebrate(Canvas(76, 9, Look()), conceded, (0,))
        if not isinstance(need := game.advance(rng), Decide):
            break
        game.decide({it: rng.choice(game.view(it).moves()) for it in need.seats})
        if rng.random() < 0.3 and state.can_continue():
            seat = rng.randrange(3)
            sealed = [card for it in game.seals[seat].values() for card in it.cards]
            game.replace({seat: (*game.hands[seat], *sealed)})
        for count in range(told + 1, len(state.log) + 1):
            scene = Scene(state, state.log[:count], names, game.view(0), held=True)
            board.draw(Canvas(80, 17, Look()), scene)
            board.banner(scene)
        told = len(state.log)
    replaced = next(it for it in state.log if isinstance(it, SeatReplaced))
    assert "has a new player" in text_of(setup).event(replaced, names)[0]


@in_a_loop
async def test_the_clocks_warning_goes_when_the_move_is_made_for_us():
    turn, waiting, _end = (replace(it, clock=30) for it in moments())
    async with at(SessionPage(Recorder())) as player:
        await player.receive(turn, Notice("10 s left", urges_move=True))
        assert "10 s left" in player.text
        await player.receive(waiting)
        assert "10 s left" not in player.text
