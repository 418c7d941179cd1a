"""Archives one repository, and removes it only when the archive is proved to hold it."""

import os
import stat
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from graveyard.api import GraveyardError, Host, real_path
from graveyard_actions.archive_store import ArchiveStore, sync
from graveyard_actions.locate import Located
from graveyard_actions.outside_links import history_outside, require_standalone
from graveyard_actions.packing import compare, digest, pack, read_items
from graveyard_actions.paths import from_report, from_text, to_text
from graveyard_actions.rebuildable import Candidate, candidates
from graveyard_actions.records import LeftOut, Record, open_verified
from graveyard_actions.removal import (
    Stamp,
    Stamps,
    delete,
    is_home_or_above,
    remove,
    require_own,
    require_removable,
)
from graveyard_actions.terminal import Progress, note
from graveyard_actions.tree import Changed, cause, opened, walk


class Archiver:
    def __init__(
        self, host: Host, store: ArchiveStore, progress: Progress, *, removes: bool
    ) -> None:
        self._host, self._store, self._progress, self._removes = host, store, progress, removes

    def archive(self, repo: Located) -> tuple[Record, Stamps]:
        """A verified archive, and the stamps of the folder that it was compared with."""
        top = repo.path
        self._require_allowed(repo)
        self._progress.step("Reading")
        found = list(candidates(self._host, top))
        before = self._survey(top)
        if self._removes:
            require_standalone(
                top, before, partial(self._is_part, top, found), self._neighbours(repo)
            )
        elif lender := history_outside(top):
            note(f"Note: history that {top} keeps in {lender} is not in its archive.")
        left_out = _left_out(found, before)
        proved = {f"{c.path}/{path}".rstrip("/"): s for c in found for path, s in c.stamps.items()}
        count = len(before) - len(proved)
        record, stamps = self._unchanged(top, left_out) or self._write(repo, left_out, count)
        # Nothing may have changed since the checks, and what was left out must be what was proved.
        inside = tuple(f"{path}/" for path in left_out)
        checked = {path: s for path, s in before.items() if not path.startswith(inside)} | proved
        if self._removes and (differing := checked.items() ^ stamps.items()):
            raise Changed(max(differing)[0])
        return record, stamps

    def remove(self, top: Path, record: Record, stamps: Stamps) -> None:
        self._host.mark_archived(top)
        remove(top, record.remains.name, stamps, self._progress)

    def finish(self, record: Record) -> None:
        """Delete what an interrupted removal left, once it is all found in the archive."""
        remains = record.remains
        self._progress.step("Comparing")
        with open_verified(record) as file:
            items = read_items(file, self._progress)
        left_out = {str(from_text(each.path)) for each in record.left_out}
        try:
            stamps = compare(remains, items, left_out, self._progress, is_half_deleted=True)
        except Changed as error:
            raise GraveyardError(
                f"{remains} is left from an interrupted removal, and its {error.path or 'top'} is "
                "not as in the archive. Take what you need, and delete it yourself."
            ) from error
        with opened(remains.parent) as parent:
            delete(parent, remains.name, stamps, self._progress)

    def _require_allowed(self, repo: Located) -> None:
        if is_home_or_above(repo.path):
            raise GraveyardError("It is your home folder, or holds it.")
        for folder in (self._store.folder, self._store.index):
            if folder.is_relative_to(repo.path):
                raise GraveyardError(f"It would hold its own archive, in {folder}.")
        if not self._removes:
            return
        if repo.link:
            raise GraveyardError(f"{repo.link} is a link. To remove its target, give that path.")
        require_removable(repo.path, self._host.home)
        for record in self._store.records():
            if (file := from_text(record.file)).is_relative_to(repo.path) and file.exists():
                raise GraveyardError(f"It holds the archive {file}. Move that first.")

    def _survey(self, top: Path) -> dict[str, Stamp]:
        stamps = {}
        with opened(top.parent) as parent:
            for entry in walk(parent, top.name):
                if self._removes:
                    require_own(entry)
                stamps[entry.path] = Stamp.of(entry)
        return stamps

    def _is_part(self, top: Path, found: Sequence[Candidate], inner: Path) -> bool:
        """Whether a repository within was fetched by a tool, or is a committed test fixture."""
        if any(inner.is_relative_to(top / each.path) for each in found if each.proof):
            return True
        return f"{inner.relative_to(top)}/HEAD" in self._host.tracked(top)

    def _neighbours(self, repo: Located) -> list[Path]:
        """Nothing in a repository says who borrows from it, so those that we know of are asked."""
        runs = [repo.run] if repo.run else []
        with suppress(GraveyardError):
            runs.append(self._host.run())
        scanned = (from_report(each.path) for run in runs for each in run.report.verdicts)
        return sorted({*map(real_path, (*scanned, *repo.path.parent.iterdir()))})

    def _unchanged(self, top: Path, left_out: dict[str, LeftOut]) -> tuple[Record, Stamps] | None:
        """The last archive, if it is in the right place and still holds the folder exactly."""
        record = next((r for r in self._store.records() if r.origin == to_text(top)), None)
        if (
            record
            and from_text(record.file).parent == self._store.folder
            and [each.path for each in record.left_out] == [*map(to_text, left_out)]
            and not os.path.lexists(record.remains)
        ):
            self._progress.step("Comparing", 2 * record.entries)
            with suppress(GraveyardError), open_verified(record) as file:
                sync(file)
                items = read_items(file, self._progress)
                return record, compare(top, items, left_out, self._progress)
        return None

    def _write(
        self, repo: Located, left_out: dict[str, LeftOut], count: int
    ) -> tuple[Record, Stamps]:
        top, verdict, now = repo.path, repo.verdict, datetime.now(UTC)
        try:
            with self._store.draft() as file:
                self._progress.step("Packing", count)
                pack(top, left_out, file, self._progress)
                sync(file)
                self._progress.step("Comparing", 2 * count)
                items = read_items(file, self._progress)
                stamps = compare(top, items, left_out, self._progress)
                file.seek(0)
                tar = self._store.free_name(top.name, now)
                judged = ("verdict", "pinned", "commit", "summary", "reasons") if verdict else ()
                record = Record(
                    tool_version=self._host.version,
                    name=to_text(top.name),
                    origin=to_text(top),
                    archived_at=now,
                    file=to_text(tar),
                    sha256=digest(file),
                    bytes=file.tell(),
                    entries=len(items),
                    left_out=tuple(left_out.values()),
                    **{field: getattr(verdict, field) for field in judged},
                )
                self._store.publish(file, tar, record)
        except OSError as error:
            raise GraveyardError(
                f"{cause(error)} No archive was written to {self._store.folder}, and the folder "
                "is untouched. Put that right, or choose another place with --to."
            ) from error
        return record, stamps


def _left_out(found: Sequence[Candidate], stamps: Stamps) -> dict[str, LeftOut]:
    folders = {
        each.path: LeftOut(
            path=to_text(each.path),
            what=each.proof.what,
            proof=to_text(each.proof.because),
            bytes=each.size,
        )
        for each in found
        if each.proof and not each.stays
    }
    sockets = {
        path: LeftOut(path=to_text(path), what="socket", proof="it holds no data", bytes=0)
        for path, stamp in stamps.items()
        if stat.S_ISSOCK(stamp.kind)
    }
    return folders | sockets
