from contextlib import closing

import pytest

from evenhand.core.settings import load_settings
from evenhand.features.charter.loading import complete_charter
from evenhand.store import charters
from evenhand.store.migrate import open_database


def charter(name):
    return complete_charter({"name": name, "community": "a club", "subject": "The club."})


@pytest.fixture
def session(database_url):
    with closing(open_database(load_settings(database_url=database_url))) as database, database.write() as session:
        yield session


def names(session):
    return [stored.content["name"] for stored in reversed(charters.history(session, "default"))]


def test_an_edit_outlives_restarts_until_the_file_changes(session):
    charters.adopt(session, charter("file"), from_file=True)
    charters.save(session, "default", charter("edit"), "Ada")
    charters.adopt(session, charter("file"), from_file=True)
    assert names(session) == ["file", "edit"]
    charters.adopt(session, charter("new file"), from_file=True)
    assert names(session) == ["file", "edit", "new file"]


def test_a_new_packaged_charter_replaces_the_old_but_not_an_edit(session):
    for name in ("first", "first", "second"):
        charters.adopt(session, charter(name), from_file=False)
    charters.save(session, "default", charter("edit"), "Ada")
    charters.adopt(session, charter("third"), from_file=False)
    assert names(session) == ["first", "second", "edit"]
