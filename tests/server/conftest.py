import pytest

from tests.server.fixtures import database_url, postgres, serve
from tests.server.local import local_service
from tests.server.processes import Server

__all__ = ["database_url", "postgres", "serve"]


@pytest.fixture(scope="package")
def server(tmp_path_factory, engine):
    """`evenhand serve` as it comes, but for downloads. `engine` has put the model in the cache."""
    with Server(tmp_path_factory.mktemp("server"), offline=True) as server:
        yield server.ready()


@pytest.fixture(scope="module")
def api(make_engine, engine, tmp_path_factory):
    """An in-process service with the default settings."""
    with local_service(make_engine({"rules": engine.tools.rules}, home=tmp_path_factory.mktemp("home"))) as client:
        yield client
