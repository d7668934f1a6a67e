import pytest

from evenhand.server.moderation.statement import _sentences
from tests.moderation.desk import BAD, BAD_FRENCH, DOUBTFUL, FINE, Desk

APPEALS = {"appeals": {"en": "appeals@harbour.example", "fr": "recours@harbour.example"}}


def draft(desk, item, **reasons):
    answer = desk.api.post(f"/v1/queue/{item['id']}/statement", json=reasons, headers=desk.headers)
    return answer.raise_for_status().json()


@pytest.mark.parametrize(
    ("text", "points"),
    [
        (
            BAD,
            [
                *("will not be published", "no time limit", "our own review", "“Harbour forum”"),
                *("Do not sell doping products.", "In question: “steroids”", "automatically and flagged it."),
                *("taken by a moderator", "appeals@harbour.example", "out-of-court", "competent court"),
            ],
        ),
        (
            BAD_FRENCH,
            [
                *("ne sera pas publiée", "sans limite de durée", "notre propre examen", "Harbour forum"),
                *("produits dopants est interdite", "En cause\u00a0: «\u00a0anabolisants\u00a0»", "l'a signalée"),
                *("prise par une personne", "recours@harbour.example", "extrajudiciaire", "juridiction compétente"),
            ],
        ),
    ],
)
def test_a_rejection_tells_the_author_in_their_language_all_that_article_17_asks(serve, text, points):
    desk = Desk(serve(), charter=APPEALS)
    (item,) = desk.items(desk.send([text]))
    drafted = draft(desk, item)
    assert [point for point in points if point not in drafted["statement"]] == []
    assert (drafted["grounds"], drafted["has_contact"]) == (["doping"], True)
    assert desk.get("/v1/decisions").json()["total"] == 0
    assert desk.change(item, decision="reject")["latest"]["statement"] == drafted["statement"]


def test_a_ground_that_the_engine_missed_is_not_put_down_to_it(desk):
    fine, bad = desk.items(desk.send([FINE, BAD]))
    reasons = {"grounds": ["false_information"], "explanation": "The quay has {forty} free.", "after_notice": True}
    statement = draft(desk, fine, **reasons)["statement"]
    for point in (
        "Do not present false claims",
        "{forty}",
        "a report that we received",
        "did not flag it",
        "by replying",
    ):
        assert point in statement
    assert "some of these grounds" in draft(desk, bad, grounds=["doping", "betting"])["statement"]
    illegal = draft(desk, fine, legal_ground="Section 4 of the Harbours Act.", language="fr")["statement"]
    assert ("illicite" in illegal, "Harbours Act" in illegal, "notre charte" in illegal) == (True, True, False)


def test_in_bulk_each_author_gets_their_own_and_is_told_so(desk):
    action = desk.decide(*desk.items(desk.send([DOUBTFUL, BAD_FRENCH])), decision="reject")
    english, french = (item["latest"]["statement"] for item in action["items"])
    assert ("No betting." in english, "several contributions" in english, "anabolisants" in english) == (
        True,
        True,
        False,
    )
    assert "plusieurs contributions" in french


def test_a_statement_can_be_edited_when_rejecting_or_later(desk):
    (item,) = desk.items(desk.send([BAD]))
    rejected = desk.change(item, decision="reject", statement="First.")
    edited = desk.change(rejected, statement="Second.")["latest"]
    assert (rejected["latest"]["statement"], edited["statement"], edited["changes"]) == (
        "First.",
        "Second.",
        ["statement"],
    )


def test_each_sentence_is_in_both_languages():
    assert _sentences()["en"].keys() == _sentences()["fr"].keys()
