import io
import json
import zipfile

import pytest
import tomli_w

from evenhand.server.moderation import publishing
from tests.moderation.desk import BAD, BAD_FRENCH, CHARTER, DOUBTFUL, FINE, Desk, mask

SELLER = "Cheap steroids from the quokka, write to kim@example.org or to appeals@harbour.example."
OWNER = "The wombat on the quay needs a new mooring, call 06 39 98 12 34."
FILE = f"id;Auteur;Texte\n1;Kim Lee;{SELLER}\n2;Al Roux;{OWNER}\n3;Jo Blanc;{DOUBTFUL}\n4;Ed Gray;={FINE}\n"


def upload(desk, features, **columns):
    form = {"features": features, "charter": "harbour", **columns}
    batch = desk.api.post("/v1/batches/upload", data=form, files={"file": ("may.csv", FILE)}).json()["id"]
    desk.api.work()
    return batch


@pytest.fixture
def moderated(serve):
    """The first row rejected and then mended, the second accepted, mended and recategorised."""
    desk = Desk(serve(), charter={"appeals": "appeals@harbour.example"})
    batch = upload(desk, ["validate", "anonymize"])
    seller, owner, *_ = desk.items(batch)
    emails = [mask(SELLER, email, "EMAIL") for email in ("kim@example.org", "appeals@harbour.example")]
    desk.decide(desk.change(seller, decision="reject"), masks=[mask(SELLER, "quokka"), *emails])
    masks = [mask(OWNER, "wombat"), mask(OWNER, "06 39 98 12 34", "TELEPHONE")]
    desk.decide(owner, decision="accept", masks=masks, category="boats" if owner["category"] == "roads" else "roads")
    return desk, batch


def test_decisions_are_in_the_reviewed_file(moderated):
    desk, batch = moderated
    seller, owner, doubtful, _ = desk.table(f"/v1/batches/{batch}/file")
    assert (seller["decision"], seller["decided_by"], seller["grounds"]) == ("reject", "ana", "doping")
    assert "“Cheap steroids from the [PERSONNE_1]" in seller["statement_of_reasons"]
    assert "Contact: appeals@harbour.example" in seller["statement_of_reasons"]
    assert owner["publishable_text"] == "The [PERSONNE_1] on the quay needs a new mooring, call [TELEPHONE_1]."
    assert owner["category"] == desk.items(batch)[1]["category"] != owner["engine_category"]
    assert (doubtful["verdict"], doubtful["decision"]) == ("review", "")


@pytest.mark.parametrize("output_format", ["csv", "xlsx", "docx", "html"])
def test_a_file_for_people_has_nothing_that_was_masked(moderated, output_format):
    desk, batch = moderated
    content = desk.get(f"/v1/batches/{batch}/file", format=output_format).content
    if zipfile.is_zipfile(archive := io.BytesIO(content)):
        content = b"".join(map(zipfile.ZipFile(archive).read, zipfile.ZipFile(archive).namelist()))
    assert b"[PERSONNE_1]" in content
    assert [secret for secret in (b"quokka", b"wombat", b"kim@", b"98 12") if secret in content] == []


def test_later_masks_reach_the_statement_and_spare_its_set_phrases(desk):
    text = "Mr Court and bigquokka77 sell steroids."
    batch = desk.send([text])
    desk.decide(desk.change(*desk.items(batch), decision="reject"), masks=[mask(text, "Court"), mask(text, "quokka")])
    statement = desk.table(f"/v1/batches/{batch}/file")[0]["statement_of_reasons"]
    assert "“Mr [PERSONNE_1] and big[PERSONNE_2]77 sell" in statement
    assert "the competent court." in statement


def test_the_moderators_verdict_replaces_the_engines(desk):
    batch = desk.send([BAD, FINE])
    bad, fine = desk.items(batch)
    desk.decide(bad, decision="accept")
    desk.decide(fine, decision="reject", reasons={"grounds": ["betting"]})
    path = f"/v1/batches/{batch}/file"
    for rows in (desk.table(path), desk.lines(path)):
        assert [(row["verdict"], row["engine_verdict"]) for row in rows] == [("accept", "reject"), ("reject", "accept")]
    assert [row["is_valid"] for row in desk.lines(path)] == [True, False]
    assert desk.get(f"/v1/runs/{bad['id']}").json()["result"]["verdict"] == "reject"


def test_a_translation_made_before_the_mending_is_left_out(desk):
    body = {"documents": [{"text": OWNER}], "charter": "harbour", "options": {"target": "en"}}
    batch = desk.api.post("/v1/batches", json=body | {"features": ["validate", "anonymize", "translate"]}).json()["id"]
    desk.api.work()
    assert "[TELEPHONE_1]" in desk.lines(f"/v1/batches/{batch}/published")[0]["translated_text"]
    desk.decide(*desk.items(batch), masks=[mask(OWNER, "wombat")])
    for path in ("file", "published"):
        assert "wombat" not in str(desk.table(f"/v1/batches/{batch}/{path}"))
    assert "translation is left out" in desk.table(f"/v1/batches/{batch}/file")[0]["warnings"]


