from contextlib import contextmanager

import pytest

from evenhand import Document
from evenhand.tools.encoder.protocol import QueueingEncoder

TEXTS = [f"Il faudrait {count} bancs de plus devant la poste." for count in range(2, 8)]


class Noting(QueueingEncoder):
    """The real encoder, with a note of what it is asked."""

    def __init__(self, encoder, broken=False):
        self.version, self.thresholds = encoder.version, encoder.thresholds
        self._encoder, self._broken = encoder, broken
        self.started, self.waited_for, self.open = [], [], False

    def read(self, passages):
        self.waited_for += passages
        return self._encoder.read(passages)

    @contextmanager
    def queue(self):
        def noted(passages):
            self.started += passages
            return (lambda: 1 / 0) if self._broken else start(passages)

        with self._encoder.queue() as start:
            self.open = True
            try:
                yield noted
            finally:
                self.open = False


@pytest.fixture
def encoder(engine):
    return Noting(engine.tools.encoder)


def test_the_next_batch_is_started_before_a_result_is_given_and_dropped_with_the_stream(make_engine, encoder):
    results = make_engine({"encoder": encoder}, batch_size=2).run("bias", TEXTS)
    assert next(results).text == TEXTS[0]
    assert (encoder.started, encoder.waited_for, encoder.open) == (TEXTS[:4], [], True)
    del results
    assert not encoder.open


def test_results_are_those_of_a_watched_run_which_does_not_read_ahead(make_engine, encoder):
    engine = make_engine({"encoder": encoder}, batch_size=3, max_text_bytes=100)
    documents = [TEXTS[0], Document(error="unreadable"), TEXTS[0], "x" * 101, *TEXTS[1:]]
    ahead = list(engine.run("bias", documents))
    watched = list(engine.run("bias", documents, on_event=lambda event: None))
    assert encoder.started == encoder.waited_for
    assert [(r.text, r.status, r.scores) for r in ahead] == [(r.text, r.status, r.scores) for r in watched]


def test_a_batch_of_one_is_answered_before_the_next_is_asked_for(make_engine):
    source = iter(TEXTS)
    results = make_engine(batch_size=1).run("bias", source)
    assert (next(results).text, next(source)) == (TEXTS[0], TEXTS[1])


def test_a_source_that_breaks_loses_no_earlier_batch(make_engine):
    def source():
        yield from TEXTS[:4]
        raise OSError("cut short")

    results = make_engine(batch_size=2).run("bias", source())
    assert [next(results).text for _ in range(4)] == TEXTS[:4]
    with pytest.raises(OSError, match="cut short"):
        next(results)


def test_an_encoder_that_fails_ahead_gives_partial_results(make_engine, engine):
    results = make_engine({"encoder": Noting(engine.tools.encoder, broken=True)}).run("bias", TEXTS[:2])
    assert [(result.status, result.not_checked) for result in results] == [("partial", ["implicit_bias"])] * 2


def test_a_feature_that_does_not_use_the_encoder_does_not_start_it(make_engine, encoder):
    assert len(list(make_engine({"encoder": encoder}).run("correct", TEXTS[:2]))) == 2
    assert encoder.started == []
