"""Whole tables in memory. No clock runs, so no step of a healthy game can need a heartbeat."""

from contextlib import suppress
from itertools import product
from random import Random

import pytest

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Illegal
from bulbous_p2p.games.bulbous.game import OPTIONS
from bulbous_p2p.table.history import history
from bulbous_p2p.table.words import table_words
from tests.table.harness import Table
from tools.simulation.toy_group import toy_group

CHOICES = {option.name: [value.name for value in option.values] for option in OPTIONS}


def legal_combinations():
    for players, *values in product((2, 3, 4), *CHOICES.values()):
        options = dict(zip(CHOICES, values, strict=True))
        with suppress(Illegal):
            registry.find("bulbous").setup(players, **options)
            yield pytest.param(players, options, id="-".join((str(players), *values)))


def steady(game="bulbous"):
    return make_bot("steady", game, Random(0)).choose


@pytest.mark.parametrize(("players", "options"), list(legal_combinations()))
@toy_group()
def test_every_combination_of_rules_plays_to_a_valid_end(players, options):
    """The rules never see the group. The tests below play on the curve."""
    table = Table(players=players, choose=steady(), shared=True, **options).play_until()
    verdict = table.audit(table.journals[0].entries)
    assert (verdict.verdict, verdict.revealed) == ("valid", tuple(range(players)))

    game = registry.find("bulbous")
    retold = game.judge(game.record(table.charter.setup, history(verdict.referee)))
    assert retold.broken is None and retold.state.need == table.referee.result


@pytest.mark.parametrize(("game", "players"), [("bulbous", 2), ("bulbous", 4), ("bakugan", 3)])
def test_separate_peers_end_with_one_head_result_and_set_of_words(game, players):
    table = Table(game, players, choose=steady(game)).play_until()
    assert all(peer.is_closed() and peer.all_served() for peer in table.peers)
    verdicts = [table.audit(journal.entries) for journal in table.journals]
    assert {(it.verdict, it.head, it.totals) for it in verdicts} == {
        ("valid", table.referee.state.head, table.referee.result.totals)
    }
    tosses = [peer.referee.state.opening_toss for peer in table.peers]
    assert (
        len({table_words(table.charter.domain, table.charter.table_id, toss) for toss in tosses})
        == 1
    )


def test_one_seed_gives_one_game_and_another_seed_another():
    heads = [Table("bakugan", seed=seed).play_until().referee.state.head for seed in (1, 1, 2)]
    assert heads[0] == heads[1] != heads[2]
