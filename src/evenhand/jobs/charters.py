"""Keeps the charters in use at hand, as parsing one for each request would cost more than the review."""

from functools import lru_cache

from evenhand.core.charter import Charter
from evenhand.store.database import Database
from evenhand.store.models import CharterVersion


@lru_cache(maxsize=32)
def stored_charter(database: Database, charter_id: int) -> Charter:
    with database.read() as session:
        return Charter.model_validate(session.get_one(CharterVersion, charter_id).content)
