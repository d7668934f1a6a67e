import os
import random
from contextlib import closing

import pytest

from evenhand.core.settings import load_settings
from evenhand.store.migrate import open_database
from evenhand.store.scrubbing import catch_up, scrub


@pytest.fixture
def database(tmp_path):
    """Rows that grew in no order, as runs do, so that SQLite moved them between pages. Then the odd ones went."""
    chance = random.Random(0)
    with closing(open_database(load_settings(home=tmp_path))) as database:
        with database.write() as session:
            execute = session.connection().exec_driver_sql
            execute("CREATE TABLE notes (id INTEGER PRIMARY KEY, text TEXT)")
            for number in range(3000):
                execute("INSERT INTO notes VALUES (?, ?)", (number, ("kept ", "gone ")[number % 2] * 10))
            for number in chance.sample(range(3000), 1500):
                execute("UPDATE notes SET text = text || ? WHERE id = ?", ("." * chance.randrange(1500), number))
            execute("DELETE FROM notes WHERE id % 2")
        yield database


def on_disk(database):
    return b"".join(path.read_bytes() for path in database.file.parent.iterdir())


def test_no_fragment_of_a_moved_row_is_left(database):
    scrub(database, promptly=True)
    assert (b"kept" in on_disk(database), b"gone" in on_disk(database)) == (True, False)


def test_a_rewrite_that_was_put_off_is_made_a_day_later(database):
    scrub(database, promptly=False)
    catch_up(database)
    assert b"gone" in on_disk(database)
    os.utime(f"{database.file}.unscrubbed", (0, 0))
    catch_up(database)
    assert b"gone" not in on_disk(database)