def test_the_file_to_publish_has_only_what_passed_and_none_of_the_authors_columns(moderated):
    desk, batch = moderated
    assert desk.get(f"/v1/batches/{batch}").json()["personal_columns"] == ["Auteur"]
    rows = desk.table(f"/v1/batches/{batch}/published")
    assert list(rows[0]) == ["number", "id", "title", "text", "category", "language"]
    assert [row["id"] for row in rows] == ["2", "4"]
    assert rows[0]["text"].startswith("The [PERSONNE_1] on")
    assert rows[1]["text"].startswith("'=")
    assert desk.api.get(f"/v1/batches/{batch}/published", headers=desk.api.key("client")).status_code == 404


def test_the_file_to_publish_is_masked_even_if_the_batch_was_not(desk, monkeypatch):
    batch = desk.send([{"id": "al@example.org", "text": OWNER}, FINE])
    owner, _ = desk.lines(f"/v1/batches/{batch}/published")
    assert (owner["id"], owner["text"].endswith("call [TELEPHONE_1].")) == (None, True)
    monkeypatch.setattr(publishing, "MOST_MASKED_LATE", 1)
    assert "send the batch with anonymize" in desk.api.get(f"/v1/batches/{batch}/published").json()["detail"]
    assert desk.api.get(f"/v1/batches/{desk.send([FINE], ['bias'])}/published").status_code == 409


def test_an_authors_name_is_not_published_as_an_id(desk):
    batch = upload(desk, ["validate", "anonymize"], id_column="Auteur")
    assert [(row["number"], row["id"]) for row in desk.lines(f"/v1/batches/{batch}/published")] == [
        (2, None),
        (4, None),
    ]
    assert "not finished" in desk.api.get(f"/v1/batches/{desk.send([FINE], work=False)}/published").text


def test_the_logs_file_has_every_change_and_no_text(moderated):
    desk, batch = moderated
    rows = desk.table("/v1/decisions/file", batch_id=batch)
    assert [(row["number"], row["moderator"], row["changes"]) for row in rows] == [
        ("1", "ana", "decision, grounds, statement"),
        ("1", "ana", "masks"),
        ("2", "ana", "decision, category, masks"),
    ]
    assert all(row["model"] and row["charter"] for row in rows)
    assert "steroids" not in str(rows)
    assert desk.table("/v1/decisions/file", batch_id="another") == []


@pytest.mark.parametrize("output_format", ["jsonl", "csv"])
def test_evaluate_reads_the_labelled_rows(desk, cli, tmp_path, output_format):
    bad, french, fine, missed, _ = desk.items(
        desk.send([BAD, BAD_FRENCH, FINE, "Odds of 3 to 1; the ferry is late.", DOUBTFUL])
    )
    desk.decide(bad, decision="reject")
    desk.decide(french, fine, decision="accept")
    desk.decide(missed, decision="reject", reasons={"grounds": ["betting"]})
    (file := tmp_path / f"labelled.{output_format}").write_bytes(
        desk.get("/v1/decisions/labels", format=output_format).content
    )
    (charter := tmp_path / "harbour.toml").write_text(tomli_w.dumps(CHARTER))
    assessment = json.loads(cli("evaluate", file, "--charter", charter, "--format", "json").stdout)
    assert assessment["errors"] == []
    assert [mistake["id"] for mistake in assessment["worst_misses"]] == [missed["id"]]
    assert [mistake["id"] for mistake in assessment["worst_false_alarms"]] == [french["id"]]
    assert set(assessment["by_type"]) == {"doping", "betting"}


@pytest.mark.parametrize("first", ["anonymize", "risk"])
def test_masks_and_decisions_reach_the_file_whichever_feature_is_first(desk, first):
    batch = desk.send([OWNER], features=list(dict.fromkeys([first, "validate", "anonymize"])))
    (owner,) = desk.items(batch)
    category = "boats" if owner["category"] == "roads" else "roads"
    desk.decide(owner, decision="accept", category=category, masks=[mask(OWNER, "wombat")])
    (row,) = desk.table(f"/v1/batches/{batch}/file")
    assert (row["decision"], row["category"], row["engine_category"]) == ("accept", category, owner["category"])
    assert "wombat" not in desk.get(f"/v1/batches/{batch}/file", format="html").text


def test_a_batch_cannot_translate_what_it_has_yet_to_mask(desk):
    body = {"documents": [{"text": OWNER}], "features": ["translate", "anonymize"], "options": {"target": "en"}}
    answer = desk.api.post("/v1/batches", json=body)
    assert (answer.status_code, "before translate" in answer.text) == (422, True)
