import pytest

from tests.moderation.desk import Desk
from tests.server.fixtures import database_url, postgres, serve

__all__ = ["database_url", "postgres", "serve"]


@pytest.fixture
def desk(serve):
    return Desk(serve())


@pytest.fixture
def any_desk(serve, database_url):
    """On each database."""
    return Desk(serve(database_url=database_url))
