"""Test inputs carry their answer: ⟦…⟧ surrounds exactly what must be masked."""

import re


def check_marked(engine, marked, kind=None):
    text = re.sub("[⟦⟧]", "", marked)
    result = engine.anonymize(text)
    for finding in reversed(result.findings):
        text = f"{text[: finding.start_char]}⟦{finding.text_span}⟧{text[finding.end_char :]}"
    assert text == marked, text
    assert kind is None or {finding.type for finding in result.findings} == {kind}
    return result
