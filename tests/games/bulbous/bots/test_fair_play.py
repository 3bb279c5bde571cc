"""Every bot plays legally in every rule set, from its own view and nothing else."""

from random import Random

import pytest

from bulbous_p2p.bots.registry import LEVELS, make_bot
from bulbous_p2p.bots.simulator import Match
from bulbous_p2p.engine.contract import Over
from tests.games.bulbous.stories import SETUPS, decisions, every_setup, twin


def changed_choices(choose, setup):
    """How often a choice differs in a twin game that hides other cards, and in how many twins."""
    luck, changed, twins = Random(1), 0, 0
    for game, history, seat in decisions(setup, seed=40):
        if luck.random() < 0.2:
            other = twin(game, history, seat, luck)
            twins += other.hands != game.hands
            changed += choose(game, seat) != choose(other, seat)
    return changed, twins


@every_setup
@pytest.mark.parametrize("level", LEVELS)
def test_no_choice_changes_when_the_hidden_cards_are_exchanged(level, setup):
    def choose(game, seat):
        return make_bot(level, "bulbous", Random(0)).choose(game.view(seat))

    changed, twins = changed_choices(choose, setup)
    assert changed == 0
    assert twins > 10


@pytest.mark.parametrize("peek", ["hands", "pile", "seals"])
def test_the_exchange_would_catch_a_bot_that_peeks(peek):
    def choose(game, seat):
        seen = {
            "hands": game.hands[seat - 1],
            "pile": sorted(game.pile),
            "seals": [seal.cards for own in game.seals for seal in own.values()],
        }
        return Random(repr(seen[peek])).choice(game.view(seat).moves())

    assert changed_choices(choose, SETUPS["four-classic"])[0] > 0


@every_setup
@pytest.mark.parametrize("level", LEVELS)
def test_a_table_of_one_level_plays_to_the_end(level, setup):
    state, _ = Match(setup, (level,) * setup.players, seed=41).play(0)
    assert isinstance(state.need, Over)
    assert level == "random" or state.settled or state.round < 30, "it dragged the game out"
