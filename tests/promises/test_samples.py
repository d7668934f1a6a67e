"""What every release saved opens whole."""

import json
import re
import sqlite3
import tomllib
from contextlib import closing
from importlib.metadata import version

import pytest

from evenhand.features.charter.loading import load_charter
from evenhand.features.risk.catalogue import load_catalogue
from tests.promises.make_sample import ROLES, SAMPLES, signed
from tests.server.local import local_service


@pytest.fixture(params=sorted(SAMPLES.iterdir()), ids=lambda folder: folder.name)
def sample(request):
    return request.param


@pytest.fixture
def api(sample, make_engine, tmp_path):
    """Today's server, started on that release's database."""
    with closing(sqlite3.connect(tmp_path / "evenhand.sqlite")) as connection:
        connection.executescript((sample / "database.sql").read_text(encoding="utf-8"))
    with local_service(make_engine(home=tmp_path, require_keys=True), headers=signed("admin")) as api:
        yield api


def lost(saved, read, where=""):
    """What was saved and is not read back. Further fields are no loss."""
    if isinstance(saved, dict) and isinstance(read, dict):
        return [each for key in saved for each in lost(saved[key], read.get(key, ...), f"{where}/{key}")]
    if isinstance(saved, list) and isinstance(read, list | tuple) and len(saved) == len(read):
        return [each for at in range(len(saved)) for each in lost(saved[at], read[at], f"{where}/{at}")]
    return [] if saved == read else [where]


def test_a_loss_is_seen():
    saved = {"items": [{"id": 1, "note": None}], "total": 1}
    assert lost(saved, {"items": [{"id": 1, "note": None, "new": 2}], "total": 1}) == []
    assert lost(saved, {"items": [{"id": 2}], "total": 1}) == ["/items/0/id", "/items/0/note"]
    assert lost(saved, {"items": [], "total": 1}) == ["/items"]


def test_this_release_has_a_sample():
    assert (SAMPLES / version("evenhand")).is_dir(), "run `python -m tests.promises.make_sample`"


def test_the_server_answers_as_that_release_did(sample, api):
    recorded = [json.loads(line) for line in (sample / "answers.jsonl").read_text(encoding="utf-8").splitlines()]
    assert recorded
    for each in recorded:
        answer = api.get(each["path"]).raise_for_status().json()
        assert lost(each["answer"], answer, each["path"]) == []


def test_keys_keep_their_roles_and_their_runs(api):
    assert [api.get("/v1/server", headers=signed(role)).json()["role"] for role in ROLES] == list(ROLES)
    assert api.get("/v1/server", headers=signed("revoked")).status_code == 401
    own, everyones = (api.get("/v1/runs", headers=signed(role)).json()["total"] for role in ("client", "moderator"))
    assert 0 < own < everyones


def test_a_waiting_batch_is_finished(api):
    (waiting,) = api.get("/v1/batches", params={"status": "pending"}).json()["items"]
    api.work()
    (item,) = api.get(f"/v1/batches/{waiting['id']}/results").json()["items"]
    assert (item["status"], item["result"]["text"]) == ("success", "Ce texte attend encore.")


def test_an_uploaded_file_still_gives_its_reviewed_file(api):
    (batch,) = (each for each in api.get("/v1/batches").json()["items"] if each["has_file"])
    reviewed = api.get(f"/v1/batches/{batch['id']}/file").raise_for_status().text
    assert "007;Anne Roux" in reviewed
    assert "[TELEPHONE_1]" in reviewed


def test_a_saved_decision_can_be_undone(api):
    (rejected,) = api.get("/v1/queue", params={"state": "all", "decision": "reject"}).json()["items"]
    undone = api.post("/v1/decisions/undo", json={"action_id": rejected["latest"]["action_id"]}).raise_for_status()
    assert undone.json()["items"][0]["latest"]["decision"] is None


def test_a_stored_charter_still_applies(api):
    text = "Courges de ma parcelle du jardin à vendre."
    result = api.post("/v1/features/validate", json={"text": text, "charter": "gardens"}).json()
    assert (result["verdict"], result["findings"][0]["type"]) == ("reject", "selling")


def test_the_charter_file_is_read_whole(sample):
    file = sample / "charter.toml"
    assert lost(tomllib.loads(file.read_text(encoding="utf-8")), load_charter(file).model_dump()) == []


def test_the_catalogue_file_is_read_whole(sample):
    file = sample / "catalogue.toml"
    catalogue = load_catalogue(file)
    entries = {"risk": catalogue.risks, "action": catalogue.actions}
    read = {kind: [each.model_dump() for each in entries[kind] if each.id in catalogue.own] for kind in entries}
    assert lost(tomllib.loads(file.read_text(encoding="utf-8")), read | {"format": 1}) == []


def test_a_sample_names_no_folder_of_the_machine_that_made_it(sample):
    for file in sample.iterdir():
        assert not re.search(
            r"(?<![\w<])/(home|root|tmp|usr|var|Users)/|site-packages", file.read_text(encoding="utf-8")
        )
