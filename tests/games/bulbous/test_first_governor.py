"""The option `first`, by which a rematch names the first Governor."""

from dataclasses import replace

import pytest

from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Illegal
from bulbous_p2p.games.bulbous.game import GAME


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_named_seat_governs_first_and_the_toss_still_shares_out_the_colours(players):
    usual = GAME.setup(players)
    named = registry.with_starter(usual, players - 1)
    assert named.options == (("first", str(players - 1)), *usual.options)
    assert registry.with_starter(named, None) == usual
    for toss in range(registry.start(usual).need.bound):
        plain, rotated = registry.start(usual), registry.start(named)
        plain.tossed(toss)
        rotated.tossed(toss)
        assert rotated.colours == plain.colours and GAME.who_started(rotated) == players - 1


@pytest.mark.parametrize(("revision", "first"), [(1, "0"), (2, "tossed"), (2, "2"), (2, "01")])
def test_a_setup_has_one_way_to_say_it(revision, first):
    usual = GAME.setup_at(revision, 2, {})
    with pytest.raises(Illegal):
        registry.start(replace(usual, options=(("first", first), *usual.options)))
