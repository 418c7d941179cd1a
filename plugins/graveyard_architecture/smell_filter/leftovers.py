"""Files that look as if they were in use, and are not."""

import re
from functools import cached_property

from graveyard.api import Project
from graveyard_architecture.entry_points import reached_from, start_paths

_BACKUP = re.compile(r"(?i)[-_. ]+\(?(?:backup|bak|copy|old|orig)\)?[-_ \d]*(?=\.\w+$)")
_GIVEN_UP = re.compile(
    r"(?i)(?:#!.*)?\s*(?://|/\*|#|\"{3})[\W_]*"
    r"(?:depr[ei]c\w*ted|obsolete|unused|no longer used)\b"
)
_INDEX = re.compile(r"(?:^|/)index\.[jt]s$")
_RE_EXPORT = re.compile(r"(?m)^export (?:\*|(?:type )?\{[^}]*\}) from\b")
_FEWEST_REGISTERED = 3


class Leftovers:
    """What the import graph alone takes for an entry point, a plugin or a module in use."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._graph = project.graph

    def holds(self, path: str) -> bool:
        """Whether nothing loads it."""
        if path not in self._graph.imports:
            return False
        if self._graph.importers.get(path):
            return bool(self._starts) and path not in self._live
        if path in self._declared:
            return False
        is_given_up = bool(_GIVEN_UP.match(self._project.read(path) or ""))
        return is_given_up or self._is_backup(path) or self._is_unregistered(path)

    def is_only_passed_on(self, path: str) -> bool:
        """Whether an index exports it, under a name that no other file uses."""
        indexes = self._graph.importers.get(path)
        if not indexes or not all(map(self._is_index, indexes)):
            return False
        if not self._graph.resolvers[path].needs_importer(path):
            return False  # A library's users are elsewhere.
        texts = (self._project.read(each) or "" for each in indexes)
        stem = path.rpartition("/")[2].partition(".")[0]
        lines = [line for text in texts for line in text.split("\n") if f"/{stem}" in line]
        exported = " ".join(line.partition("}")[0].partition("{")[2] for line in lines)
        names = set(re.findall(r"\w+", exported)) - {"as", "default", "type"}
        if not names or not all("{" in line for line in lines):
            return False
        users = {user for each in indexes for user in self._graph.importers.get(each, ())}
        use = re.compile(rf"\b(?:{'|'.join(names)})\b|\b(?:import \*|export \*|require\()")
        return not any(use.search(self._project.read(each) or "") for each in users)

    def _is_backup(self, path: str) -> bool:
        """`db_backup.py` that imports `db.py` is a program that makes backups."""
        original = _BACKUP.sub("", path)
        is_beside = original != path and original in self._project.files
        return is_beside and original not in self._graph.imports[path]

    def _is_unregistered(self, path: str) -> bool:
        """Its package imports most of the plugins one by one, so none is found by its name."""
        folder = path.rpartition("/")[0]
        if folder.rpartition("/")[2] not in ("cogs", "commands", "plugins"):
            return False
        registered = self._graph.imports.get(f"{folder}/__init__.py", ())
        beside = [each for each in self._graph.imports if each.rpartition("/")[0] == folder]
        count = sum(each in registered for each in beside)
        return not path.endswith("__init__.py") and count >= max(
            _FEWEST_REGISTERED, len(beside) / 2
        )

    def _is_index(self, path: str) -> bool:
        return bool(_INDEX.search(path) and _RE_EXPORT.search(self._project.read(path) or ""))

    @cached_property
    def _starts(self) -> set[str]:
        return start_paths(self._project)

    @cached_property
    def _declared(self) -> set[str | None]:
        facts = self._project.facts.architecture
        starts = facts.entry_points if facts else ()
        return {each.citation.path for each in starts if each.kind == "declared"}

    @cached_property
    def _live(self) -> set[str]:
        """All that a program, a test or a framework may load. No framework loads a mere index."""
        roots = (
            file.path
            for file in self._project.own_files
            if file.role != "source"
            or not self._graph.resolvers[file.path].needs_importer(file.path)
            if not self._is_index(file.path)
        )
        return reached_from(self._graph, {*self._starts, *roots})
