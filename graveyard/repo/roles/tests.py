"""Telling tests from an app whose subject is a test: a quiz, a speed test, a test rig."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from graveyard.repo.roles.data_files import load, names
from graveyard.repo.roles.folders import Folders
from graveyard.repo.roles.tree import Tree, split, spread

_TESTS = load("files")["tests"]
_FOLDER = re.compile(_TESTS["folders"], re.VERBOSE)
_LIKELY_FOLDER = re.compile(_TESTS["likely_folder"])
_NOT_FOLDER = re.compile(_TESTS["not_folders"], re.VERBOSE)
_FIXTURE_FOLDER = re.compile(_TESTS["fixture_folders"], re.VERBOSE)
_CONTENT = re.compile(_TESTS["content"], re.VERBOSE)
_FRAMEWORK = re.compile(_TESTS["framework"], re.VERBOSE)
_HEAD = 5000
_SMALLEST_APP = 2000


@lru_cache(maxsize=64)
def holds_fixtures(folder: str) -> bool:
    return bool(_FIXTURE_FOLDER.search(folder))


class Tests:
    """Applies the `[tests]` of files.toml."""

    def __init__(self, tree: Tree, folders: Folders) -> None:
        self._tree = tree
        self._folders = folders
        self._named_as_tests = {"": False}

    def is_test(self, path: str, text: str) -> bool:
        if self._is_named_as_test(path):
            return self._has_a_subject or bool(_FRAMEWORK.search(text, 0, _HEAD))
        is_likely = split(path)[1] in names("files", "tests", "likely_names")
        return is_likely and bool(_CONTENT.search(text, 0, _HEAD))

    @cached_property
    def _has_a_subject(self) -> bool:
        """Whether there is other code. If not, what is named as a test may be the project."""
        return self._is_a_snippet or not all(map(self._is_named_as_test, self._folders.code))

    @property
    def _is_a_snippet(self) -> bool:
        """Too little to be an app, so names are trusted. A rule's examples are sorted alone."""
        return self._folders.code_size < _SMALLEST_APP

    def _is_named_as_test(self, path: str) -> bool:
        folder, name = split(path)
        return name in names("files", "tests", "names") or self._holds_tests(folder)

    def _holds_tests(self, folder: str) -> bool:
        unknown = []
        while folder not in self._named_as_tests:
            unknown.append(folder)
            folder = split(folder)[0]
        found = self._named_as_tests[folder]
        for folder in reversed(unknown):
            found = found or bool(_FOLDER.search(folder)) or self._is_a_suite(folder)
            found = self._named_as_tests[folder] = found and not _NOT_FOLDER.search(folder)
        return found

    def _is_a_suite(self, folder: str) -> bool:
        parent, name = split(folder)
        named = _LIKELY_FOLDER.fullmatch(name)
        if named is None:
            return False
        if self._tree.has(parent, f"{named[1]}/"):
            return True
        inside = self._folders.code_under(folder)
        is_minor = self._is_a_snippet or 2 * len(inside) <= len(self._folders.code)
        return (is_minor and name.endswith("Tests")) or self._mostly_use_a_framework(inside)

    def _mostly_use_a_framework(self, paths: Sequence[str]) -> bool:
        """An app's folder may hold its tests too, so one such file is not enough."""
        sample = spread(paths)
        users = sum(bool(_FRAMEWORK.search(self._tree.read(path), 0, _HEAD)) for path in sample)
        return users > 0 and 2 * users >= len(sample)
