from functools import cache

import pytest

from bulbous_p2p.coach import mistakes
from bulbous_p2p.coach.mistakes import Pass
from bulbous_p2p.engine import registry
from tools.coach.games import played

RULE_SETS = {
    "classic": {},
    "duel": {"players": 2, "rules": "revised"},
    "three": {"players": 3},
    "teams": {"players": 4, "rules": "revised", "teams": "yes"},
}


@cache
def game_of(game="bulbous", level="casual", seed=1, **options):
    return played(registry.find(game).setup(**options), [level], seed)


def record_of(game):
    return registry.find(game.setup.game).record(game.setup, game.history)


@pytest.fixture(params=RULE_SETS)
def game(request):
    return game_of(**RULE_SETS[request.param])


@pytest.fixture
def every_move(monkeypatch):
    """A review that looks at each move, briefly."""
    monkeypatch.setattr(mistakes, "PASSES", (Pass(None, 1, 2), Pass(4, 1, 24)))
