"""Results by content, in one SQLite file. A cache that fails is only a slower scan."""

import contextlib
import hashlib
import logging
import sqlite3
import threading
import time
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

T = TypeVar("T")
ModelT = TypeVar("ModelT", bound=BaseModel)
log = logging.getLogger(__name__)

_SCHEMA = """
PRAGMA auto_vacuum = FULL;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, stored_at REAL, value BLOB);
"""
_TRIM = """
DELETE FROM entries WHERE rowid IN (
  SELECT id FROM (
    SELECT rowid AS id, SUM(LENGTH(value) + 150) OVER (ORDER BY stored_at DESC, rowid) AS total
    FROM entries
  ) WHERE total > ?
)"""


def digest(*parts: object) -> str:
    """A key for anything whose `repr` is stable."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


class Cache:
    """Safe for several threads and processes. With no folder it holds nothing."""

    def __init__(self, folder: Path | None) -> None:
        self._path = folder / "results-v1.sqlite" if folder else None
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()

    def get(self, key: str, shape: type[ModelT]) -> ModelT | None:
        """The value, if it is there and whole. One that is not is made again, and replaced."""
        query = "SELECT value FROM entries WHERE key = ?"
        row = self._use(lambda db: db.execute(query, [key]).fetchone())
        try:
            return shape.model_validate_json(zlib.decompress(row[0])) if row else None
        except (zlib.error, TypeError, ValueError):
            return None

    def put(self, values: Mapping[str, bytes]) -> None:
        """Store values in one transaction."""
        if values and self._path:
            rows = [(key, time.time(), zlib.compress(value, 1)) for key, value in values.items()]
            self._use(lambda db: db.executemany("REPLACE INTO entries VALUES (?, ?, ?)", rows))

    def trim(self, most_bytes: int) -> None:
        """Once over the bound, drop the oldest entries until well under it."""
        size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        if (self._use(lambda db: db.execute(size).fetchone()[0]) or 0) > most_bytes:
            self._use(lambda db: db.execute(_TRIM, [most_bytes // 2]))

    def close(self) -> None:
        """It opens again when it is next used."""
        with self._lock:
            self._disconnect()

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _use(self, action: Callable[[sqlite3.Connection], T]) -> T | None:
        if self._path is None:
            return None
        with self._lock:
            try:
                if self._connection is None:
                    self._path.parent.mkdir(parents=True, exist_ok=True)
                    self._connection = sqlite3.connect(
                        self._path, timeout=10, check_same_thread=False
                    )
                    self._connection.executescript(_SCHEMA)
                with self._connection:
                    return action(self._connection)
            except (OSError, sqlite3.Error) as error:
                log.debug("The cache is not usable: %s", error)
                self._disconnect()
                # Its subclasses mean busy, full or read-only. The class itself means damaged.
                if type(error) is sqlite3.DatabaseError:
                    self._delete(self._path)
                return None

    @staticmethod
    def _delete(path: Path) -> None:
        for suffix in ("", "-wal", "-shm"):
            with contextlib.suppress(OSError):
                path.with_name(path.name + suffix).unlink()
