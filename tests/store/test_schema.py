import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic import command

from evenhand.core.errors import ConfigurationError
from evenhand.core.settings import load_settings
from evenhand.store.migrate import alembic_config, open_database


def test_the_migrations_make_the_models(database_url):
    with closing(open_database(load_settings(database_url=database_url))) as database, database.write() as session:
        command.check(alembic_config(session.connection()))


def test_processes_that_start_together_migrate_once(database_url):
    settings = load_settings(database_url=database_url)
    with ThreadPoolExecutor(4) as pool:
        databases = list(pool.map(open_database, [settings] * 4))
    with databases[0].read() as session:
        assert session.scalar(sa.text("SELECT count(*) FROM erasures")) == 1
    for database in databases:
        database.close()


def test_a_later_releases_database_is_refused(tmp_path):
    settings = load_settings(home=tmp_path)
    with closing(open_database(settings)) as database, database.write() as session:
        session.execute(sa.text("UPDATE evenhand_version SET version_num = '9999'"))
    with pytest.raises(ConfigurationError, match="later release"):
        open_database(settings)


def test_sqlite_is_private_and_enforces_references(tmp_path):
    with closing(open_database(load_settings(home=tmp_path / "100% é?"))) as database, database.read() as session:
        assert session.scalar(sa.text("PRAGMA foreign_keys")) == 1
        assert database.file.stat().st_size > 0
        assert stat.S_IMODE(database.file.stat().st_mode) == 0o600


@pytest.mark.parametrize("url", ["mysql://me:hunter2@localhost/db", "hunter2", "sqlite://"])
def test_a_bad_url_is_named_without_its_password(url):
    with pytest.raises(ConfigurationError, match="EVENHAND_DATABASE_URL") as raised:
        open_database(load_settings(database_url=url))
    assert "hunter2" not in str(raised.value)


def test_a_file_that_is_not_a_database_is_named_and_kept(tmp_path):
    (tmp_path / "evenhand.sqlite").write_text("Minutes of the meeting. " * 50)
    with pytest.raises(ConfigurationError, match="not a database"):
        open_database(load_settings(home=tmp_path))
    assert (tmp_path / "evenhand.sqlite").read_text().startswith("Minutes")
