"""The user's folder: settings, rules, and what earlier runs did."""

import datetime
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Generic, TypeVar

import filelock
import msgspec

from collector.config import Config, load_config
from collector.errors import Refusal
from collector.records import Document, Transaction
from collector.rules import load_rules

T = TypeVar("T")
STATE_VERSION = 1


class Progress(msgspec.Struct, frozen=True):
    since: datetime.date
    until: datetime.date
    is_whole: bool


class Consent(msgspec.Struct, frozen=True):
    reach: str
    by: str
    how: str
    recorded: str
    until: str
    is_withdrawn: bool


class Table(Generic[T]):
    """Records of one type by key, in the order in which they came."""

    def __init__(self, database: sqlite3.Connection, name: str, record: type[T]) -> None:
        self._database, self._name = database, name
        rows = database.execute("SELECT key, body FROM records WHERE kind = ? ORDER BY rowid", (name,))
        self.all: dict[str, T] = {key: msgspec.json.decode(body, type=record) for key, body in rows}

    def put(self, key: str, record: T) -> None:
        self.all[key] = record
        self._database.execute(
            "INSERT INTO records VALUES (?, ?, ?)"
            " ON CONFLICT DO UPDATE SET body = excluded.body WHERE body != excluded.body",
            (self._name, key, msgspec.json.encode(record).decode()),
        )

    def forget(self, key: str) -> None:
        del self.all[key]
        self._database.execute("DELETE FROM records WHERE kind = ? AND key = ?", (self._name, key))


class Workspace:
    """What is put in its tables is lost unless `commit` follows, so a step is stored whole or not at all."""

    def __init__(self, folder: Path, config: Config, database: sqlite3.Connection) -> None:
        self.folder, self.commit = folder, database.commit
        self.config = config
        self.rules = load_rules(folder)
        self.documents = Table(database, "document", Document)
        self.transactions = Table(database, "transaction", Transaction)
        self.seen = Table(database, "seen", list[str])  # of a message without invoices, only the senders
        self.consents = Table(database, "consent", list[Consent])
        self.progress = Table(database, "progress", Progress)
        self.statements = Table(database, "statement", list[str])  # each file's transactions
        self.facts = Table(database, "fact", str)

    def copy_of(self, document: Document) -> Path:
        return self.folder / "documents" / f"{document.id}.{document.extension}"

    def document(self, key: str) -> Document:
        if key not in self.documents.all:
            raise Refusal("bad_input", f"There is no document {key}. `invoices.py review` lists their ids.")
        return self.documents.all[key]

    def with_status(self, status: str) -> list[Document]:
        return [one for one in self.documents.all.values() if one.status == status]


@contextmanager
def open_workspace(folder: Path) -> Iterator[Workspace]:
    config = load_config(folder)  # before anything is written there
    path = folder / "state.sqlite"
    try:
        with filelock.FileLock(folder / ".lock", timeout=0), closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA secure_delete = ON")  # what is forgotten as private must not linger
            version = database.execute("PRAGMA user_version").fetchone()[0]
            if version > STATE_VERSION:
                raise Refusal("bad_state", f"{path} is of a newer version of this skill. Upgrade it.")
            if version == 0:
                database.executescript(
                    "CREATE TABLE IF NOT EXISTS records (kind TEXT, key TEXT, body TEXT, PRIMARY KEY "
                    f"(kind, key));PRAGMA user_version = {STATE_VERSION};"
                )
            yield Workspace(folder, config, database)
    except filelock.Timeout as error:
        raise Refusal("busy", "Another run is using this workspace. Wait until it ends.") from error
    except sqlite3.DatabaseError as error:
        raise Refusal("bad_state", f"{path} cannot be used: {error}.") from error
