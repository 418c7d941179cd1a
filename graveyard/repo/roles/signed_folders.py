"""A folder that one stranger has signed throughout, in a project whose other code is unsigned."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from graveyard.repo.roles.bylines import LICENCE, holders, owner_words
from graveyard.repo.roles.folders import Folders
from graveyard.repo.roles.tree import Tree, ancestors, split, spread

_FEWEST_FILES = 3
_SMALLEST = 30_000
_MOST = 0.7
_MOST_FOLDERS = 2_000
_HEAD = 1_500

# Beside a signed library of the owner's, these are often left unsigned.
_EXTRAS = re.compile(r"(?i)test|spec|example|sample|demo|bench|tool")
_HOME = re.compile(r"(?i)src|sources?|app|core|lib|include|main|java|scripts|views|templates")
_NOTICE = re.compile(r"(?m)^(?!\W*<).{,80}?(\bcopyright\b(?=.*(?:\(c\)|\d{4}|©)).*)")
# An editor puts this at the top of each new file.
_STAMP = re.compile(r"created by .* on \d")


def _extension(path: str) -> str:
    return path.rpartition(".")[2]


class SignedFolders:
    """Reads one file in each folder, and a few more where that one is signed."""

    def __init__(self, tree: Tree, folders: Folders) -> None:
        self._tree = tree
        self._folders = folders

    def is_a_strangers(self, folder: str) -> bool:
        return folder in self._packages

    @cached_property
    def _packages(self) -> set[str]:
        tops = (each for each in self._signers.items() if self._is_foreign(*each))
        return {part for top, signers in tops for part in self._signed_parts(top, signers)}

    def _signed_parts(self, folder: str, signers: set[str]) -> Iterator[str]:
        """Not the owner's glue, which may lie above a library's folders or between them."""
        waiting = [folder]
        while waiting:
            folder = waiting.pop()
            if signers & self._main_signers(list(self._tree.code_in(folder))):
                yield folder
            else:
                waiting += self._tree.subfolders(folder)

    def _is_foreign(self, folder: str, signers: set[str]) -> bool:
        name = split(folder)[1]
        if _HOME.fullmatch(name) or self._tree.introduces(name):
            return False
        inside = self._folders.code_under(folder)
        if (
            len(inside) < _FEWEST_FILES
            or sum(map(self._tree.sizes.__getitem__, inside)) < _SMALLEST
        ):
            return False
        kinds = set(map(_extension, inside))
        rest = [
            path
            for path in self._folders.code
            if _extension(path) in kinds
            and not path.startswith(folder)
            and not _EXTRAS.search(path)
        ]
        if len(rest) < _FEWEST_FILES or signers & owner_words(self._tree):
            return False
        is_signed = signers & self._main_signers(inside)
        return bool(is_signed) and not any(signers & self._claim(path) for path in spread(rest))

    @cached_property
    def _signers(self) -> dict[str, set[str]]:
        """Each name, by the smallest folder that holds every folder that it signs."""
        code: dict[str, list[str]] = {}
        for path in self._folders.code:
            code.setdefault(split(path)[0], []).append(path)
        signed: dict[str, list[str]] = {}
        for folder, paths in code.items() if len(code) <= _MOST_FOLDERS else ():
            if self._claim(max(paths, key=self._tree.sizes.__getitem__)):
                for word in self._main_signers(paths):
                    signed.setdefault(word, []).append(folder)
        found: dict[str, set[str]] = {}
        for word, folders in signed.items():
            above = (folders[0], *ancestors(folders[0]))
            top = next(a for a in above if all(each.startswith(a) for each in folders))
            found.setdefault(top, set()).add(word)
        return found

    def _main_signers(self, paths: list[str]) -> set[str]:
        sample = spread(paths)
        words = Counter(word for path in sample for word in self._claim(path))
        return {word for word, count in words.items() if count >= _MOST * len(sample)}

    def _claim(self, path: str) -> set[str]:
        head = self._tree.read(path)[:_HEAD].lower()
        notice = _NOTICE.search(head) if "copyright" in head else None
        if not notice or (_STAMP.search(head) and not LICENCE.search(head)):
            return set()
        return holders(notice[1])
