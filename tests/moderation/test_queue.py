import random
from collections import Counter

import pytest
import sqlalchemy as sa

from evenhand.store.queue.models import Band
from tests.moderation.desk import BAD, BAD_FRENCH, DOUBTFUL, FINE, Desk

PETITION = "We ask the council to keep the old lighthouse open to visitors on every day of the summer."


def test_those_that_need_a_person_come_first_and_the_worst_first(any_desk):
    batch = any_desk.send([FINE, DOUBTFUL, {"image": "not a picture"}, BAD])
    page = any_desk.queue()
    assert [item["verdict"] for item in page["items"]] == ["reject", "review", "failed", "accept"]
    assert page["counts"]["state"] == {"waiting": 3, "undecided": 4, "decided": 0, "all": 4}
    assert (page["items"][0]["charter"], page["items"][0]["charter_number"]) == ("harbour", 1)
    any_desk.decide(page["items"][0], decision="reject")
    assert any_desk.texts(state="all") == [DOUBTFUL, "", FINE, BAD]
    assert any_desk.texts(state="waiting") == [DOUBTFUL, ""]
    assert any_desk.texts(state="all", offset=2, limit=1) == [FINE]
    assert any_desk.texts(offset=9) == []
    shown = any_desk.get(f"/v1/batches/{batch}").json()
    assert (shown["waiting"], shown["decided"], shown["charter"]) == (2, 1, "harbour")


def test_each_filter_narrows_the_rows_and_the_other_filters_counts(any_desk):
    desk = any_desk
    first, second = desk.send([FINE, DOUBTFUL, BAD]), desk.send([BAD_FRENCH])
    desk.decide(*desk.items(first)[:2], category="boats")
    desk.decide(desk.items(first)[2], *desk.items(second), category="roads")
    assert desk.texts(batch_id=second) == desk.texts(language="fr") == [BAD_FRENCH]
    assert desk.texts(verdict="review") == desk.texts(finding_type="betting") == [DOUBTFUL]
    assert desk.texts(category="boats") == [DOUBTFUL, FINE]
    assert desk.texts(search="DERRIERE gymnase") == [BAD_FRENCH]
    assert desk.texts(search="%") == desk.texts(finding_type="dop") == desk.texts(batch_id="no\0ne") == []
    counts = desk.queue(verdict="reject", language="en")["counts"]
    assert counts["verdict"] == {"accept": 1, "review": 1, "reject": 1}
    assert counts["language"] == {"en": 1, "fr": 1}
    assert (counts["category"], counts["finding_type"]) == ({"roads": 1}, {"doping": 1})
    assert desk.queue(search="gym")["counts"]["verdict"] == {"reject": 2}


def test_only_batches_that_validate_are_moderated(desk):
    desk.api.post("/v1/features/validate", json={"text": BAD})
    desk.api.post("/v1/runs", json={"feature": "validate", "text": BAD})
    desk.send([BAD], ["bias"])
    desk.send([DOUBTFUL], ["anonymize", "validate"])
    assert [(item["result"]["text"], item["verdict"]) for item in desk.queue()["items"]] == [(DOUBTFUL, "review")]


@pytest.mark.parametrize(
    "route",
    [
        *("GET /v1/queue", "GET /v1/queue/a", "GET /v1/queue/a/masking", "POST /v1/queue/a/statement"),
        *("GET /v1/overview", "GET /v1/decisions", "GET /v1/decisions/file", "GET /v1/decisions/labels"),
        *("POST /v1/decisions", "POST /v1/decisions/undo"),
    ],
)
def test_a_client_may_not_moderate(serve, route):
    api = serve()
    assert api.request(*route.split(), json={}, headers=api.key("client")).status_code == 403


def test_near_duplicates_are_one_row_whichever_chunk_they_came_in(any_desk):
    desk = any_desk
    copies = [PETITION, f"{PETITION} Thank you!", PETITION.upper().replace("OLD", "ANCIENT"), PETITION]
    other = "We ask the council to close the new car park to visitors at night."
    batch = desk.send([copies[0], FINE, copies[1], other, *copies[2:], f"{PETITION} Buy steroids."], work=False)
    for start in (4, 0, 2, 0, 6):
        desk.api.runner(batch, start, start + 2)
    page = desk.queue()
    assert [(item["position"], item["group"]["size"]) for item in page["items"]] == [(6, 1), (0, 4), (1, 1), (3, 1)]
    assert (page["total"], page["contributions"]) == (4, 7)
    assert desk.texts(group_id=page["items"][1]["group"]["id"]) == copies
    assert desk.texts(search="ancient") == [copies[2]]
    assert desk.queue(search="lighthouse")["total"] == 2
    assert desk.queue(grouped=False)["total"] == 7
    with desk.api.database.read() as session:
        assert session.scalars(sa.select(Band)).all() == []


