import pytest

from evenhand.tools.ocr.fake import FakeOcr


@pytest.fixture(scope="session")
def with_ocr(engine, make_engine):
    """Like `make_engine`, with the real OCR, which is loaded once."""

    def make(tools=None, **settings):
        shared = {name: engine.tools.get(name) for name in ("ocr", "rules", "spelling")}
        return make_engine(shared | (tools or {}), **{"caption_model": "none", **settings})

    return make


@pytest.fixture(scope="session")
def seeing(with_ocr):
    return with_ocr()


@pytest.fixture(scope="session")
def reading(with_ocr):
    """An engine that reads this text in any picture, for the tests that are not about OCR."""
    return lambda text, tools=None, **settings: with_ocr({"ocr": FakeOcr(text), **(tools or {})}, **settings)
