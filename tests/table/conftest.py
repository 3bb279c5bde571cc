import pytest

from tools.simulation.memo import memoised


@pytest.fixture(autouse=True, scope="module")
def _remember_cryptography():
    """The tests of a module mostly replay one game, which need be computed only once."""
    with memoised():
        yield
