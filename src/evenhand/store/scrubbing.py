"""Takes what was deleted out of SQLite's files.

`secure_delete` overwrites a row where it stands. But the log still holds it, and a page that the row was once moved
from can keep a fragment, which only rewriting the whole file removes.
"""

import time
from contextlib import closing, suppress
from pathlib import Path

from evenhand.store.database import Database, outages

# Writers wait while the file is rewritten: about a second, at this size.
_SMALL_BYTES = 100 * 2**20
_DAY_SECONDS = 86_400


def scrub(database: Database, *, promptly: bool) -> None:
    """To call after a deletion. A small file can be rewritten `promptly`; otherwise that waits for `catch_up`."""
    if not database.file:
        return
    with suppress(FileExistsError):
        _debt(database).touch(exist_ok=False)
    _empty_log(database)
    if promptly and database.file.stat().st_size <= _SMALL_BYTES:
        _rewrite(database)


def catch_up(database: Database) -> None:
    """Rewrites the file a day after the first deletion that left it as it was."""
    with suppress(FileNotFoundError):
        if database.file:
            overdue = time.time() - _debt(database).stat().st_mtime > _DAY_SECONDS
            (_rewrite if overdue else _empty_log)(database)


def _rewrite(database: Database) -> None:
    _debt(database).unlink(missing_ok=True)  # First, so that a deletion made meanwhile is not written off.
    done = False
    try:
        _execute(database, "VACUUM")
        done = _empty_log(database)
    finally:
        if not done:
            _debt(database).touch()


def _empty_log(database: Database) -> bool:
    """False if a long reader was in the way."""
    ((busy, _, _),) = _execute(database, "PRAGMA wal_checkpoint(TRUNCATE)")
    return not busy


def _execute(database: Database, statement: str) -> list[tuple[int, ...]]:
    with outages(), closing(database.engine.raw_connection()) as connection:
        cursor = connection.cursor()
        cursor.execute(statement)
        return list(cursor.fetchall())


def _debt(database: Database) -> Path:
    return Path(f"{database.file}.unscrubbed")
