"""When a bot's move is sent, on a clock that only the test moves."""

from concurrent.futures import Future
from types import SimpleNamespace

import pytest

from bulbous_p2p.bots.registry import LEVELS, thinking_time
from bulbous_p2p.engine.contract import Decide
from bulbous_p2p.session import deciders
from bulbous_p2p.session.deciders import Deciders
from bulbous_p2p.session.options import SeatOptions
from tests.table.harness import Table

CUSTOM = "mybot:MyBot"


class Clocked:
    """A table whose bots take `thinks` seconds over their first decision."""

    def __init__(self, monkeypatch, game, levels, thinks, pause=0.0, observed=True):
        self.now, self._thinks, self.told = 100.0, thinks, []
        table = Table(game, shared=True)
        table.play_until(lambda referee: isinstance(referee.state.game.need, Decide))
        self.peer = table.peers[0]
        monkeypatch.setattr(deciders, "make_bot", lambda *arguments: self)
        bots = dict(enumerate(levels))
        me, network = SeatOptions("Ana", pace=pause), SimpleNamespace(is_online=observed)
        context = SimpleNamespace(
            me=me, network=network, rng=None, worker=self.work, tell=self.told.append
        )
        self.deciders = Deciders(context, self.peer, bots, None)

    def work(self, job):
        (future := Future()).set_result(job())
        return future

    def choose(self, view):
        self.now += self._thinks
        return view.moves()[0]

    def seconds_to_move(self):
        began, signed = self.now, self.peer.referee.checked.signatures
        while True:
            wake = self.deciders.proceed(self.now)
            if self.peer.referee.checked.signatures > signed:
                return pytest.approx(self.now - began, abs=2e-5)
            self.now = wake if wake > self.now else self.now + 1e-5


@pytest.mark.parametrize("game", ["bulbous", "bakugan"])
@pytest.mark.parametrize("level", [*LEVELS, CUSTOM])
def test_an_observed_move_takes_as_long_however_long_the_bot_thought(monkeypatch, game, level):
    allowed = thinking_time(level, game)
    for share in (0, 0.15, 0.9):
        table = Clocked(monkeypatch, game, [level], share * allowed)
        assert table.seconds_to_move() == allowed and not table.told


def test_bots_that_decide_together_share_one_deadline(monkeypatch):
    allowed = thinking_time("strong", "bulbous")
    for share in (0, 0.9):
        table = Clocked(monkeypatch, "bulbous", ["strong"] * 2, share * allowed)
        assert table.seconds_to_move() == 2 * allowed


def test_a_longer_pause_is_the_deadline(monkeypatch):
    assert Clocked(monkeypatch, "bulbous", [CUSTOM], 1.9, pause=2).seconds_to_move() == 2


def test_a_late_move_waits_for_a_whole_multiple_and_the_author_is_told_once(monkeypatch):
    for thinks in (2.1, 3.9):
        table = Clocked(monkeypatch, "bulbous", [CUSTOM] * 2, thinks / 2, pause=2)
        assert table.seconds_to_move() == 4
        [told] = table.told
        assert "--pace" in told


def test_with_no_other_computer_and_no_pause_a_bot_moves_at_once(monkeypatch):
    table = Clocked(monkeypatch, "bulbous", [CUSTOM], 0.003, observed=False)
    assert table.seconds_to_move() == 0.003
