"""Events are shown one at a time, at a reader's pace."""

from collections import Counter

import pytest

from bulbous_p2p.games.bulbous import events
from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.ui.screen.board import BEAT, MOMENT
from bulbous_p2p.ui.screen.boards import board_of
from bulbous_p2p.ui.screen.pacing import FAR_BEHIND, LAGGING, Pacer
from tests.ui.screen.driving import practice, updates_of

BOARD = board_of(GAME.setup())
FIRST, *LATER = updates_of(practice())[0]


def fed(updates):
    pacer = Pacer(FIRST, BOARD)
    for update in updates:
        pacer.add(update)
    return pacer


@pytest.mark.parametrize("stretch", [1, 0.5])
def test_every_event_stays_for_its_pause_and_no_state_is_shown_ahead_of_its_events(stretch):
    pacer, now, seen = fed(LATER[:40]), 0.0, Counter()
    pacer.stretch = stretch
    while (wait := pacer.advance(now)) is not None:
        seen[len(pacer.log)] += wait
        assert len(pacer.shown.state.log) <= len(pacer.log)
        now += wait + 1e-9
    log = LATER[39].state.log
    assert pacer.log == log and pacer.shown is LATER[39]
    assert len(log) - len(FIRST.state.log) > LAGGING + 5
    for count in range(len(FIRST.state.log) + 1, len(log)):
        pause = BOARD.pause(log[count - 1]) + BEAT * BOARD.suspense(log[count - 1])
        hurry = 2 if len(log) - count > LAGGING else 1
        assert seen[count] == pytest.approx(stretch * pause / hurry)


def test_a_key_hurries_to_the_next_reveal_and_never_past_it():
    pacer = fed(LATER[:40])
    pacer.skip(0)
    reveal = pacer.log[-1]
    assert isinstance(reveal, events.BetsRevealed) and pacer.suspense == len(reveal.bets) > 1
    pacer.skip(0)
    assert pacer.log[-1] is reveal and pacer.advance(0) >= MOMENT


def test_a_player_who_is_far_behind_is_shown_the_present():
    pacer = fed(LATER[-1:])
    assert len(LATER[-1].state.log) > FAR_BEHIND
    assert pacer.shown is LATER[-1] and not pacer.behind
