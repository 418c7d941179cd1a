"""One streaming pass over every project's transcripts, which leaves only counts and dates."""

import codecs
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import BinaryIO, NamedTuple

from graveyard_memory.folder import Folder
from graveyard_memory.locate import Place, project_keys, repository_root
from graveyard_memory.logfiles import LONGEST_LINE, folder_of, parse_record, pieces, transcripts_in
from graveyard_memory.moments import latest, parse_moment
from graveyard_memory.records import Means, Session, Use
from graveyard_memory.watch import Target, Watch

_OVERLAP = 4096  # Between the pieces of a line, so that no path is cut in two.


@dataclass
class Tally:
    uses: Counter[Means] = field(default_factory=Counter)
    failures: int = 0
    last_use: datetime | None = None


class Span(NamedTuple):
    """When and where one transcript was written."""

    key: str
    repository: Path | None
    first: datetime
    last: datetime


class Usage:
    """Every project is read, since worktrees and subfolders log apart from their memory."""

    def __init__(self, claude_dir: Path, folders: Sequence[Folder], since: datetime) -> None:
        self.since = since
        self.tallies: dict[Folder, dict[str, Tally]] = {f: defaultdict(Tally) for f in folders}
        self.unclear: set[Target] = set()
        """Named by a line that could not be understood, so possibly in use."""
        self.damaged_lines = self.oversized_lines = self.unknown_records = 0
        self.unreadable: list[str] = []
        self._spans: list[Span] = []
        self._counted: set[int] = set()
        self._watch = Watch(claude_dir, folders)
        self._repository = cache(repository_root)
        for key in project_keys(claude_dir):
            for path in transcripts_in(claude_dir / "projects" / key, self._could_not_list):
                self._open(key, path)

    def spans_of(self, place: Place) -> list[Span]:
        """The transcripts, within the window, of the sessions that loaded this project's index."""
        return [
            span
            for span in self._spans
            if span.last >= self.since
            and (span.key == place.key or (place.project and span.repository == place.project))
        ]

    def _could_not_list(self, error: OSError) -> None:
        self.unreadable.append(str(error.filename))

    def _open(self, key: str, path: Path) -> None:
        try:
            with path.open("rb", buffering=2**20) as file:
                if file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
                    self.unreadable.append(str(path))
                    return
                file.seek(0)
                self._read(key, file, datetime.fromtimestamp(path.stat().st_mtime, UTC))
        except OSError:
            self.unreadable.append(str(path))

    def _read(self, key: str, file: BinaryIO, written: datetime) -> None:
        session = Session(self._watch, written)
        needles = self._watch.needles
        first, cwd, newest = None, "", b""
        for line in pieces(file):
            if not line.endswith((b"}\n", b"}\r\n")) and self._is_skipped(line, file):
                continue
            if b'"timestamp"' in line:
                newest = line
                if not (first and cwd):
                    record = parse_record(line) or {}
                    first = first or parse_moment(record.get("timestamp"))
                    cwd = cwd or folder_of(record)
            if any(map(line.lower().__contains__, needles)) or (
                session.calls and session.awaits(line)
            ):
                self._interpret(line, session)
        self._count(session.finish())
        if first:
            last = parse_moment((parse_record(newest) or {}).get("timestamp")) or first
            repository = self._repository(Path(cwd)) if Path(cwd).is_absolute() else None
            self._spans.append(Span(key, repository, min(first, last), max(first, last)))

    def _is_skipped(self, line: bytes, file: BinaryIO) -> bool:
        if len(line) == LONGEST_LINE and not line.endswith(b"\n"):
            self.oversized_lines += 1
            self._salvage(line)
            while not line.endswith(b"\n") and (more := file.readline(LONGEST_LINE)):
                line = line[-_OVERLAP:] + more
                self._salvage(line)
            return True
        if line.rstrip().endswith(b"}"):
            return False
        if line.removeprefix(codecs.BOM_UTF8).strip():
            self.damaged_lines += 1
            self._salvage(line)
        return True

    def _interpret(self, line: bytes, session: Session) -> None:
        record = parse_record(line)
        if record is None:
            self.damaged_lines += 1
            self._salvage(line)
        elif (uses := session.read(record)) is not None:
            self._count(uses)
        elif (parse_moment(record.get("timestamp")) or self.since) >= self.since:
            self.unknown_records += self._salvage(line)

    def _salvage(self, line: bytes) -> bool:
        """Note the entries that a skipped line names. True if it concerns a memory folder."""
        if not any(map(line.lower().__contains__, self._watch.needles)):
            return False
        text = line.replace(b"\\\\", b"/").replace(b"\\n", b" ").decode(errors="replace")
        self.unclear.update(self._watch.named_in(text))
        return bool(self._watch.folders_in(text))

    def _count(self, uses: Iterable[Use]) -> None:
        for use in uses:
            if use.when < self.since or hash(use) in self._counted:
                continue
            self._counted.add(hash(use))
            tally = self.tallies[use.target.folder][use.target.name]
            if use.failed:
                tally.failures += 1
            else:
                tally.uses[use.means] += 1
                tally.last_use = latest(tally.last_use, use.when)
