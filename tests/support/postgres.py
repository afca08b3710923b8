"""A scratch PostgreSQL cluster on loopback, gone when the tests end."""

import os
import secrets
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

from referee.settings import FILE
from tests.support.servers import free_port


class Cluster:
    def __init__(self, url):
        self.url = url

    def run(self, sql):
        with psycopg.connect(f"{self.url}/postgres", autocommit=True) as connection:
            connection.execute(sql)

    def create(self, name, folder, template="template0"):
        """A database, and a data folder whose settings name it."""
        self.run(f"CREATE DATABASE {name} TEMPLATE {template}")
        folder.mkdir(exist_ok=True)
        (folder / FILE).write_text(f'database_url = "{self.url}/{name}"\n')

    def drop(self, name):
        self.run(f"DROP DATABASE {name} WITH (FORCE)")


def programs():
    # Debian keeps them off the PATH.
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    assert found, "--postgres needs PostgreSQL's server programs, such as initdb"
    return Path(found).resolve().parent


@contextmanager
def cluster():
    # PostgreSQL will not run as root.
    user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    port, password = free_port(), secrets.token_hex(8)
    with TemporaryDirectory() as scratch:

        def run(program, *arguments):
            command = [programs() / program, "-D", "cluster", *arguments]
            subprocess.run(command, check=True, user=user, cwd=scratch, stdout=subprocess.DEVNULL)

        Path(scratch, "password").write_text(password)
        if user:
            shutil.chown(scratch, user)
        run("initdb", "-U", "referee", "--pwfile=password", "-A", "md5", "-E", "UTF8", "--no-locale", "-N")
        options = f"-p {port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off"
        run("pg_ctl", "-o", options, "-l", "log", "start")
        try:
            yield Cluster(f"postgresql://referee:{password}@127.0.0.1:{port}")
        finally:
            run("pg_ctl", "-m", "immediate", "stop")
