import pytest

from tests.llm.mock_server import MockServer


@pytest.fixture
def server():
    """A provider on loopback. Give it its replies with `script`."""
    with MockServer({}) as server:
        yield server
