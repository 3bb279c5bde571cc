import pytest

from tests.audit.games import RULE_SETS, played
from tools.simulation.memo import memoised


@pytest.fixture(autouse=True, scope="package")
def _remember_cryptography():
    """These tests audit the same few games again and again."""
    with memoised():
        yield


@pytest.fixture(params=RULE_SETS)
def game(request):
    """A finished game of each rule set."""
    return played(**RULE_SETS[request.param])
