from concurrent.futures import ThreadPoolExecutor

import pytest

from evenhand.server.moderation import deciding
from tests.moderation.desk import BAD, DOUBTFUL, FINE, Desk, mask


def test_a_decision_is_logged_with_who_when_and_the_versions(any_desk):
    batch = any_desk.send([BAD])
    (item,) = any_desk.items(batch)
    decided = any_desk.change(item, decision="reject")
    (line,) = any_desk.get("/v1/decisions", batch_id=batch).json()["items"]
    assert line.items() >= decided["latest"].items()
    assert (line["moderator"], line["decision"], line["grounds"], line["excerpt"]) == ("ana", "reject", ["doping"], BAD)
    assert line["created_at"] == line["decided_at"] >= item["received_at"]
    assert line["versions"] == item["result"]["metadata"]["versions"]
    assert all(line["versions"][part] for part in ("model", "rules", "charter"))
    assert any_desk.get(f"/v1/queue/{item['id']}").json() == decided


def test_the_second_moderator_is_told_who_was_first_and_changes_nothing(any_desk):
    ben = Desk(any_desk.api, "ben")
    batch = ben.send([DOUBTFUL, BAD])
    doubtful, bad = ben.items(batch)
    any_desk.decide(bad, decision="accept")
    refused = ben.attempt(doubtful, bad, decision="reject")
    assert (refused.status_code, refused.json()["detail"]) == (409, "nothing was changed, as meanwhile ana accepted 1")
    assert [(c["run_id"], c["moderator"], c["decision"]) for c in refused.json()["conflicts"]] == [
        (bad["id"], "ana", "accept")
    ]
    assert [item["revision"] for item in ben.items(batch)] == [0, 1]
    assert ben.change(ben.items(batch)[1], decision="reject")["latest"]["decided_by"] == "ben"


def test_of_moderators_who_act_at_once_exactly_one_wins(any_desk):
    batch = any_desk.send([BAD, DOUBTFUL])
    items = any_desk.items(batch)
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda n: any_desk.attempt(*items[:: (-1) ** n], decision="reject"), range(6)))
    assert sorted(answer.status_code for answer in answers) == [200, *[409] * 5]
    assert any_desk.get("/v1/decisions").json()["total"] == any_desk.get(f"/v1/batches/{batch}").json()["decided"] == 2


def test_a_change_made_while_statements_are_drafted_is_not_overwritten(desk, monkeypatch):
    (item,) = desk.items(desk.send([BAD]))
    draft = deciding.draft

    def slow_draft(*arguments, **options):
        Desk(desk.api, "ben").decide(item, decision="accept")
        return draft(*arguments, **options)

    monkeypatch.setattr(deciding, "draft", slow_draft)
    assert desk.attempt(item, decision="reject").json()["conflicts"][0]["moderator"] == "ben"


def test_undo_goes_back_step_by_step_and_the_log_only_grows(any_desk):
    desk = any_desk
    (item,) = desk.items(desk.send([BAD]))
    other = "boats" if item["category"] == "roads" else "roads"
    first = desk.decide(item, decision="reject", category=other)
    second = Desk(desk.api, "ben").decide(first["items"][0], decision="accept")
    assert second["items"][0]["latest"]["statement"] is None
    assert desk.undo(first).status_code == 409
    restored = desk.undo(second).json()["items"][0]["latest"]
    assert (restored["decided_by"], restored["statement"]) == ("ana", first["items"][0]["latest"]["statement"])
    assert desk.undo(second).status_code == 409
    undone = desk.undo(first).json()
    assert (undone["items"][0]["latest"]["decision"], undone["items"][0]["category"]) == (None, item["category"])
    assert desk.undo(undone).json()["items"][0]["category"] == other
    log = desk.get("/v1/decisions", run_id=item["id"]).json()["items"]
    assert [line["decision"] for line in log] == ["reject", None, "reject", "accept", "reject"]
    assert log[2]["undoes"] == second["action_id"]
    assert desk.undo({"action_id": "unknown"}).status_code == 404


def test_one_of_a_bulk_can_be_undone_or_reopened(desk):
    batch = desk.send([BAD, DOUBTFUL, FINE])
    action = desk.decide(*desk.items(batch), decision="accept")
    assert desk.undo(action, ids=[action["items"][0]["id"]]).json()["count"] == 1
    desk.decide(action["items"][1], decision="reopen")
    assert desk.texts(state="waiting") == [BAD, DOUBTFUL]


def test_recategorising_decides_nothing_and_keeps_who_decided(desk):
    (item,) = desk.items(desk.send([DOUBTFUL]))
    other = "boats" if item["category"] == "roads" else "roads"
    moved = desk.change(item, category=other)
    assert (moved["category"], moved["latest"]["changes"], desk.texts(state="waiting")) == (
        other,
        ["category"],
        [DOUBTFUL],
    )
    back = Desk(desk.api, "ben").change(desk.change(moved, decision="accept"), category=item["category"])["latest"]
    assert (back["category"], back["decided_by"], back["moderator"]) == (None, "ana", "ben")


