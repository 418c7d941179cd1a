"""The patterns that look at a whole project: present, absent, metric, and secrets found."""

from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from typing import get_args

from graveyard.model.base import Role
from graveyard.model.project import Project, TreeFile
from graveyard.model.smell import Hit
from graveyard.repo.safe_regex import to_bytes
from graveyard.rules.active import ActiveRule, glob_matcher
from graveyard.rules.grammars import Grammars
from graveyard.rules.parts import Match, Source
from graveyard.rules.schema import Pattern


class ProjectMatcher:
    """Matches patterns against one project."""

    def __init__(self, project: Project, grammars: Grammars) -> None:
        self._project = project
        self._grammars = grammars

    def hits(self, rule: ActiveRule) -> list[Hit]:
        """Those of one rule. Raises TimeoutError if an expression had to be stopped."""
        hits: list[Hit] = []
        for pattern in rule.rule.match:
            if pattern.present:
                hits += self._present(rule, pattern)
            elif pattern.metric:
                hits += self._measured(rule, pattern)
            elif pattern.absent and self._is_absent(rule, pattern):
                hits.append(rule.hit(None, name=pattern.absent[0], key=pattern.absent[0]))
        hits += [
            rule.hit(secret.path, secret.line)
            for secret in self._project.secrets
            if secret.rule == rule.id and self._looks_at(rule, self._project.files[secret.path])
        ]
        return list({(hit.path, hit.line, hit.key): hit for hit in hits}.values())

    @staticmethod
    def _looks_at(rule: ActiveRule, file: TreeFile) -> bool:
        return rule.looks_at(file.path, [file.role])

    @cached_property
    def _by_folder(self) -> dict[str, list[TreeFile]]:
        folders: dict[str, list[TreeFile]] = {}
        for path, file in self._project.files.items():
            folders.setdefault(path[: path.rfind("/") + 1], []).append(file)
        return folders

    def _found(self, globs: Sequence[str], roles: Container[str]) -> dict[str, list[TreeFile]]:
        """The files that globs match, under the outermost folder that matched or else alone."""
        of_folders = tuple(glob for glob in globs if glob.endswith("/"))
        of_files = tuple(glob for glob in globs if glob not in of_folders)
        found: dict[str, list[TreeFile]] = {}
        for folder, every in self._by_folder.items():
            files = [file for file in every if file.role in roles]
            if files and of_folders and (matches := glob_matcher(of_folders))(folder):
                above = (folder[: end + 1] for end, mark in enumerate(folder) if mark == "/")
                found.setdefault(next(filter(matches, above)), []).extend(files)
            elif of_files:
                matches = glob_matcher(of_files)
                found.update((file.path, [file]) for file in files if matches(file.path))
        return found

    def _present(self, rule: ActiveRule, pattern: Pattern) -> list[Hit]:
        hits, total = [], 0
        for name, files in self._found(pattern.present, rule.roles).items():
            above = name[: name.rfind("/", 0, -1) + 1]
            if pattern.beside and above + pattern.beside not in self._project.files:
                continue
            files = [file for file in files if self._looks_at(rule, file)]
            if shown := next((file for file in files if self._passes(pattern, file)), None):
                hits.append(rule.hit(shown.path, name=name, value=len(files), key=name))
                total += len(files)
        return hits if total > (pattern.over or 0) else []

    def _passes(self, pattern: Pattern, file: TreeFile) -> bool:
        if not (pattern.where or pattern.unless):
            return True
        return Match(Source(to_bytes(self._project.read(file.path) or "")), 0, 0).passes(pattern)

    def _is_absent(self, rule: ActiveRule, pattern: Pattern) -> bool:
        """The filters say which projects should have the file: those with a file that passes."""
        applies = any(self._looks_at(rule, file) for file in self._project.files.values())
        return applies and not self._found(pattern.absent, get_args(Role))

    def _measured(self, rule: ActiveRule, pattern: Pattern) -> Iterator[Hit]:
        assert pattern.metric and pattern.over is not None
        for file in self._project.files.values():
            if self._grammars.covers(pattern, file.language) and self._looks_at(rule, file):
                for name, line, value in self._measures(file, pattern.metric):
                    if value > pattern.over:
                        yield rule.hit(file.path, line, name=name, value=value, key=name or "file")

    def _measures(self, file: TreeFile, metric: str) -> Iterator[tuple[str, int | None, int]]:
        subject, _, measure = metric.partition("-")
        outline = self._project.outlines.get(file.path)
        if subject == "file":
            complexity = outline.complexity if outline else 0
            yield "", None, {"lines": file.lines, "bytes": file.size}.get(measure, complexity)
            return
        for one in outline.definitions if outline else ():
            if (one.kind == "class") == (subject == "class"):
                values = {"complexity": one.complexity, "nesting": one.nesting}
                yield one.name, one.line, values.get(measure, one.end_line - one.line + 1)
