"""Events are shown one at a time, at a reader's pace."""

from bulbous_p2p.games.bulbous import events
from bulbous_p2p.ui.screen.board import MOMENT, board_of
from bulbous_p2p.ui.screen.pacing import FAR_BEHIND, Pacer
from tests.ui.screen.driving import practice, updates_of

PAUSE = board_of("bulbous").pause
FIRST, *LATER = updates_of(practice())[0]


def fed(updates):
    pacer = Pacer(FIRST, PAUSE)
    for update in updates:
        pacer.add(update)
    return pacer


def test_every_event_stays_for_its_pause_and_no_state_is_shown_ahead_of_its_events():
    pacer, now, seen = fed(LATER[:40]), 0.0, {}
    while (wait := pacer.advance(now)) is not None:
        seen[len(pacer.log)] = wait
        assert len(pacer.shown.state.log) <= len(pacer.log)
        now += wait + 1e-9
    log = LATER[39].state.log
    assert pacer.log == log and pacer.shown is LATER[39]
    for count in range(len(FIRST.state.log) + 1, len(log)):
        assert abs(seen[count] - PAUSE(log[count - 1])) < 1e-6


def test_a_key_hurries_to_the_next_reveal_and_never_past_it():
    pacer = fed(LATER[:40])
    pacer.skip(0)
    assert isinstance(pacer.log[-1], events.BetsRevealed)
    assert pacer.advance(0) >= MOMENT


def test_a_player_who_is_far_behind_is_shown_the_present():
    pacer = fed(LATER[-1:])
    assert len(LATER[-1].state.log) > FAR_BEHIND
    assert pacer.shown is LATER[-1] and not pacer.behind
