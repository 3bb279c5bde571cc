import pytest

from tools.simulation.club import audited_once


@pytest.fixture(autouse=True, scope="module")
def _quick_cryptography():
    with audited_once():
        yield
