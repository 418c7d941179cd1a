"""What must travel with a piece. A verdict's advice and `graveyard extract` both ask here."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from graveyard.model.links import Link
from graveyard.model.project import Project

_TEST_AFFIX = re.compile(r"^test_?|[._-]?(?:tests?|spec)$")


class ImportClosure:
    """Follows a project's imports, to find what some of its files cannot do without.

    `test_files` are those that hold real tests, as in `HealthFacts.test_files`.
    """

    class Files(NamedTuple):
        """The files that go with a piece. No file is in two of the lists."""

        needs: tuple[str, ...]
        """What it imports, at any depth."""
        tests: tuple[str, ...]
        helpers: tuple[str, ...]
        """What only the tests import."""

    def __init__(self, project: Project, test_files: Sequence[str]) -> None:
        self._project = project
        self._test_files = test_files
        self._used: dict[str, frozenset[str]] = {}
        self.links: dict[str, list[Link]] = {}
        """The imports of each file that has any."""
        for link in project.graph.links:
            self.links.setdefault(link.path, []).append(link)

    def of(self, piece: Collection[str]) -> Files:
        """What these files need, their tests, and other tests that need nothing more."""
        code = self.reach(piece)
        users = {user for path in piece for user in self._project.graph.importers.get(path, ())}
        others = (test for test in self._test_files if test in users)
        tests = {*self.tests_of(piece), *(test for test in others if self.fits(test, code))} - code
        helpers = self.reach(tests) - code - tests
        return self.Files(
            *(tuple(sorted(each)) for each in (code.difference(piece), tests, helpers))
        )

    def tests_of(self, piece: Iterable[str]) -> tuple[str, ...]:
        """The tests of these files: those inside one, named after one, or importing only one."""
        return tuple(sorted({test for path in piece for test in self._tests.get(path, ())}))

    def reach(self, paths: Iterable[str]) -> set[str]:
        """These files, and every tracked file that they cannot do without."""
        found = set(paths)
        pending = list(found)
        while pending:
            new = self._uses(pending.pop()) - found
            found |= new
            pending += new
        return found

    def fits(self, path: str, code: Collection[str]) -> bool:
        """Whether a file needs none of the owner's source beyond `code`."""
        more = self.reach([path]).difference(code, [path])
        return all(self._project.files[each].role != "source" for each in more)

    def _uses(self, path: str) -> frozenset[str]:
        if path not in self._used:
            graph = self._project.graph
            used = {target for link in self.links.get(path, ()) for target in link.targets}
            if path in graph.resolvers:
                used.update(graph.resolvers[path].needs(path))
            self._used[path] = frozenset(each for each in used if each in self._project.files)
        return self._used[path]

    @cached_property
    def _tests(self) -> dict[str, list[str]]:
        project = self._project
        source = {f.path for f in project.own_files if f.role == "source"} & set(project.outlines)
        by_stem: dict[str, list[str]] = {}
        for path in source:
            by_stem.setdefault(_stem(path), []).append(path)
        tests: dict[str, list[str]] = {}
        for test in self._test_files:
            used = sorted(project.graph.imports[test] & source)
            stem = _TEST_AFFIX.sub("", _stem(test))
            named = by_stem.get(stem, [])
            subjects = named if len(named) == 1 else [path for path in used if _stem(path) == stem]
            subjects = subjects or (used if len(used) == 1 else [])
            for subject in [test] if test in source else subjects:
                tests.setdefault(subject, []).append(test)
        return tests


def _stem(path: str) -> str:
    return path.rpartition("/")[2].rpartition(".")[0].lower()
