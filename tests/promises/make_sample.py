"""Saves what this release stores, for later ones to open: `python -m tests.promises.make_sample`."""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import tomli_w

from evenhand import Evenhand
from evenhand.store import keys
from tests.server.local import local_service

SAMPLES = Path(__file__).with_name("samples")
ROLES = ("admin", "moderator", "client")

CHARTER = {
    "format": 1,
    "name": "Jardins de Valmont",
    "community": "les jardiniers de Valmont",
    "subject": "La vie des jardins partagés.",
    "persona": "You moderate a gardeners' forum.",
    "appeals": {"fr": "Écrivez à jardins@example.org."},
    "subject_examples": ["Le robinet de la parcelle 12 fuit."],
    "allowed_terms": ["Claire Morel"],
    "silenced_rules": ["en.gender.doorman"],
    "rules": {
        "spam": {"description": "Pas de publicité.", "enabled": False},
        "selling": {
            "description": {"en": "Produce is not sold here.", "fr": "On ne vend pas sa récolte ici."},
            "patterns": ["à vendre", "# € le (kilo|panier)"],
            "unless": ["pas à vendre"],
            "severity": "high",
        },
    },
    "encouraged": {"question": "Une question"},
    "thresholds": {"attack": {"review": 0.6, "reject": 0.95}},
    "categories": {
        "cultures": {"description": "Semis, sol et récoltes", "examples": ["Les limaces ont mangé mes salades."]},
        "site": {"description": "Allées, cabanes, eau et portail"},
    },
}
CATALOGUE = {
    "format": 1,
    "risk": [
        {
            "id": "OWN-1",
            "subdomain": "1.1",
            "name": {"en": "Scoring CVs breaks our agreement", "fr": "Noter les CV enfreint notre accord"},
            "description": "Our agreement rules out software that scores CVs and shortlists applicants.",
            "severity": "HIGH",
            "harm": "rights",
            "needs": ["scores", "hiring|work"],
            "unless": ["chat"],
        }
    ],
    "action": [
        {"id": "OWN-A1", "nist": "GOVERN 1.1", "text": "Ask the works council.", "treats": ["OWN-1", "RISK0001"]}
    ],
}
RUNS = {
    "bias": "We want a young salesman 🙂",
    "validate": "Tomates à vendre.",
    "classify": "Le portail ferme mal.",
    "anonymize": "Mme Durand, 06 39 98 12 34.",
    "correct": "Les enfant joue.",
    "translate": "Already in English.",
    "risk": "Our software scores CVs and shortlists applicants.",
}
EXPORT = """id;Auteur;Titre;Texte
007;Anne Roux;Robinet;Le robinet fuit. Appelez Mme Roux au 06 39 98 12 34.
8;Paul Vidal;Portail;Le trésorier est un connard.
9;Léa Petit;Tomates;Tomates à vendre.
10;Luc Blanc;;
"""


def signed(name):
    """The sample's keys open nothing but the sample."""
    return {"Authorization": f"Bearer {keys.PREFIX}sample_{name}"}


def make_sample(folder):
    with tempfile.TemporaryDirectory() as home:
        engine = Evenhand(home=home, require_keys=True, llm_provider="none", database_url=f"sqlite:///{home}/sample")
        with local_service(engine, headers=signed("admin")) as api:
            api.event_hooks["response"] = [lambda answer: answer.raise_for_status()]
            _add_keys(api)
            paths = [*_add_charters(api), *_add_runs(api), *_add_batches(api)]
            answers = [{"path": path, "answer": api.get(path).json()} for path in paths]
            with closing(sqlite3.connect(api.database.file)) as connection:
                dump = list(connection.iterdump())
    files = {
        "charter.toml": tomli_w.dumps(CHARTER),
        "catalogue.toml": tomli_w.dumps(CATALOGUE),
        "database.sql": "\n".join([*dump, ""]),
        "answers.jsonl": "".join(f"{json.dumps(answer, ensure_ascii=False)}\n" for answer in answers),
    }
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_text(content, encoding="utf-8")


def _add_keys(api):
    with api.database.write() as session:
        for name, role in [*zip(ROLES, ROLES, strict=True), ("revoked", "admin")]:
            key, _ = keys.create(session, name, role, 0 if role == "admin" else 600)
            key.digest = keys.digest(signed(name)["Authorization"].removeprefix("Bearer "))
        keys.revoke(session, key.id)


def _add_charters(api):
    for content in (CHARTER | {"allowed_terms": []}, CHARTER):
        api.put("/v1/charters/gardens", json={"content": content})
    return ["/v1/charters/gardens/versions", "/v1/charters/gardens?number=1", "/v1/charters/gardens"]


def _add_runs(api):
    options = {"risk": {"top_k": 1, "rmf_per_risk": 1}, "translate": {"target": "en"}}
    for feature, text in RUNS.items():
        request = {"text": text, "charter": "gardens", "options": options.get(feature, {})}
        api.post(f"/v1/features/{feature}", json=request, headers=signed("client"))
    api.post("/api/v1/validate", json={"title": "Bancs", "body": "Il faudrait des bancs sur le port."})
    background = api.post("/v1/runs", json={"feature": "bias", "text": "A digital native."}).json()["id"]
    api.work()
    return ["/v1/runs", f"/v1/runs/{background}/events"]


def _add_batches(api):
    form = {"features": ["validate", "anonymize"], "charter": "gardens"}
    finished = api.post("/v1/batches/upload", data=form, files={"file": ("export.csv", EXPORT)}).json()["id"]
    job = api.post("/v1/batch", json={"items": [{"content": "We want a salesman."}]}).json()["job_id"]
    api.work()
    api.post(f"/v1/batches/{api.submit(['Plus de fleurs.'])}/cancel")
    api.submit(["Ce texte attend encore."])
    listed = ["/v1/batches", f"/v1/batches/{finished}/results?order=priority", f"/v1/batch/{job}"]
    return [*listed, *_add_decisions(api, finished)]


def _add_decisions(api, batch):
    def decide(position, **change):
        item = api.get(f"/v1/queue/{runs[position]['id']}").json()
        request = {"items": [{"id": item["id"], "revision": item["revision"]}], **change}
        return api.post("/v1/decisions", json=request, headers=signed("moderator")).json()["action_id"]

    runs = api.get(f"/v1/batches/{batch}/results").json()["items"]
    decide(0, decision="accept", category="cultures", masks=[{"start": 37, "end": 51, "type": "TELEPHONE"}])
    decide(1, decision="reject", reasons={"grounds": ["attack"], "explanation": "Une insulte."})
    api.post("/v1/decisions/undo", json={"action_id": decide(2, decision="accept")})
    return ["/v1/queue?state=all", "/v1/decisions"]


if __name__ == "__main__":
    if (target := SAMPLES / version("evenhand")).exists():
        sys.exit(f"{target} exists. A released sample is never made again: raise the version first.")
    make_sample(target)
