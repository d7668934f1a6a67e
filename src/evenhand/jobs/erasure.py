"""Deletes runs and batches from everywhere that their text went."""

from collections.abc import Sequence
from datetime import timedelta

from evenhand.api import Evenhand
from evenhand.store import deletion
from evenhand.store.columns import now
from evenhand.store.database import Database
from evenhand.store.scrubbing import catch_up, scrub


def erase(engine: Evenhand, database: Database, ids: Sequence[str], *, promptly: bool = True) -> None:
    """`ids` are of batches and of single runs."""
    with database.write() as session:
        deletion.delete(session, ids)
    engine.tools.llm.forget()
    scrub(database, promptly=promptly)


def erase_expired(engine: Evenhand, database: Database) -> None:
    while days := engine.settings.retention_days:
        with database.read() as session:
            ids = deletion.expired(session, now() - timedelta(days=days))
        if not ids:
            break
        erase(engine, database, ids, promptly=False)
    catch_up(database)
