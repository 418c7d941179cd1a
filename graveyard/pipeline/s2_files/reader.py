"""Going through a snapshot: sort every file, and analyse the owner's."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from graveyard.code.cache import digest
from graveyard.model.base import Role
from graveyard.model.code import Outline
from graveyard.model.errors import GraveyardError
from graveyard.model.language import Language
from graveyard.model.project import Secret, TreeFile
from graveyard.model.smell import Hit
from graveyard.model.text import count_lines, plural
from graveyard.pipeline.s1_repos.checkout import Checkout
from graveyard.pipeline.s2_files.batches import Batches
from graveyard.pipeline.s2_files.repo_settings import read_repo_settings
from graveyard.pipeline.s2_files.texts import Texts, Unreadable
from graveyard.pipeline.shared.guard import DAMAGE, Guard, Step
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.registry.schema import RepoSettings
from graveyard.repo.objects import Entry
from graveyard.repo.roles import FileSorter, Sorting
from graveyard.repo.secrets import Credential
from graveyard.repo.snapshot import Snapshot

OWN_ROLES = ("source", "test")

_TOO_LARGE = "over the size limit"
_LFS_POINTER = "version https://git-lfs.github.com/spec/"


@dataclass
class FileSet:
    """Plain data, so that a worker can return it."""

    owner: RepoSettings
    files: dict[str, TreeFile] = field(default_factory=dict)
    outlines: dict[str, Outline] = field(default_factory=dict)
    hits: list[tuple[str, Hit]] = field(default_factory=list)
    prepared: dict[str, Mapping[str, object]] = field(default_factory=dict)
    """By path, and then by detector."""
    secrets: list[Secret] = field(default_factory=list)
    unread: set[str] = field(default_factory=set)
    """Own code that was not parsed."""
    lost_bytes: int = 0
    """What may be own code, and was not even sorted."""


def _sorted_as(file: TreeFile, role: Role, reason: str) -> TreeFile:
    return file._replace(role=role, reason=reason)


def _unlisted(path: str) -> str | None:
    """What to call own code in a language that no plugin knows."""
    extension = PurePosixPath(path).suffix.lower()
    return f"Other ({extension})" if extension[1:].isalnum() else None


def read_files(
    toolkit: Toolkit, guard: Guard, checkout: Checkout, snapshot: Snapshot
) -> tuple[FileSet, Texts]:
    """Every file of a snapshot, sorted and analysed."""
    texts = Texts(snapshot, toolkit.scanner, toolkit.limits.file_bytes)
    owner = read_repo_settings(toolkit, guard, texts).under(checkout.owner)
    is_partial = bool(checkout.refs and checkout.refs.is_partial)
    return Reader(toolkit, guard, texts, owner, is_partial=is_partial).read(), texts


class Reader:
    """Reads one snapshot."""

    def __init__(
        self, toolkit: Toolkit, guard: Guard, texts: Texts, owner: RepoSettings, *, is_partial: bool
    ) -> None:
        self._languages = toolkit.languages
        self._rules = toolkit.rules
        self._limits = toolkit.limits
        self._guard = guard
        self._texts = texts
        self._is_partial = is_partial
        self._batches = Batches(toolkit, guard)
        self._queued: list[tuple[str, Language, int]] = []
        entries = texts.snapshot.entries
        sizes = {path: entry.size or 0 for path, entry in entries.items() if entry.kind == "file"}
        self._sorter = FileSorter(sizes, texts.get, self._languages.detect, owner.paths)
        self._result = FileSet(owner)
        self._opened = 0

    def read(self, *, parses: bool = True) -> FileSet:
        """Every file, in the order of the snapshot."""
        snapshot = self._texts.snapshot
        closed = {path: self._without_opening(path, e) for path, e in snapshot.entries.items()}
        snapshot.expect([path for path, sorting in closed.items() if sorting is None])
        for path, entry in snapshot.entries.items():
            file = TreeFile(path, "data", "", None, 0, entry.size or 0, entry.blob)
            sorting = closed[path]
            file = _sorted_as(file, *sorting) if sorting else self._open(file, parses)
            self._result.files[path] = file
        self._keep_analyses()
        for file in self._result.files.values():
            if file.reason == _TOO_LARGE:
                self._search_large(file)
        if (over := self._opened - self._limits.files) > 0:
            message = (
                f"{plural(over, 'file')} past the limit of {self._limits.files:,} were not read. "
                "Raise limits.files, or mark folders as vendored."
            )
            self._guard.note(Step("read", "host"), message)
        return self._result

    def _without_opening(self, path: str, entry: Entry) -> Sorting | None:
        if entry.kind == "link":
            return Sorting("data", "symbolic link")
        if entry.kind == "submodule":
            return Sorting("vendored", "submodule")
        return self._sorter.by_path(path) or self._obstacle(path, entry)

    def _open(self, file: TreeFile, parses: bool) -> TreeFile:
        path = file.path
        try:
            text = self._texts.load(path)
        except Unreadable:
            return _sorted_as(file, "data", self._unreadable(path))
        except GraveyardError as error:
            self._guard.note(Step("read", "secret scanner", path), f"Not read: {error}")
            return _sorted_as(file, "data", "could not be masked")
        if text is None:
            return _sorted_as(file, "binary", "binary content")
        if text.startswith(_LFS_POINTER):
            return _sorted_as(file, "data", "Git LFS pointer")
        role, reason = self._sorter.by_content(path, text)
        language = self._languages.detect(path, text)
        display = language.display if language else _unlisted(path) if role in OWN_ROLES else None
        blob = file.blob or digest(text)  # A file on disk has no object id.
        file = TreeFile(path, role, reason, display, count_lines(text), file.size, blob)
        if role not in ("vendored", "generated"):
            self._keep_secrets(file, self._texts.secrets.get(path, ()))
        if parses and role in OWN_ROLES:
            self._queue(file, text, language)
        return file

    def _obstacle(self, path: str, entry: Entry) -> Sorting | None:
        self._opened += 1
        size, may_be_code = entry.size or 0, self._languages.detect(path) is not None
        if self._opened > self._limits.files:
            reason = "past the file limit"
        elif size > (self._texts.read_limit if may_be_code else self._limits.file_bytes):
            reason = _TOO_LARGE
            may_be_code = may_be_code and not self._sorter.is_data_if_huge(path)
            if may_be_code:
                self._note_too_large(path, size)
        else:
            return None
        self._result.lost_bytes += min(size, self._limits.file_bytes) if may_be_code else 0
        return Sorting("data", reason)

    def _search_large(self, file: TreeFile) -> None:
        """A file that is too large to count is still searched for secrets, or else is named."""
        path = file.path
        try:
            secrets = self._texts.secrets_of_large(path)
        except GraveyardError as error:
            message = f"Not searched for credentials: {error}"
            self._guard.note(Step("read", "secret scanner", path), message)
            return
        self._keep_secrets(file, secrets)

    def _keep_secrets(self, file: TreeFile, found: Iterable[Credential]) -> None:
        places = dict.fromkeys(Secret(file.path, each.line, each.rule) for each in found)
        self._result.secrets += [each for each in places if self._rules.looks_at(each.rule, file)]

    def _unreadable(self, path: str) -> str:
        self._guard.failures += 1  # It may be there next time, so this is not for the cache.
        may_be_code = self._languages.detect(path) is not None
        if self._is_partial:
            message = "Not read: this partial clone has not downloaded it."
            self._guard.note(Step("read", "git", path), message, failure=may_be_code)
            return "not downloaded"
        step = Step(DAMAGE if may_be_code else "read", "git", path)
        message = "Not read: its content is damaged or missing. Run `git fsck` there."
        self._guard.note(step, message, failure=may_be_code)
        return "damaged"

    def _note_too_large(self, path: str, size: int) -> None:
        message = (
            f"Skipped: {size:,} bytes is over the size limit of {self._limits.file_bytes:,} "
            "(limits.file_bytes)."
        )
        self._guard.note(Step("read", "host", path), message)

    def _queue(self, file: TreeFile, text: str, language: Language | None) -> None:
        if language is None:
            self._result.unread.add(file.path)
        # Only the code inside a page or a notebook is parsed, so its own size says little.
        elif file.size > self._limits.file_bytes and not language.unwrap:
            self._note_too_large(file.path, file.size)
            self._result.unread.add(file.path)
        else:
            self._queued.append((file.path, language, len(self._guard.problems)))
            self._batches.add(file, text, language)

    def _keep_analyses(self) -> None:
        """In the order of the files, problems included, whichever worker parsed them."""
        result, outcomes, added = self._result, self._batches.finish(), 0
        for path, language, problems_before in self._queued:
            outcome = outcomes[path]
            analysis = self._guard.adopt(outcome, problems_before + added)
            added += len(outcome.problems)
            result.hits += analysis.hits
            if analysis.prepared:
                result.prepared[path] = analysis.prepared
            if outline := analysis.outline:
                result.outlines[path] = outline
                if (lines := analysis.inner_lines) is not None:
                    inner = self._languages.by_name[outline.language].display
                    result.files[path] = result.files[path]._replace(language=inner, lines=lines)
            elif outcome.failures or not (language.is_parsed or language.is_markup):
                result.unread.add(path)
