import pytest


@pytest.fixture(scope="session")
def t5(make_engine):
    """A real model on the offline path: small, and only from English."""
    return make_engine(translation_model="google-t5/t5-small")
