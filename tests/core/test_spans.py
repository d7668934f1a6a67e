from hypothesis import given
from hypothesis import strategies as st

from evenhand import Document, Finding
from evenhand.core.spans import Locator, merge, segments

DOCUMENT = Document("the quick brown fox jumps", "a title")


def finding(start, end, kind="age", severity="low", field="text", **details):
    return Finding.at(DOCUMENT, field, start, end, type=kind, severity=severity, explanation="", source="t", **details)


findings = st.lists(
    st.builds(
        lambda edges, kind: finding(min(edges), max(edges), kind),
        st.sets(st.integers(0, len(DOCUMENT.text)), min_size=2, max_size=2),
        st.sampled_from(["age", "gender"]),
    ),
    max_size=6,
)


def test_a_quotation_is_found_through_case_accents_and_line_breaks():
    text = "😀 L’e\u0301quipe\n  JEUNE, et l'équipe jeune"
    assert [text[a:b] for a, b in Locator(text).locate("l'equipe jeune")] == [
        "L’e\u0301quipe\n  JEUNE",
        "l'équipe jeune",
    ]


def test_a_quotation_is_not_found_inside_a_word_or_when_absent():
    locator = Locator("a manager")
    assert locator.locate("man") == locator.locate("woman") == locator.locate(" ") == []


def test_overlaps_of_one_type_merge_and_take_the_gravest_explanation():
    (merged,) = merge([finding(4, 15, replacement="x"), finding(10, 19, severity="high", replacement="y")])
    assert (merged.text_span, merged.severity, merged.replacement) == ("quick brown fox", "high", None)


def test_other_types_and_fields_do_not_merge():
    given = [finding(0, 5), finding(0, 5, "gender"), finding(0, 5, field="title")]
    assert merge(given) == [given[2], given[0], given[1]]


def test_the_gravest_finding_shows_where_two_overlap():
    outer, inner = finding(0, 19), finding(4, 9, "gender", "high")
    assert list(segments(DOCUMENT.text, [outer, inner])) == [
        ("the ", outer),
        ("quick", inner),
        (" brown fox", outer),
        (" jumps", None),
    ]


@given(findings)
def test_merging_keeps_findings_grounded_and_loses_no_character(some):
    def cover(group):
        return {(found.type, at) for found in group for at in range(*found.span)}

    merged = merge(some)
    assert all(DOCUMENT.text[slice(*found.span)] == found.text_span for found in merged)
    assert cover(merged) == cover(some)
    assert sum(len(found.text_span) for found in merged) == len(cover(some))


@given(findings)
def test_segments_add_up_to_the_text(some):
    assert "".join(piece for piece, _ in segments(DOCUMENT.text, some)) == DOCUMENT.text