def test_a_group_is_decided_at_once_but_for_members_decided_before(desk):
    batch = desk.send([BAD, f"{BAD} Today.", f"{BAD} Now!", FINE])
    desk.decide(desk.items(batch)[0], decision="accept")
    leader = desk.queue(state="waiting")["items"][0]
    assert (leader["position"], leader["group"]["size"]) == (1, 2)
    action = desk.decide(leader, whole_group=True, decision="reject")
    assert action["count"] == 2
    assert [item["latest"] and item["latest"]["decision"] for item in desk.items(batch)] == [
        "accept",
        "reject",
        "reject",
        None,
    ]
    assert [item["group"]["size"] for item in desk.queue(state="decided")["items"]] == [1, 2]
    assert desk.undo(action).json()["count"] == 2
    assert desk.queue(state="waiting")["contributions"] == 2


def test_a_group_that_changed_unseen_is_not_decided(desk):
    batch = desk.send([BAD] * 3, work=False)
    desk.api.runner(batch, 0, 2)
    seen = desk.queue()["items"][0]
    desk.api.work()
    assert desk.attempt(seen, whole_group=True, decision="reject").json()["conflicts"] == []
    seen = desk.queue()["items"][0]
    Desk(desk.api, "ben").decide(desk.items(batch)[2], decision="accept")
    refused = desk.attempt(seen, whole_group=True, decision="reject")
    assert (refused.status_code, "ben accepted 1" in refused.json()["detail"]) == (409, True)


def test_the_counts_and_the_groups_follow_any_series_of_changes(any_desk):
    desk, chance = any_desk, random.Random(7)
    batch = desk.send([chance.choice([FINE, DOUBTFUL, BAD, PETITION]) for _ in range(16)], work=False)
    actions = []
    for step in range(24):
        if step % 3 == 0:
            desk.api.runner(batch, 14 - step // 3 * 2, 16)
        some = chance.sample(desk.items(batch), 2)
        change = chance.choice(
            [{"decision": d} for d in ("accept", "reopen")] + [{"category": "roads"}, {"category": "boats"}]
        )
        rejection = {"decision": "reject", "reasons": {"grounds": ["betting"]}}
        actions.append(
            desk.decide(*some, whole_group=chance.random() < 0.2, **chance.choice([change, change, rejection]))
        )
        if chance.random() < 0.4:
            assert desk.undo(chance.choice(actions[-2:])).status_code in (200, 409)
        items, page = desk.items(batch), desk.queue(state="all")
        stacks = [(item["group"]["id"], item["latest"] and item["latest"]["decision"]) for item in items]
        expected = {stacks.index(stack): size for stack, size in Counter(stacks).items()}
        assert {items.index(item): item["group"]["size"] for item in page["items"]} == expected
        assert page["counts"]["category"] == Counter(item["category"] for item in items)
        assert page["counts"]["state"]["decided"] == sum(bool(decision) for _, decision in stacks)
        assert desk.get(f"/v1/batches/{batch}").json()["waiting"] == len(desk.texts(state="waiting", grouped=False))


def test_the_overview_counts_volumes_and_overrulings(any_desk):
    desk = any_desk
    assert desk.get("/v1/overview").json()["overruled_share"] is None
    batch = desk.send([FINE, DOUBTFUL, BAD, BAD_FRENCH])
    other = desk.send([DOUBTFUL])
    fine, doubtful, bad, french = desk.items(batch)
    desk.decide(fine, doubtful, french, decision="accept")
    desk.decide(bad, decision="reject", category="boats" if bad["category"] == "roads" else "roads")
    shown = desk.get("/v1/overview", days=2).json()
    names = ("total", "reject", "waiting", "accepted", "rejected", "overruled", "recategorised")
    assert [shown[name] for name in names] == [5, 2, 1, 3, 1, 1, 1]
    assert shown["overruled_share"] == pytest.approx(1 / 3)
    assert [(row["verdict"], row["accepted"]) for row in shown["by_verdict"][:3]] == [
        ("accept", 1),
        ("review", 1),
        ("reject", 1),
    ]
    assert sum(row["total"] for row in shown["by_category"]) == 5
    assert {row["finding_type"]: row["overruled"] for row in shown["by_finding_type"]} == {"doping": 1, "betting": 0}
    assert shown["by_day"][0]["day"] == fine["received_at"][:10]
    assert [sum(day[name] for day in shown["by_day"]) for name in ("total", "decisions")] == [5, 4]
    assert desk.get("/v1/overview", batch_id=other).json()["total"] == 1
    assert desk.texts(state="decided", overruled=True) == [BAD_FRENCH]
