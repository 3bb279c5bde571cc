import pytest

from tests.net.loopback import interface
from tests.session.party import Party

__all__ = ["interface"]


@pytest.fixture
def party(interface):
    party = Party(interface)
    yield party
    party.close()
