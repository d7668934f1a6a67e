import pytest

from evenhand.core.settings import Settings
from evenhand.tools.encoder import create


@pytest.fixture(scope="session")
def encoder():
    return create(Settings(), None)
