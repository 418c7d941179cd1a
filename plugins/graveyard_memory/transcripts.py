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
from graveyard_memory.logfiles import (
    Activity,
    blocks,
    is_whole,
    notable_lines,
    parse_record,
    transcripts_in,
)
from graveyard_memory.path_matching import PathMatcher, Target
from graveyard_memory.records import Means, Session, Use
from graveyard_memory.timestamps import latest, parse_timestamp


@dataclass
class Tally:
    uses: Counter[Means] = field(default_factory=Counter)
    failures: int = 0
    last_use: datetime | None = None


class Span(NamedTuple):
    """When and where one transcript was written."""

    key: str
    session: str
    repository: Path | None
    times: tuple[datetime, ...]
    """Its beginning, and the last of each hour in which it was written to."""
    is_idle: bool

    @property
    def first(self) -> datetime:
        return self.times[0]

    @property
    def last(self) -> datetime:
        return max(self.times)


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
        self.matcher = PathMatcher(claude_dir, folders)
        self._repository = cache(repository_root)
        for key in project_keys(claude_dir):
            logs = claude_dir / "projects" / key
            for path in transcripts_in(logs, self._could_not_list):
                # A session's subagents log in a folder of its name.
                self._open(key, path.relative_to(logs).parts[0].removesuffix(".jsonl"), path)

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

    def _open(self, key: str, name: str, path: Path) -> None:
        try:
            with path.open("rb") as file:
                if file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
                    self.unreadable.append(str(path))
                    return
                file.seek(0)
                self._read(key, name, file, datetime.fromtimestamp(path.stat().st_mtime, UTC))
        except OSError:
            self.unreadable.append(str(path))

    def _read(self, key: str, name: str, file: BinaryIO, written: datetime) -> None:
        session, activity = Session(self.matcher, written), Activity()
        for block in blocks(file, self._skip_oversized):
            for line, has_needle in notable_lines(block, self.matcher.needles, session.wants_next):
                if not is_whole(line):
                    self._skip_damaged(line)
                    continue
                session.note_opening(line)
                if has_needle or session.awaits(line):
                    self._interpret(line, session)
            activity.read(block)
        self._count(session.finish())
        if first := session.began:
            cwd = Path(session.cwd)
            repository = self._repository(cwd) if cwd.is_absolute() else None
            times = (first, *activity.times)
            self._spans.append(Span(key, name, repository, times, activity.is_idle))

    def _skip_oversized(self, pieces: Iterable[bytes]) -> None:
        self.oversized_lines += 1
        for piece in pieces:
            self._salvage(piece)

    def _skip_damaged(self, line: bytes) -> None:
        if line.removeprefix(codecs.BOM_UTF8).strip():
            self.damaged_lines += 1
            self._salvage(line)

    def _interpret(self, line: bytes, session: Session) -> None:
        record = parse_record(line)
        if record is None:
            self._skip_damaged(line)
        elif (uses := session.read(record)) is not None:
            self._count(uses)
        elif (parse_timestamp(record.get("timestamp")) or self.since) >= self.since:
            self.unknown_records += self._salvage(line)

    def _salvage(self, line: bytes) -> bool:
        """Note the entries that a skipped line names. True if it concerns a memory folder."""
        if not any(map(line.lower().__contains__, self.matcher.needles)):
            return False
        text = line.replace(b"\\\\", b"/").replace(b"\\n", b" ").decode(errors="replace")
        self.unclear.update(self.matcher.named_in(text))
        return bool(self.matcher.folders_in(text))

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
