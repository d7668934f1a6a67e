"""Fixtures for the tests of the store, the jobs and the server."""

from contextlib import ExitStack

import pytest

from tests.server.local import local_service
from tests.server.postgres import Postgres


@pytest.fixture(scope="package")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/home/other.sqlite"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def serve(make_engine, engine, tmp_path):
    """Makes an in-process service with these settings."""
    with ExitStack() as stack:

        def serve(tools=None, **settings):
            made = make_engine({"rules": engine.tools.rules, **(tools or {})}, home=tmp_path / "home", **settings)
            return stack.enter_context(local_service(made))

        yield serve