def test_a_request_that_makes_no_sense_says_why_and_changes_nothing(desk, monkeypatch):
    batch = desk.send([BAD, FINE])
    bad, fine = desk.items(batch)
    for items, change, reason in [
        ([bad], {}, "give a decision"),
        ([bad], {"category": "trains"}, "only boats, roads"),
        ([bad, fine], {"decision": "reject"}, "choose a ground on which to reject item 2"),
        ([bad], {"decision": "reject", "reasons": {"grounds": ["spam"]}}, "no rule spam"),
        ([bad], {"decision": "accept", "statement": "No."}, "only a contribution that is rejected"),
        ([bad, fine], {"masks": []}, "one contribution at a time"),
        ([bad], {"masks": [{"start": 0, "end": 999, "type": "EMAIL"}]}, "outside the text"),
        ([bad], {"masks": [mask(BAD, "Cheap"), mask(BAD, "heap")]}, "overlap"),
    ]:
        refused = desk.attempt(*items, **change)
        assert (refused.status_code, reason in refused.text) == (422, True), refused.text
    assert desk.attempt(bad, fine | {"id": "gone"}, decision="accept").status_code == 404
    monkeypatch.setattr(deciding, "MOST_CHANGED", 1)
    assert desk.attempt(bad, fine, decision="accept").status_code == 413
    assert desk.get("/v1/decisions").json()["total"] == 0


@pytest.mark.parametrize("features", [["validate"], ["validate", "anonymize"]])
def test_masks_can_be_mended_whether_or_not_the_batch_masked(desk, features):
    text = "🙂 Write to ann@example.org about the blue barge, at berth 12."
    (item,) = desk.items(desk.send([text], features))
    assert bool(item["masking"]) == ("anonymize" in features)
    proposed = desk.get(f"/v1/queue/{item['id']}/masking").json()
    (email,) = [found for found in proposed["masks"] if found["type"] == "EMAIL"]
    assert (text[email["start"] : email["end"]], "[EMAIL_1]" in proposed["text"]) == ("ann@example.org", True)
    masks = [mask(text, "berth 12", "ADRESSE"), mask(text, "ann@example.org", "EMAIL")]
    mended = desk.change(item, masks=masks)["masking"]
    assert (mended["source"], mended["text"]) == (
        "moderator",
        "🙂 Write to [EMAIL_1] about the blue barge, at [ADRESSE_1].",
    )
    assert desk.change(item | {"revision": 1}, masks=[])["masking"]["text"] == text


def test_a_text_whose_names_were_not_looked_for_needs_a_person(serve):
    class Broken:
        def read(self, passages):
            raise RuntimeError("out of memory")

    desk = Desk(serve({"encoder": Broken()}))
    masked, plain = desk.send([FINE], ["validate", "anonymize"]), desk.send([FINE])
    (item,) = desk.queue(state="waiting")["items"]
    assert (item["batch_id"], item["verdict"], item["masking"]["complete"]) == (masked, "accept", False)
    assert desk.lines(f"/v1/batches/{masked}/published") == []
    assert desk.api.get(f"/v1/batches/{plain}/published").status_code == 503


def test_odd_characters_and_unreadable_rows_go_through_every_route(serve, database_url):
    odd = "nul\0 {brace} 100% \\ 🙂"
    desk = Desk(serve(database_url=database_url), charter={"categories": {}})
    rows = [{"text": f"{BAD} {odd}", "category": odd, "lang": "x\0"}, {"image": "not a picture"}, ""]
    batch = desk.send(rows, ["validate", "anonymize"])
    for item in desk.items(batch):
        desk.get(f"/v1/queue/{item['id']}/masking")
        reasons = {"legal_ground": odd, "explanation": odd}
        rejected = desk.change(item, decision="reject", reasons=reasons, category=f"{odd}!")
        desk.decide(rejected, decision="accept")
        desk.undo({"action_id": desk.get("/v1/decisions").json()["items"][0]["action_id"]}).raise_for_status()
    assert desk.queue(state="all")["counts"]["state"]["decided"] == 3
    for name in ("search", "category", "language", "finding_type", "group_id"):
        desk.queue(state="all", offset=10**9, **{name: odd})
    assert len(desk.table(f"/v1/batches/{batch}/file")) == 3
    desk.decide(*desk.items(batch), decision="accept")
    for path in (f"/v1/batches/{batch}/published", "/v1/decisions/labels"):
        assert [row["text"] for row in desk.lines(path)] == [rows[0]["text"]]
    assert desk.get("/v1/overview", days=36_500).json()["accepted"] == 3
