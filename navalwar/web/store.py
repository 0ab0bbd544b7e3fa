"""The one SQLite file. A battle is a record, and the steps that have been taken since it."""

from __future__ import annotations

import json
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import filelock

from navalwar.errors import NavalwarError
from navalwar.web.limits import MOST_BATTLES, Refused

FILE, FORMAT = "navalwar.sqlite", 1
_SCHEMA = f"""
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON;  -- without which macOS leaves a commit in the drive's cache
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS battles (
    id INTEGER PRIMARY KEY AUTOINCREMENT, request TEXT NOT NULL, owner TEXT NOT NULL,
    changed REAL NOT NULL, summary TEXT NOT NULL, seating TEXT NOT NULL, UNIQUE (request, owner));
CREATE TABLE IF NOT EXISTS records (
    battle INTEGER PRIMARY KEY REFERENCES battles ON DELETE CASCADE, record BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS steps (
    id INTEGER PRIMARY KEY, battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    step TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS steps_of_battle ON steps (battle);
CREATE TABLE IF NOT EXISTS seats (
    token TEXT PRIMARY KEY, battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    sides TEXT NOT NULL);
PRAGMA user_version = {FORMAT};
"""


class Entry(NamedTuple):
    """A battle as it is kept, or what must be kept of a change to one."""

    #: What the lobby shows of it.
    summary: dict[str, Any]
    seating: dict[str, Any]
    #: If there is one, it replaces the record and the steps that were kept before.
    record: bytes | None
    steps: Sequence[str] = ()


class Seat(NamedTuple):
    token: str
    battle: int
    #: The sides that it commands. A watcher has none.
    sides: tuple[str, ...]


class Store:
    """Any thread may use it. What a method writes is on the disk when it returns."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = folder / FILE
        self._sole = filelock.FileLock(folder / "serve.lock", timeout=0, thread_local=False)
        try:
            self._sole.acquire()
        except filelock.Timeout:
            why = "another navalwar serve is using this folder. Stop it, or give another --data"
            raise NavalwarError(f"{folder}: {why}.") from None
        path.touch(mode=0o600)
        self._lock = threading.RLock()
        self._db = sqlite3.connect(path, check_same_thread=False)
        try:
            if self._db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                raise sqlite3.DatabaseError("a newer navalwar wrote it")
            self._db.executescript(_SCHEMA)
        except sqlite3.DatabaseError as error:
            self.close()
            raise NavalwarError(f"{path}: cannot use it: {error}.") from error
        with self.transaction() as db:
            fresh = [secrets.token_urlsafe(18)]
            db.execute("INSERT OR IGNORE INTO settings VALUES ('key', ?)", fresh)
            #: The lobby's key, which lasts from one run to the next.
            self.key: str = db.execute("SELECT value FROM settings WHERE name = 'key'").fetchone()[
                0
            ]

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Lend the database. All that is written meanwhile is kept, or none of it."""
        try:
            with self._lock, self._db:
                yield self._db
        except sqlite3.Error as error:
            raise Refused(f"The database failed, and nothing was changed: {error}.", 507) from error

    def close(self) -> None:
        with self._lock:
            self._db.close()
        self._sole.release()

    def check_room(self) -> None:
        with self.transaction() as db:
            if db.execute("SELECT count(*) FROM battles").fetchone()[0] >= MOST_BATTLES:
                raise Refused(f"The server keeps at most {MOST_BATTLES} battles. Delete one.", 409)

    def add(self, entry: Entry, seats: Sequence[Sequence[str]], request: str, owner: str) -> int:
        """Keep a new battle. The same request, made again, gives the same battle."""
        with self.transaction() as db:
            asked = "SELECT id FROM battles WHERE request = ? AND owner = ?"
            if found := db.execute(asked, (request, owner)).fetchone():
                return int(found[0])
            self.check_room()
            new = "INSERT INTO battles VALUES (NULL, ?, ?, 0, '', '')"
            battle = db.execute(new, (request, owner)).lastrowid or 0
            rows = [(secrets.token_urlsafe(18), battle, json.dumps(sides)) for sides in seats]
            db.executemany("INSERT INTO seats VALUES (?, ?, ?)", rows)
            _write(db, battle, entry)
        return battle

    def change(self, battle: int, entry: Entry) -> None:
        with self.transaction() as db:
            _write(db, battle, entry)

    def load(self, battle: int) -> Entry:
        with self.transaction() as db:
            found = db.execute(
                "SELECT summary, seating, record FROM battles JOIN records ON battle = id "
                "WHERE id = ?",
                [battle],
            ).fetchone()
            if not found:
                raise Refused("This battle has been deleted.", 404)
            steps = db.execute("SELECT step FROM steps WHERE battle = ? ORDER BY id", [battle])
            summary, seating, record = found
            return Entry(json.loads(summary), json.loads(seating), record, [s for (s,) in steps])

    def delete(self, battle: int) -> None:
        with self.transaction() as db:
            db.execute("DELETE FROM battles WHERE id = ?", [battle])

    def seat(self, token: str) -> Seat:
        with self.transaction() as db:
            found = db.execute(
                "SELECT battle, sides FROM seats WHERE token = ?", [token]
            ).fetchone()
        if not found:
            raise Refused("No seat has this link. It is cut short, or its battle is deleted.", 404)
        return Seat(token, found[0], tuple(json.loads(found[1])))

    def battles(self) -> list[dict[str, Any]]:
        """Return each battle's summary, owner and seats, the latest first."""
        with self.transaction() as db:
            rows = db.execute("SELECT id, owner, changed, summary FROM battles ORDER BY -changed")
            found = {
                battle: json.loads(summary) | {"id": battle, "owner": owner, "changed": changed}
                for battle, owner, changed, summary in rows
            }
            for token, battle, sides in db.execute("SELECT * FROM seats ORDER BY rowid"):
                seat = {"token": token, "sides": json.loads(sides)}
                found[battle].setdefault("seats", []).append(seat)
        return list(found.values())


def _write(db: sqlite3.Connection, battle: int, entry: Entry) -> None:
    now = time.time(), json.dumps(entry.summary), json.dumps(entry.seating), battle
    update = "UPDATE battles SET changed = ?, summary = ?, seating = ? WHERE id = ?"
    if not db.execute(update, now).rowcount:
        raise Refused("This battle has been deleted.", 404)
    if entry.record is not None:
        db.execute("INSERT OR REPLACE INTO records VALUES (?, ?)", (battle, entry.record))
        db.execute("DELETE FROM steps WHERE battle = ?", [battle])
    db.executemany("INSERT INTO steps VALUES (NULL, ?, ?)", [(battle, s) for s in entry.steps])
