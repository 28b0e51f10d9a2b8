"""The one SQLite file that holds all that is known of a class. Every other file is a view of it."""

import contextlib
import json
import sqlite3
import threading
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from sketches.errors import problem

FILE = "class.sqlite"

_FORMAT = 4
_TABLES = (
    "things (name TEXT PRIMARY KEY, json TEXT)",  # The class, its outcomes and its students' code.
    "facts (id TEXT PRIMARY KEY, json TEXT)",  # Changes and versions. Rows are only ever added.
    "written (hash TEXT, name TEXT, basis TEXT, PRIMARY KEY (hash, name))",  # Each view.
)


@contextlib.contextmanager
def opened(path: Path, patience: float, *, writes: bool = True) -> Iterator["Store"]:
    """Have a store for a block. A writer has it alone, and keeps only what it commits."""
    try:
        connection = sqlite3.connect(path, patience, isolation_level=None, check_same_thread=False)
        with contextlib.closing(connection):
            connection.execute("BEGIN EXCLUSIVE" if writes else "BEGIN")
            [[found]] = connection.execute("PRAGMA user_version")
            if found > _FORMAT:
                raise problem(f"{path} is from a newer release.", "upgrade papplet-classroom.")
            if writes:
                connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # Also between commits.
            if writes and not found:
                connection.execute(f"PRAGMA user_version = {_FORMAT}")
                for table in _TABLES:
                    connection.execute(f"CREATE TABLE {table}")
            yield Store(connection)
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            cause = f"Another run of `grade`, or of `review`, is writing to {path.parent}."
            raise problem(cause, "wait for it to end, and try again.") from None
        fix = "let any copying or syncing finish, check that the disk has room, and try again."
        raise problem(f"Cannot use {path}: {error}.", fix) from None


class Store:
    """Any thread may use it."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._lock = threading.RLock()
        self._used: set[str] = set()  # The things that have been asked for or put.

    def ask(self, query: str, *values: str) -> list[Any]:
        """Run a statement, and return its rows."""
        with self._lock:
            return self._connection.execute(query, values).fetchall()

    def commit(self) -> None:
        """Put all that has been changed safely on the disk, as one."""
        with self._lock:
            self.ask("COMMIT")
            self.ask("BEGIN")

    def get(self, name: str) -> Any:
        """Return a thing, or None."""
        self._used.add(name)
        found = self.ask("SELECT json FROM things WHERE name = ?", name)
        return json.loads(found[0][0]) if found else None

    def all_of(self, kind: str) -> dict[str, Any]:
        """Return the things whose names are this word, a space and a key, by that key."""
        found = self.ask("SELECT name, json FROM things WHERE name GLOB ?", f"{kind} *")
        return {name.partition(" ")[2]: json.loads(text) for name, text in found}

    def put(self, name: str, value: object) -> None:
        """Keep a thing, in place of any that has this name."""
        self._used.add(name)
        change = "DO UPDATE SET json = excluded.json WHERE json != excluded.json"
        self.ask(f"INSERT INTO things VALUES (?, ?) ON CONFLICT {change}", name, json.dumps(value))

    def drop_unused(self, kind: str) -> None:
        """Drop each thing of a kind that has not been used since the store was opened."""
        for [name] in self.ask("SELECT name FROM things WHERE name GLOB ?", f"{kind} *"):
            if name not in self._used:
                self.ask("DELETE FROM things WHERE name = ?", name)

    def facts(self) -> dict[str, str]:
        """Return the JSON of each fact, by its id."""
        return dict(self.ask("SELECT id, json FROM facts"))

    def add_facts(self, facts: Mapping[str, str]) -> None:
        """Add the facts that are not here yet."""
        self._connection.executemany("INSERT OR IGNORE INTO facts VALUES (?, ?)", facts.items())

    def last_fact(self) -> object:
        """Return a value that changes when facts are added, or when the file is swapped."""
        return self.ask("SELECT rowid, id FROM facts ORDER BY rowid DESC LIMIT 1")

    def take_in(self, other: "Store", kinds: list[str]) -> None:
        """Add what another copy has and this one lacks: facts, and things of some kinds."""
        self.add_facts(other.facts())
        add = self._connection.executemany
        add("INSERT OR IGNORE INTO written VALUES (?, ?, ?)", other.ask("SELECT * FROM written"))
        for kind in kinds:
            things = other.ask("SELECT * FROM things WHERE name GLOB ?", f"{kind} *")
            add("INSERT OR IGNORE INTO things VALUES (?, ?)", things)
