"""`master`, and what it and `strong` do about an opponent who waits."""

from itertools import islice
from random import Random

import pytest

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.games.bulbous.bots import network
from bulbous_p2p.games.bulbous.bots.options import LATE_ROUND
from tests.games.bulbous.staging import Stage
from tests.games.bulbous.stories import SETUPS, decisions, twin
from tools.bulbous.arena import Arena, Policy, Table
from tools.bulbous.waiting import Waiting


def choice(level, game, seat, seed=0):
    view = game.view(seat)
    move = make_bot(level, "bulbous", Random(seed)).choose(view)
    view.check(move)
    return move


@pytest.mark.parametrize("name", ["two-revised", "four-classic"])
def test_its_search_uses_no_hidden_card(name):
    luck, twins = Random(1), 0
    for game, history, seat in decisions(SETUPS[name], seed=40):
        if twins < 8 and luck.random() < 0.15:
            other = twin(game, history, seat, luck)
            twins += other.hands != game.hands
            assert choice("master", game, seat) == choice("master", other, seat)
    assert twins == 8


def test_it_mixes_between_equal_moves():
    """Against a copy of it with other luck, it makes another move now and then, but not mostly."""
    moments = islice(decisions(SETUPS["two-classic"], seed=40), 60)
    unsearched = ((game, seat) for game, _, seat in moments if not _may_bet(game.view(seat)))
    differ = [len({choice("master", *it, seed) for seed in range(4)}) > 1 for it in unsearched]
    assert 0 < sum(differ) < len(differ) / 2


def _may_bet(view):
    return any(move.verb in ("bet", "tiebreak") for move in view.moves())


def late_trick(placed):
    stage = Stage(2, rules="revised")
    stage.state.round, stage.state.placed = LATE_ROUND, placed
    stage.give(0, "R3")
    stage.give(1, "R8 R9")
    stage.target("red-4")
    return stage


@pytest.mark.parametrize("level", ["strong", "7", "master"])
def test_late_in_a_game_it_takes_a_free_trick_and_blocks_none_in_vain(level):
    stage = late_trick(placed=[0, 12])
    stage.play("swap R3")
    assert choice(level, stage.game, 1).verb == "bet"

    stage = late_trick(placed=[0, 14])
    stage.play("bet R3")
    assert choice(level, stage.game, 1).verb != "bet"


@pytest.mark.parametrize("lays", ["large", "small"])
def test_strong_ends_the_game_by_itself_against_a_bot_that_waits(lays):
    rng, waiter = Random(lays), Policy(network.trained("master"), options=Waiting(lays=lays))
    players = [make_bot("strong", "bulbous", rng), waiter]
    tables = [Table(SETUPS["two-revised"], players, rng) for _ in range(2)]
    for table in Arena(iter(tables), 1, seed=0).play_all():
        assert table.win_shares() == [1, 0] and table.state.round <= 15
        assert not table.state.reserves[0]
