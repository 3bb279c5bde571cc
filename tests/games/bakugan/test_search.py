"""The kit search, and the quick games that it rests on."""

from random import Random

import pytest

from bulbous_p2p.engine.open_game import OpenGame
from bulbous_p2p.games.bakugan import kits
from bulbous_p2p.games.bakugan.bots.baselines import Steady
from bulbous_p2p.games.bakugan.game import GAME
from bulbous_p2p.games.bakugan.ruleset import rule_set
from tests.games.bakugan.playing import random_kit
from tools.bakugan import quick
from tools.bakugan.search import Search


class QuickLuck(Random):
    """It draws as a quick game does."""

    def randrange(self, stop):
        return int(self.random() * stop) if stop > 1 else 0

    def choice(self, items):
        return items[self.randrange(len(items))]


@pytest.mark.parametrize(("big", "games"), [("no", 150), ("yes", 40)])
def test_a_quick_game_uses_the_same_luck_and_has_the_same_winner_as_a_real_one(big, games):
    rng = Random(big)
    for seed in range(games):
        setup = GAME.setup(big=big, season=rng.choice("1233"), first=str(seed % 2))
        pair = random_kit(setup, rng), random_kit(setup, rng)
        game, real, luck = OpenGame(GAME.start(setup)), QuickLuck(seed), Random(seed)
        game.decide(dict(enumerate(pair)))
        over = game.play_out([Steady(real).choose] * 2, real)
        winner = quick.play([quick.Kit(kits.pieces_of(it)) for it in pair], seed % 2, luck.random)
        assert (over.winners, real.random()) == ((winner,), luck.random()), seed


def test_a_short_climb_finds_a_legal_kit_that_breaks_revision_1():
    search, steps = Search(rule_set(GAME.setup_at(1, 2, {})), seed=1), iter(range(41))
    kit = search.climb(search.ready[2], lambda: next(steps) / 40)
    assert search.is_legal(kit) and search.share(kit, 1920) > 0.62
