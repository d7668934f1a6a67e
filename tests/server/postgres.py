"""A real PostgreSQL of the tests' own, on loopback. `make test` installs the programs if they are missing."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg


def programs():
    """The folder that holds initdb and pg_ctl. Debian keeps it off the PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), shutil.which("initdb")]
    return found[0] and Path(found[0]).resolve().parent


class Postgres:
    def __enter__(self):
        assert programs(), "PostgreSQL is not installed: run `make postgres`"
        self._folder = Path(tempfile.mkdtemp(prefix="evenhand-postgres-"))
        self._user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self._run("initdb", "--username=evenhand", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-p {self._port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log", "--options", options)

    def stop(self):
        """As in a crash: no connection is told goodbye."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def new_database(self):
        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def dump(self, url):
        """Every row of every table, DBOS's too."""
        return self._run("pg_dump", "--data-only", url)

    def _url(self, database):
        return f"postgresql://evenhand@127.0.0.1:{self._port}/{database}"

    def _run(self, program, *arguments):
        variables = os.environ | {"PGDATA": str(self._folder / "data")}
        command = [programs() / program, *arguments]
        done = subprocess.run(command, user=self._user, cwd=self._folder, env=variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout
