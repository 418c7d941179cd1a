import pytest

from graveyard.testing import host
from graveyard_mcp.server import build_server
from tests.plugins.mcp.clients import connected, shop


@pytest.fixture(scope="module")
def server_home(tmp_path_factory):
    return tmp_path_factory.mktemp("graveyard")


@pytest.fixture(scope="module")
def session(server_home):
    with connected(build_server(host(server_home))) as opened:
        yield opened


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return shop(tmp_path_factory.mktemp("projects"))
