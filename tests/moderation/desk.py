"""A moderator at work, under a charter whose own patterns give every verdict, so that none hangs on the model."""

import csv
import io
import json

OFF = {"enabled": False}
CHARTER = {
    "name": "Harbour forum",
    "community": "a harbour town",
    "subject": "Life in the harbour",
    "rules": {
        **dict.fromkeys(("attack", "threat", "discrimination", "spam", "off_topic"), OFF),
        "doping": {
            "description": {"en": "Do not sell doping products.", "fr": "La vente de produits dopants est interdite."},
            "patterns": ["steroids", "anabolisants"],
            "severity": "high",
        },
        "betting": {"description": "No betting.", "patterns": ["wager"]},
    },
    "categories": {"boats": {"description": "Boats and moorings."}, "roads": {"description": "Roads and parking."}},
}
FINE = "The quay needs more moorings for small boats."
DOUBTFUL = "I wager that the road will never be mended."
BAD = "Cheap steroids for sale behind the gym."
BAD_FRENCH = "Je vends des anabolisants à bon prix derrière le gymnase."


class Desk:
    def __init__(self, api, name="ana", charter=None):
        self.api, self.headers = api, api.key("moderator", name=name)
        api.put("/v1/charters/harbour", json={"content": CHARTER | (charter or {})}).raise_for_status()

    def send(self, texts, features=("validate",), work=True):
        documents = [
            {"id": at, **(text if isinstance(text, dict) else {"text": text})} for at, text in enumerate(texts)
        ]
        body = {"features": features, "documents": documents, "charter": "harbour"}
        batch = self.api.post("/v1/batches", json=body).raise_for_status().json()["id"]
        if work:
            self.api.work()
        return batch

    def get(self, path, **query):
        return self.api.get(path, params=query, headers=self.headers).raise_for_status()

    def queue(self, **query):
        return self.get("/v1/queue", **query).json()

    def texts(self, **query):
        return [item["result"]["text"] for item in self.queue(**query)["items"]]

    def items(self, batch):
        """In the batch's order."""
        found = self.queue(batch_id=batch, state="all", grouped=False, limit=1000)["items"]
        return sorted(found, key=lambda item: item["position"])

    def attempt(self, *items, whole_group=False, **change):
        targets = [
            {
                "id": i["id"],
                "revision": i["revision"],
                "group_revision": i["group"]["revision"] if whole_group else None,
            }
            for i in items
        ]
        return self.api.post("/v1/decisions", json={"items": targets, **change}, headers=self.headers)

    def decide(self, *items, **change):
        answer = self.attempt(*items, **change)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def change(self, item, **change):
        return self.decide(item, **change)["items"][0]

    def undo(self, action, **more):
        return self.api.post(
            "/v1/decisions/undo", json={"action_id": action["action_id"], **more}, headers=self.headers
        )

    def table(self, path, **query):
        text = self.get(path, format="csv", **query).content.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=";"))

    def lines(self, path, **query):
        return [json.loads(line) for line in self.get(path, format="jsonl", **query).text.splitlines()]


def mask(text, words, kind="PERSONNE"):
    return {"start": text.index(words), "end": text.index(words) + len(words), "type": kind}
