"""The pages about seats: leaving, the vote, newcomers, the clock and what the ending adds."""

import time
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from bulbous_p2p.engine.contract import SeatReplaced
from bulbous_p2p.i18n import _
from bulbous_p2p.session.updates import AudienceInfo, Newcomer, Notice, Nudged, Poll, SeatInfo
from bulbous_p2p.store.saved import SavedGame
from bulbous_p2p.ui.screen.past import Dismissing
from bulbous_p2p.ui.screen.session_page import SessionPage
from tests.audit.games import duel
from tests.ui.screen.driving import NAMES, Recorder, at, practice, updates_of

POLL = Poll({3: "away"}, {0: "wait", 1: "bot", 2: None}, may_vote=True, replacements=1)
OPEN = Poll({3: "resigned"}, dict.fromkeys(range(3), "person"), may_vote=False, replacements=0)
REQUEST = Poll({3: "stand-in"}, {0: "wait", 1: "person", 2: "wait"}, True, 2, asking=("Taras",))


@cache
def moments():
    """Ana's turn, a wait for Rui, and the end of a game among people."""
    updates, _moves = updates_of(practice())
    turn = next(it for it in updates if it.prompt and it.state.phase == "action")
    people = {"seats": tuple(map(SeatInfo, NAMES)), "plays_on": True}
    turn, end = replace(turn, **people), replace(updates[-1], **people)
    return turn, replace(turn, prompt=None, waiting_for=(1,)), end


def with_newcomer(table):
    state = table.state.copy()
    state.log.append(SeatReplaced(3))
    newcomer = Newcomer(3, "Steady Fern", NAMES[3], "away", len(state.log) - 1)
    seats = (*table.seats[:3], SeatInfo(newcomer.name, runner=0))
    return replace(table, state=state, seats=seats, newcomers=(newcomer,))


async def pages(size, look=None):
    turn, waiting, end = moments()
    watching = replace(waiting, view=None, can_take_seat=True)
    losers = tuple(set(range(4)) - set(end.state.need.winners))
    story = {"resigned": losers, "rated": False, "date": datetime(2027, 1, 9, 20, tzinfo=UTC)}
    async with at(SessionPage(Recorder()), size, look) as player:
        for name, update, keys in (
            ("clock", replace(turn, clock=120, clock_ends=time.monotonic() + 600), []),
            ("nudge", waiting, []),
            ("leaving", waiting, ["q"]),
            ("resigning", waiting, ["q", "3", "enter"]),
            ("bot-plays", replace(waiting, bot_plays=True), []),
            ("vote", replace(waiting, poll=POLL), ["v", "2"]),
            ("voted", replace(waiting, poll=POLL), []),
            ("open", replace(watching, poll=OPEN, resigned=(3,)), []),
            ("too-late", replace(watching, was_replaced=True), []),
            ("resigned", replace(waiting, resigned=(0,)), []),
            ("vote-waits", replace(turn, poll=POLL), []),
            ("request", replace(with_newcomer(waiting), poll=REQUEST), ["space", "v", "2"]),
            ("may-ask", replace(with_newcomer(watching), audience=AudienceInfo()), []),
            ("asking", replace(with_newcomer(watching), asking_for_seat=True), []),
            ("newcomer", with_newcomer(waiting), []),
        ):
            await player.receive(update)
            await player.tap(*keys)
            yield f"seats-{name}", await player.redrawn()
            while len(player.app.pages) > 1:
                await player.tap("escape")
    async with at(SessionPage(Recorder()), size, look) as player:
        warning = Notice(_("You have {count} s left for this move.").format(count=10), True)
        await player.receive(
            replace(turn, clock=30, clock_ends=time.monotonic() + 9), Nudged("Rui"), warning
        )
        yield "seats-warned", player.canvas
        player.app.open(Dismissing(SavedGame(duel().verdict.charter, 0, Path(), 0, None)))
        yield "seats-dismissing", await player.redrawn()
    async with at(SessionPage(Recorder()), size, look) as player:
        await player.receive(replace(with_newcomer(end), **story))
        yield "seats-end", player.canvas
