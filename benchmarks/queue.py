"""The first page of the moderators' queue, with 5,000 contributions and with 50,000.

    python -m benchmarks.queue [--postgresql]

The engine reviews a few texts of each verdict. Their results are then given to all the rows, which are stored, grouped
and decided as a worker and a moderator would. A fifth are copies of a few campaigns, of which the largest comes first.
Times are the best of 15 requests through the whole application, taken in turn, so other programs do not skew the ratio.
"""

import argparse
import random
import tempfile
import time
from contextlib import ExitStack

import sqlalchemy as sa

from evenhand import Evenhand
from evenhand.core.document import Document
from evenhand.jobs.review import Plan
from evenhand.server.submission import Submission, submit
from evenhand.store import batches, charters
from evenhand.store.models import Run
from evenhand.store.summary import result_columns
from tests.server.local import local_service
from tests.server.postgres import Postgres

SIZES = (5_000, 50_000)
CHUNK = 64
FEATURES = (("validate", {}), ("anonymize", {}))
CAMPAIGNS = (
    "Bande de connards, je vais tous vous buter si vous fermez la piscine cet été.",
    "Gagnez 500 € par jour depuis chez vous, cliquez ici : http://argent-facile.example",
    "Nous demandons au conseil municipal de maintenir l'ouverture de l'école du port à la rentrée.",
)
ORDINARY = (
    *("Il faudrait des bancs sur le port.", "Les loyers sont trop chers pour les jeunes.", "Plus de pistes cyclables."),
    *("Ouvrir la médiathèque le dimanche.", "Please plant more trees.", "Le maire est un abruti.", "Ferme-la, crétin."),
)
PAGES = {
    "The first page": {},
    "of those that wait": {"state": "waiting"},
    "of one batch": {"batch_id": None},
    "of one verdict": {"verdict": "accept"},
    "of one category": {"category": "logement"},
    "of the decided": {"state": "decided"},
    "without grouping": {"grouped": False},
    "of a search": {"search": "port"},
}


def contributions(count):
    """Each text, with the reviewed one whose results it takes."""
    chance = random.Random(0)
    vocabulary = ["".join(chance.choices("aeioulmnprstcdv", k=chance.randint(2, 9))) for _ in range(3000)]
    for number in range(count):
        if chance.random() < 0.2:
            model = chance.choices(CAMPAIGNS, (3, 1, 1))[0]
            yield f"{model} {number}", model
        else:
            model = chance.choice(ORDINARY)
            yield " ".join([model, *chance.choices(vocabulary, k=25)]), model


def fill(api, reviewed, count):
    """Returns the batch's id, and the CPU time that storing and queueing each result took."""
    texts, database = list(contributions(count)), api.database
    with database.read() as session:
        plan = Plan(FEATURES, api.service.engine.charter, charters.find(session, charters.DEFAULT).id)
    batch = submit(database, api.service.settings, Submission("", [(plan, Document(text)) for text, _ in texts]))
    with database.read() as session:
        ids = session.scalars(sa.select(Run.id).order_by(Run.position)).all()
    started = time.process_time()
    for start in range(0, count, CHUNK):
        chunk = zip(ids[start : start + CHUNK], texts[start : start + CHUNK], strict=True)
        rows = [reviewed[model] | {"id": run_id, "search_text": text.lower()} for run_id, (text, model) in chunk]
        with database.write() as session:
            batches.finish(session, batch.id, rows)
    spent = (time.process_time() - started) / count
    items = api.get("/v1/queue", params={"offset": 100, "limit": count // 50}).json()["items"]
    targets = [{"id": item["id"], "revision": 0} for item in items]
    api.post("/v1/decisions", json={"items": targets, "decision": "accept"}).raise_for_status()
    if not database.file:  # As autovacuum would, within minutes.
        with database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.execute(sa.text("VACUUM ANALYZE"))
    return batch.id, spent


def seconds(api, query):
    started = time.perf_counter()
    answer = api.get("/v1/queue", params=query)
    spent = time.perf_counter() - started
    assert len(answer.json()["items"]) == 50
    return spent


def report(label, small, large):
    print(f"{label:<28}{1000 * small:>9.2f} ms{1000 * large:>9.2f} ms{large / small:>8.2f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--postgresql", action="store_true")
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres()) if parser.parse_args().postgresql else None
        models = (*CAMPAIGNS, *ORDINARY)
        by_feature = (dict(zip(dict(FEATURES), row, strict=True)) for row in Evenhand().run_together(FEATURES, models))
        reviewed = dict(zip(models, map(result_columns, by_feature), strict=True))
        queues, queueing = [], []
        for size in SIZES:
            home = stack.enter_context(tempfile.TemporaryDirectory())
            url = postgres.new_database() if postgres else f"sqlite:///{home}/queue"
            api = stack.enter_context(local_service(Evenhand(home=home, database_url=url)))
            batch_id, spent = fill(api, reviewed, size)
            queues.append((api, batch_id))
            queueing.append(spent)
        print(f"{'':<28}{SIZES[0]:>12,}{SIZES[1]:>12,}{'ratio':>8}")
        for label, query in PAGES.items():
            asked = [
                (api, query | {"batch_id": batch_id} if "batch_id" in query else query) for api, batch_id in queues
            ]
            report(label, *map(min, zip(*([seconds(*each) for each in asked] for _ in range(15)), strict=True)))
        report("Storing a result (CPU)", *queueing)


if __name__ == "__main__":
    main()
