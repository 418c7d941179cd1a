"""The job database. A worker is alive for as long as the system holds its lock file."""

import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import ValidationError

from graveyard.api import GraveyardError
from graveyard_planner.jobs import Job

SCHEMA_VERSION = 2
_TABLES = (
    "jobs (id INTEGER PRIMARY KEY AUTOINCREMENT, state TEXT NOT NULL, data TEXT NOT NULL)",
    "checkpoints (job INTEGER, step TEXT, data TEXT NOT NULL, PRIMARY KEY (job, step))",
    "workers (id TEXT PRIMARY KEY)",
)
# The steps of version 1 whose answers have another shape now, and those that build on them.
_ASKED_AGAIN = ("design: sketch", "roadmap:", "risk:", "coherence", "grounding", "score of")


class Withdrawn(Exception):
    """The job is no longer this worker's: it was cancelled."""


class Queue:
    """Each method is one transaction, and first marks the jobs of dead workers as interrupted."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "planner"
        self.path = self._folder / "jobs.db"
        self._own_workers: set[str] = set()

    def add(self, job: Job) -> Job:
        with self._transaction() as db:
            added = db.execute("INSERT INTO jobs VALUES (NULL, ?, '')", (job.state,))
            job.id = added.lastrowid or 0
            _write(db, job)
        return job

    def jobs(self) -> list[Job]:
        """Newest first."""
        with self._transaction() as db:
            return _select(db, "ORDER BY id DESC")

    def get(self, job_id: int) -> Job:
        with self._transaction() as db:
            return _one(db, job_id)

    @contextmanager
    def editing(self, job_id: int, worker: str | None = None) -> Iterator[Job]:
        """A job that nobody else can change meanwhile. An exception leaves it as it was."""
        with self._transaction() as db:
            job = _one(db, job_id, worker)
            yield job
            _write(db, job)
            if job.state in ("complete", "cancelled"):
                db.execute("DELETE FROM checkpoints WHERE job = ?", (job.id,))

    def claim(self, worker: str) -> Job | None:
        """Give the oldest queued job to a worker."""
        with self._transaction() as db:
            for job in _select(db, "WHERE state = 'queued' ORDER BY id LIMIT 1"):
                job.state, job.worker = "running", worker
                _write(db, job)
                return job
        return None

    def checkpoints(self, job_id: int) -> dict[str, str]:
        with self._transaction() as db:
            return dict(db.execute("SELECT step, data FROM checkpoints WHERE job = ?", (job_id,)))

    def checkpoint(self, job: Job, step: str, data: str) -> None:
        with self._transaction() as db:
            _one(db, job.id, job.worker)
            db.execute("REPLACE INTO checkpoints VALUES (?, ?, ?)", (job.id, step, data))

    def forget(self, job: Job, steps: list[str]) -> None:
        with self._transaction() as db:
            _one(db, job.id, job.worker)
            rows = [(job.id, step) for step in steps]
            db.executemany("DELETE FROM checkpoints WHERE job = ? AND step = ?", rows)

    def has_worker(self) -> bool:
        with self._transaction() as db:
            return db.execute("SELECT 1 FROM workers").fetchone() is not None

    @contextmanager
    def working(self) -> Iterator[str]:
        """Be a live worker, with the id given, until the block or the process ends."""
        worker = uuid.uuid4().hex
        lock = FileLock(self._lock_path(worker))
        with self._transaction() as db:
            lock.acquire(timeout=0)
            db.execute("INSERT INTO workers VALUES (?)", (worker,))
        self._own_workers.add(worker)
        try:
            yield worker
        finally:
            self._own_workers.remove(worker)
            lock.release()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            # Checkpoints hold source code, so the folder is the user's alone.
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=30, isolation_level=None)) as db, db:
                db.execute("BEGIN IMMEDIATE")
                self._check_version(db)
                self._bury_dead_workers(db)
                yield db
        except (sqlite3.Error, OSError, ValidationError) as error:
            cause = "a job in it is damaged" if isinstance(error, ValidationError) else error
            raise GraveyardError(
                f"Cannot use the job database {self.path}: {cause}. Check the disk and the "
                "folder's permissions, or move the file away to start an empty queue."
            ) from error

    def _check_version(self, db: sqlite3.Connection) -> None:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > SCHEMA_VERSION:
            raise GraveyardError(
                f"{self.path} was written by a newer Graveyard (schema {version}; this one reads "
                f"{SCHEMA_VERSION}). Upgrade Graveyard to use it."
            )
        if version == 0:
            for table in _TABLES:
                db.execute(f"CREATE TABLE {table}")
        if version == 1:
            for step in _ASKED_AGAIN:
                db.execute("DELETE FROM checkpoints WHERE instr(step, ?) = 1", (step,))
        if version < SCHEMA_VERSION:
            db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")

    def _bury_dead_workers(self, db: sqlite3.Connection) -> None:
        # This runs inside the transaction, so two probes never mistake each other for the worker.
        workers = [worker for (worker,) in db.execute("SELECT id FROM workers")]
        for dead in (worker for worker in workers if not self._is_alive(worker)):
            db.execute("DELETE FROM workers WHERE id = ?", (dead,))
            for job in _select(db, "WHERE state = 'running'"):
                if job.worker == dead:
                    job.state, job.error = "interrupted", "Its worker stopped."
                    _write(db, job)
            with suppress(OSError):
                self._lock_path(dead).unlink()

    def _is_alive(self, worker: str) -> bool:
        if worker in self._own_workers:
            return True
        try:
            with FileLock(self._lock_path(worker), timeout=0):
                return False
        except Timeout:
            return True

    def _lock_path(self, worker: str) -> Path:
        return self._folder / f"worker-{worker}.lock"


def _select(db: sqlite3.Connection, clause: str, *values: object) -> list[Job]:
    rows = db.execute(f"SELECT data FROM jobs {clause}", values)
    return [Job.model_validate_json(data) for (data,) in rows]


def _one(db: sqlite3.Connection, job_id: int, worker: str | None = None) -> Job:
    """With a worker, only for as long as the job is that worker's."""
    # As text, since a number of any length may be asked for.
    for job in _select(db, "WHERE id = ?", str(job_id)):
        if worker and (job.state, job.worker) != ("running", worker):
            raise Withdrawn
        return job
    raise GraveyardError(f"There is no job {job_id}. `graveyard plan list` shows the jobs.")


def _write(db: sqlite3.Connection, job: Job) -> None:
    row = (job.state, job.model_dump_json(), job.id)
    db.execute("UPDATE jobs SET state = ?, data = ? WHERE id = ?", row)
