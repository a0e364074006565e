"""A real PostgreSQL on loopback."""

import itertools
import signal
from contextlib import contextmanager

import psycopg

from tests.support.services import free_port, new_home, program

PASSWORD = "db-pass-5c1e"


class Postgres:
    def __init__(self, port):
        self._start, self._numbers = f"postgresql://team:{PASSWORD}@127.0.0.1:{port}", itertools.count()

    def new_database(self):
        """Its address."""
        name = f"history{next(self._numbers)}"
        with psycopg.connect(f"{self._start}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self._start}/{name}"

    def is_ready(self):
        try:
            psycopg.connect(f"{self._start}/postgres").close()
        except psycopg.OperationalError:
            return False
        return True


@contextmanager
def running_postgres():
    port = free_port()
    with new_home(refuses_root=True) as home:
        home.env["LC_ALL"] = "C"
        home.write("password", PASSWORD)
        home.run(
            program("initdb"),
            "-D",
            "data",
            "-U",
            "team",
            "--pwfile=password",
            "-A",
            "scram-sha-256",
            "-E",
            "UTF8",
            "-N",
        )
        server = Postgres(port)
        words = [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", ""]
        with home.serving(*words, is_ready=server.is_ready, ending=signal.SIGINT):
            yield server
