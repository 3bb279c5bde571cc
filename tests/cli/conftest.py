import pytest

from tests.cli.network import Network


@pytest.fixture
def net(tmp_path):
    network = Network(tmp_path)
    yield network
    network.close()
