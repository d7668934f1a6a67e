from contextlib import closing

import sqlalchemy as sa
from alembic import command

from evenhand.core.settings import load_settings
from evenhand.jobs.erasure import erase_expired
from evenhand.store.database import Database
from evenhand.store.migrate import VERSION_TABLE, alembic_config
from evenhand.store.queue.models import Band, Contribution, Entry, Tally
from tests.moderation.desk import BAD, DOUBTFUL, FINE, Desk
from tests.store.test_deletion import age, count


def copy_as_before_the_queue(database, url):
    """A database at 0001, with all of this one's data that it has columns for."""
    with closing(Database(load_settings(database_url=url))) as old, old.write() as writing, database.read() as reading:
        command.upgrade(alembic_config(writing.connection()), "0001")
        schema = sa.MetaData()
        schema.reflect(writing.connection())
        for table in schema.sorted_tables:
            rows = reading.execute(sa.select(table)).mappings().all()
            if rows and table.name not in (VERSION_TABLE, "erasures"):
                # Read back, a null in a JSON column would be written as JSON's own.
                for row in rows:
                    writing.execute(
                        sa.insert(table).values({name: cell for name, cell in row.items() if cell is not None})
                    )
        if not old.file:
            for name in ("charters", "events"):
                writing.execute(sa.text(f"SELECT setval('{name}_id_seq', 100)"))


def test_a_database_from_before_the_queue_upgrades_whole(serve, desk, database_url):
    desk.api.post("/v1/features/validate", json={"text": BAD})
    desk.send([BAD], ["bias"])
    finished = desk.send([FINE, BAD, DOUBTFUL, BAD], ["validate", "anonymize"])
    halfway = desk.send([DOUBTFUL] * 2, work=False)
    desk.api.runner(halfway, 0, 1)
    copy_as_before_the_queue(desk.api.database, database_url)
    upgraded = serve(database_url=database_url)
    for path in ("/v1/queue", "/v1/overview", "/v1/runs", "/v1/batches", f"/v1/batches/{finished}/results"):
        assert upgraded.get(path, headers=desk.headers).json() == desk.get(path).json()
    upgraded.work()
    after = Desk(upgraded)
    assert [item["group"]["size"] for item in after.queue(state="waiting")["items"]] in ([2, 2, 1], [2, 1, 2])
    assert after.decide(after.queue()["items"][0], whole_group=True, decision="reject")["count"] == 2


def test_deletion_and_expiry_take_the_queues_rows_with_them(serve, database_url):
    desk = Desk(serve(database_url=database_url, retention_days=7))
    expiring, deleted = desk.send([BAD]), desk.send([BAD, FINE], work=False)
    desk.api.runner(deleted, 0, 1)
    desk.decide(*desk.queue()["items"], decision="reject")
    assert count(desk.api, Band) > 0
    desk.api.delete(f"/v1/batches/{deleted}")
    assert [line["batch_id"] for line in desk.get("/v1/decisions").json()["items"]] == [expiring]
    age(desk.api, 8)
    erase_expired(desk.api.service.engine, desk.api.database)
    assert [count(desk.api, table) for table in (Contribution, Entry, Tally, Band)] == [0] * 4


def test_a_deleted_statement_is_in_no_file(desk):
    batch = desk.send(["The quokka sells steroids."])
    desk.decide(*desk.items(batch), decision="reject", reasons={"explanation": "A wombat saw it."})
    assert b"wombat" in desk.api.stored_bytes()
    desk.api.delete(f"/v1/batches/{batch}")
    assert [word for word in (b"quokka", b"wombat") if word in desk.api.stored_bytes()] == []
