"""Searching history for credentials, each blob once. It serves `scan` and `check --publish`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from contextlib import closing
from functools import cache, cached_property, partial
from typing import Literal, NamedTuple

from graveyard.model.base import Role
from graveyard.model.project import TreeFile
from graveyard.model.text import decode_text
from graveyard.pipeline.s2_files.reader import FileSet
from graveyard.pipeline.s2_files.silencer import Silencer
from graveyard.pipeline.s2_files.texts import Texts
from graveyard.pipeline.shared.guard import Guard, Step
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.repo.contents import Contents, Origin
from graveyard.repo.discovery import is_dependency_name
from graveyard.repo.git import Git
from graveyard.repo.objects import Entry
from graveyard.repo.roles import FileSorter
from graveyard.repo.secrets import Credential
from graveyard.repo.secrets.binary import as_text, is_keystore
from graveyard.repo.secrets.names import masked_paths
from graveyard.repo.snapshot import StoredSnapshot

STAGE = "credentials"
Gap = Literal["absent", "large", "large-binary", "over-budget", "lfs"]

_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
_BYTECODE = (".pyc", ".class")
_LEFT_OUT_OF_A_SCAN = ("vendored", "generated", "binary")


class Sighting(NamedTuple):
    """A credential in one version of one file, or in a message. `text` is its line, masked."""

    credential: Credential
    origin: Origin
    status: Literal["reported", "silenced", "sample"]
    """A sample is where its rule does not look, as in an installed package."""
    path: str | None = None
    line: int | None = None
    text: str | None = None
    is_audited: bool = False
    """This version of the file is the audited commit's."""
    is_in_tag: bool = False


