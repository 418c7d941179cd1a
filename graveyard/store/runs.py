"""Run folders. One appears whole or not at all."""

import json
import re
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from graveyard.model.base import SCHEMA_VERSION
from graveyard.model.disk import discard, draft_of, is_stale, move
from graveyard.model.errors import GraveyardError, did_you_mean
from graveyard.model.run import Audit, Run, ScanReport
from graveyard.store.archived import read_archived
from graveyard.store.changes import compare
from graveyard.store.pairing import is_same_folder

LATEST = "latest"
_RUNS_SEARCHED = 50
_RUN_ID = re.compile(r"\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d\.\d{3}Z")
_FOLDER_NAME = re.compile(r"[a-z0-9][a-z0-9-]*")


class RunStore:
    """The runs under one root."""

    def __init__(self, root: Path, home: Path | None = None) -> None:
        self.folder = root / "runs"
        self.home = home or root

    def check_writable(self) -> None:
        """Find out before a scan, not after it."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.folder).close()
        except OSError as error:
            raise self._cannot_write(error) from error

    def _cannot_write(self, error: OSError) -> GraveyardError:
        return GraveyardError(
            f"Cannot write to {self.folder}: {error.strerror}. Choose another folder with "
            "--output-dir, or save nothing with --no-persist."
        )

    def save(self, run: Run, reports: Mapping[str, str]) -> Run:
        """Write a run, with its rendered reports by file name."""
        self.check_writable()
        try:
            with draft_of(self.folder / "run") as draft:
                _write(draft, run, reports)
                folder = self._publish(draft, datetime.now(UTC))
            self._point_latest(self.ids()[0])
        except OSError as error:
            raise self._cannot_write(error) from error
        with suppress(OSError):  # Earlier releases named their drafts so.
            for old in filter(is_stale, self.folder.glob(".draft-*")):
                discard(old)
        return replace(run, folder=folder)

    def _publish(self, draft: Path, moment: datetime) -> Path:
        while True:
            folder = self.folder / f"{moment:%Y-%m-%dT%H-%M-%S}.{moment.microsecond // 1000:03}Z"
            moment += timedelta(milliseconds=1)
            try:
                if not folder.exists():
                    move(draft, folder)
                    return folder
            except OSError:
                if not folder.exists():
                    raise

    def _point_latest(self, run_id: str) -> None:
        latest = self.folder / LATEST
        if latest.is_dir() and not latest.is_symlink():
            # A copy or a zip of the folder followed the link. It may be all there is of that run.
            move(latest, self.folder / f"{LATEST}-before-{run_id}")
        with draft_of(latest) as draft:
            try:
                draft.symlink_to(run_id, target_is_directory=True)
                draft.lstat()  # Some systems make no link, and report no error.
            except OSError:
                # Where links are not allowed, a text file names the run.
                draft.write_bytes(f"{run_id}\n".encode())
            try:
                draft.replace(latest)
            except OSError:
                # Windows cannot rename over a link to a folder.
                latest.unlink(missing_ok=True)
                move(draft, latest)

    def ids(self) -> list[str]:
        """Newest first."""
        names = (path.name for path in self.folder.glob("*Z"))
        return sorted(filter(_RUN_ID.fullmatch, names), reverse=True)

    def load(self, run_id: str = LATEST) -> Run:
        """By its id, the start of its id, or `latest`."""
        ids = self.ids()
        if not ids:
            raise GraveyardError(f"There are no runs in {self.folder}. Run `graveyard scan` first.")
        matches = ids if run_id == LATEST else [each for each in ids if each.startswith(run_id)]
        if not matches:
            raise GraveyardError(f"There is no run '{run_id}'. {did_you_mean(run_id, ids)}")
        folder = self.folder / matches[0]
        fields = _read_json(folder / "run.json", folder)
        version = fields.get("schemaVersion") if isinstance(fields, dict) else None
        if not isinstance(version, int):
            raise _damaged(folder, "run.json has no schemaVersion")
        if version > SCHEMA_VERSION:
            raise GraveyardError(
                f"The run {folder.name} has format version {version}, and this release reads "
                f"version {SCHEMA_VERSION}. Upgrade Graveyard to open it."
            )
        verdicts = _read_json(folder / "verdicts.json", folder)
        try:
            report = ScanReport.model_validate({**fields, "verdicts": verdicts})
        except ValidationError as error:
            raise _damaged(folder, _first_fault(error)) from error
        return Run(report, _SavedAudits(folder, report), folder)

    def readable(self) -> Iterator[Run]:
        """Newest first, passing over those that cannot be opened."""
        for run_id in self.ids():
            try:
                yield self.load(run_id)
            except GraveyardError:
                continue

    def with_changes(self, run: Run) -> Run:
        """The run with what has changed since the last one of the same repositories."""
        for old in islice(self.readable(), _RUNS_SEARCHED):
            was, now = old.report, run.report
            with suppress(GraveyardError):
                if was.provenance.selection == now.provenance.selection and is_same_folder(
                    old, run
                ):
                    changes = {"since_last_run": compare(old, run, read_archived(self.home))}
                    return replace(run, report=now.model_copy(update=changes))
        return run


class _SavedAudits(Mapping[str, Audit]):
    def __init__(self, folder: Path, report: ScanReport) -> None:
        self._folder = folder
        ids = (verdict.id for verdict in report.verdicts if _FOLDER_NAME.fullmatch(verdict.id))
        self._read: dict[str, Audit | None] = {
            repo_id: None for repo_id in ids if (folder / "repos" / repo_id).is_dir()
        }

    def __iter__(self) -> Iterator[str]:
        return iter(self._read)

    def __len__(self) -> int:
        return len(self._read)

    def __contains__(self, repo_id: object) -> bool:
        return repo_id in self._read

    def __getitem__(self, repo_id: str) -> Audit:
        if audit := self._read[repo_id]:
            return audit
        files = {
            part: self._folder / "repos" / repo_id / f"{part}.json" for part in Audit.model_fields
        }
        try:
            parts = {part: _read_json(file, self._folder) for part, file in files.items()}
            audit = self._read[repo_id] = Audit.model_validate(parts)
        except ValidationError as error:
            raise _damaged(self._folder, _first_fault(error)) from error
        return audit


def _write(folder: Path, run: Run, reports: Mapping[str, str]) -> None:
    fields = run.report.model_dump(mode="json")
    files = {name: text.encode(errors="backslashreplace") for name, text in reports.items()}
    files["verdicts.json"] = json.dumps(fields.pop("verdicts"), indent=2).encode()
    files["run.json"] = json.dumps(fields, indent=2).encode()
    folder.mkdir(mode=0o700)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    for repo_id, audit in run.audits.items():
        (folder / "repos" / repo_id).mkdir(parents=True)
        for part, model in audit:
            (folder / "repos" / repo_id / f"{part}.json").write_bytes(to_json(model).encode())


def to_json(model: BaseModel) -> str:
    """ASCII, so that no control character of a repository's reaches a terminal."""
    return model.model_dump_json(indent=2, ensure_ascii=True)


def _read_json(file: Path, folder: Path) -> Any:
    try:
        return json.loads(file.read_bytes())
    except OSError as error:
        raise _damaged(folder, f"{file.name}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise _damaged(folder, f"{file.name} is not valid JSON") from error


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"


def _damaged(folder: Path, cause: str) -> GraveyardError:
    return GraveyardError(
        f"The run in {folder} is damaged ({cause}). Choose another from `graveyard runs`, or "
        "scan again."
    )
