"""Why a file can be absent from a commit and still be on its owner's disk."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from graveyard.model.glob_index import GlobIndex
from graveyard.model.project import Project

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class Untracked:
    """Tells where a file could exist without git knowing: ignored paths, submodules and links."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._specs: dict[str, tuple[list[GitIgnoreSpec], GlobIndex]] = {}

    def may_hold(self, path: str) -> bool:
        """Whether `path` could exist without being tracked."""
        parts = path.split("/")
        if parts[0] in ("", ".."):
            return True
        for depth in range(len(parts)):
            folder = "/".join(parts[:depth])
            if folder in self._project.files:
                return True
            rules = f"{folder}/.gitignore".lstrip("/")
            if rules in self._project.files and self._ignores(rules, "/".join(parts[depth:])):
                return True
        return False

    def _ignores(self, rules: str, path: str) -> bool:
        from pathspec import GitIgnoreSpec

        if rules not in self._specs:
            lines, readable = [], []
            for line in (self._project.read(rules) or "").splitlines():
                with suppress(ValueError):  # git passes over a pattern that it cannot read, too.
                    readable.append(GitIgnoreSpec.from_lines([line], backend="simple"))
                    lines.append(line)
            self._specs[rules] = readable, GlobIndex(lines)
        specs, index = self._specs[rules]
        patterns = [each for number in index.candidates(path) for each in specs[number].patterns]
        return GitIgnoreSpec(patterns, backend="simple").match_file(path)