class HistorySearch:
    """`texts` and `file_set` are of the audited commit. Call `close` at the end."""

    def __init__(
        self,
        toolkit: Toolkit,
        guard: Guard,
        git: Git,
        contents: Contents,
        texts: Texts,
        file_set: FileSet,
    ) -> None:
        self.gaps: defaultdict[Gap, list[str]] = defaultdict(list)
        """The path of each blob that was not searched, by cause."""
        self.blobs_searched = 0
        self._toolkit = toolkit
        self._guard = guard
        self._git = git
        self._contents = contents
        self._blobs = _with_masked_paths(toolkit, contents, texts)
        self._audited = texts
        self._file_set = file_set
        self._unmasked = cache(self._read_unmasked)
        removed: dict[str, Entry] = {}
        for blob, paths in self._blobs.items():
            for path in paths.keys() - file_set.files.keys() - {""}:
                removed.setdefault(path, Entry("file", blob, contents.sizes.get(blob)))
        snapshot = StoredSnapshot(git, dict(sorted(removed.items())))
        self.removed = Texts(snapshot, toolkit.scanner, toolkit.limits.file_bytes)
        """The last version of each file that the audited commit does not have."""

    def close(self) -> None:
        """Release what reading holds."""
        self.removed.snapshot.close()

    def origin(self, texts: Texts, path: str) -> Origin:
        """Where a file of `removed` or of `versions` came in."""
        return self._blobs[texts.snapshot.entries[path].blob][texts.snapshot.original(path)]

    def versions(self, wanted: Set[str]) -> Iterator[Texts]:
        """The newest version of each of these files, then the one before, and so on."""
        layers: defaultdict[int, dict[str, Entry]] = defaultdict(dict)
        depths: Counter[str] = Counter()
        for blob, paths in self._blobs.items():
            for path in sorted(paths.keys() & wanted):
                layers[depths[path]][path] = Entry("file", blob, self._contents.sizes.get(blob))
                depths[path] += 1
        for entries in layers.values():
            with closing(StoredSnapshot(self._git, entries)) as snapshot:
                yield Texts(snapshot, self._toolkit.scanner, self._toolkit.limits.file_bytes)

    def run(self, most_bytes: int | None = None) -> list[Sighting]:
        """Within a budget, only the kinds of file that a scan reads. Without one, all."""
        step = Step(STAGE, "secret scanner")
        sightings = self._guard.attempt(step, lambda: list(self._in_messages())) or []
        seen = {
            texts.snapshot.entries[path].blob: (texts, path)
            for texts in (self.removed, self._audited)
            for path in texts.secrets
        }
        wanted = dict(self._choose(seen, most_bytes))
        with closing(StoredSnapshot(self._git, wanted)) as store:
            store.expect(list(wanted))
            for blob in wanted:
                search = partial(self._in_blob, store, blob, seen.get(blob))
                step = step._replace(path=self._name(blob))
                sightings += self._guard.attempt(step, search) or []
        return sightings

    def _name(self, blob: str) -> str:
        return next(iter(self._blobs[blob])) or blob

    def _choose(
        self, seen: Mapping[str, tuple[Texts, str]], room: int | None
    ) -> Iterator[tuple[str, Entry]]:
        for blob, paths in self._blobs.items():
            size, name = self._contents.sizes.get(blob), self._name(blob)
            texts, path = seen.get(blob, (None, ""))
            if room is not None and all(self._role(p) in _LEFT_OUT_OF_A_SCAN for p in paths):
                continue
            if size is None:
                self.gaps["absent"].append(name)
            elif texts and not texts.secrets[path] and not _is_in_lfs(texts, path, size):
                self.blobs_searched += 1  # It was masked as a file, and holds nothing.
            elif size > self._audited.read_limit:
                self.gaps["large-binary" if self._role(name) == "binary" else "large"].append(name)
            elif room is not None and size > room:
                self.gaps["over-budget"].append(name)
            else:
                room = room and room - size
                yield blob, Entry("file", blob, size)

    def _in_blob(
        self, store: StoredSnapshot, blob: str, seen: tuple[Texts, str] | None
    ) -> list[Sighting]:
        content = store.read(blob)
        if content is None or content.startswith(_LFS_POINTER):
            self.gaps["lfs" if content else "absent"].append(self._name(blob))
            return []
        text = decode_text(content)
        raw = as_text(content) if text is None else text
        if seen and (kept := seen[0].get(seen[1])):
            masked, found = kept, seen[0].secrets[seen[1]]
        else:
            masked, found = self._toolkit.scanner.search(raw)
        self.blobs_searched += 1
        if not found:
            return []
        silencer = Silencer(self._toolkit, self._file_set.owner, lambda path: masked)
        sightings = []
        for path, origin in self._blobs[blob].items():
            role = self._role(path) or ("binary" if text is None else self._role_of(path, masked))
            if role in ("data", "binary") and text is None:
                # Data may have been sorted by its size, unread.
                role = "data" if is_keystore(content) else "binary"
            file = TreeFile(path, role, "", None, 0, len(content), blob)
            # Among the hashes in a build tool's cache, some look like tokens by chance.
            is_built = role == "generated" or any(map(is_dependency_name, path.split("/")[:-1]))
            is_cache = is_built and text is None and not path.endswith(_BYTECODE)
            is_foreign = is_cache or role == "vendored"
            is_audited = path in self._file_set.files and self._file_set.files[path].blob == blob
            for each in found:
                is_looked_at = self._toolkit.rules.looks_at(each.rule, file)
                if not (is_looked_at or self._needs_no_name(each.rule)):
                    continue
                line = None if text is None else each.line
                shown = silencer.lines(path)[line - 1] if line else None
                sighting = Sighting(each, origin, "reported", path, line, shown, is_audited)
                if silencer.is_silenced(each.rule, path, line):
                    sighting = sighting._replace(status="silenced")
                elif is_foreign or not is_looked_at:
                    sighting = sighting._replace(status="sample")
                sightings.append(sighting)
        return sightings

    def _in_messages(self) -> Iterator[Sighting]:
        silencer = Silencer(self._toolkit, self._file_set.owner, lambda path: None)
        for message in self._contents.messages:
            masked, found = self._toolkit.scanner.search(message.text)
            for each in found:
                if not self._needs_no_name(each.rule):
                    continue
                is_silenced = silencer.is_silenced(each.rule, None, None)
                yield Sighting(
                    each,
                    message.origin,
                    "silenced" if is_silenced else "reported",
                    text=masked.split("\n")[each.line - 1],
                    is_in_tag=message.is_of_tag,
                )

    def _needs_no_name(self, rule: str) -> bool:
        """A rule for files of certain names says nothing of other files, or of messages."""
        return self._toolkit.rules.looks_at(rule, TreeFile("file", "source", "", None, 0, 0, ""))

    def audited_files_with(self, credential: Credential, paths: set[str]) -> list[str]:
        """Where it still is, of these paths and those in which any secret was masked."""
        suspects = paths | {path for path, places in self._audited.secrets.items() if places}
        return [path for path in sorted(suspects) if credential.is_in(self._unmasked(path))]

    def _read_unmasked(self, path: str) -> str:
        entry = self._audited.snapshot.entries.get(path)
        if entry is None or not entry.size or entry.size > self._audited.read_limit:
            return ""
        content = self._audited.snapshot.read(path) or b""
        return decode_text(content) or as_text(content)

    @cached_property
    def _sorter(self) -> FileSorter:
        """Files that are gone are sorted among all that there ever were."""
        sizes = {path: entry.size or 0 for path, entry in self.removed.snapshot.entries.items()}
        sizes |= {path: file.size for path, file in self._file_set.files.items()}
        return FileSorter(
            sizes,
            lambda path: self._audited.get(path) or self.removed.get(path),
            self._toolkit.languages.detect,
            self._file_set.owner.paths,
        )

    def _role(self, path: str) -> Role | None:
        """None if it takes the content to tell."""
        found = self._file_set.files.get(path) or self._sorter.by_path(path)
        return found.role if found else None

    def _role_of(self, path: str, text: str) -> Role:
        return self._sorter.by_content(path, text).role


def _with_masked_paths(
    toolkit: Toolkit, contents: Contents, audited: Texts
) -> Mapping[str, Mapping[str, Origin]]:
    """A file that the audited commit has goes by the name that it has there."""
    known = audited.snapshot.renamed
    others = {path for paths in contents.blobs.values() for path in paths} - known.keys()
    if not (names := known | masked_paths(others, toolkit.mask, known.values())):
        return contents.blobs
    return {
        blob: {names.get(path, path): origin for path, origin in paths.items()}
        for blob, paths in contents.blobs.items()
    }


def _is_in_lfs(texts: Texts, path: str, size: int) -> bool:
    return size < 1_024 and (texts.get(path) or "").startswith(_LFS_POINTER.decode())
