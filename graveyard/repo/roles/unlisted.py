"""Code under an extension that no list knows."""

import re
from functools import cached_property

from graveyard.repo.roles.folders import Folders
from graveyard.repo.roles.tree import Tree, split, spread

_FEWEST_FILES = 3
_HEAD = 8000

# A compiler's sample programs are its data.
_SAMPLES = re.compile(r"(?i)(?:^|/)(?:tests?|testdata|spec|examples?|samples?|fixtures?|docs?)/")
_KEYWORD = re.compile(
    r"[ \t}(]*(?:(?:pub|public|private|static|export|async) )*"
    r"(fn|fun|func|function|def|defn|define|proc|procedure|sub|class|struct|enum|let|var|val|const"
    r"|local|import|use|if|else|elif|for|foreach|while|loop|match|switch|case|return|end)(?![\w:=-])"
)
_SYNTAX = re.compile(r"\w\(|[\w\])] ?[-+:]?= ?\S|[{};]\s*$")


def _reads_as_code(text: str) -> bool:
    """Several kinds of keyword open its lines, and many lines call, assign or close."""
    lines = [line for line in text[:_HEAD].split("\n") if line.strip()]
    keywords = [found[1] for found in map(_KEYWORD.match, lines) if found]
    syntax = sum(bool(_SYNTAX.search(line[:300])) for line in lines)
    return len(set(keywords)) >= 3 and 8 * len(keywords) > len(lines) and 3 * syntax > len(lines)


class Unlisted:
    """Takes an extension for a language when much of a project has it, and reads as code.

    A script says so itself, in its `#!` line.
    """

    def __init__(self, tree: Tree, folders: Folders) -> None:
        self._tree = tree
        self._folders = folders
        self._verdicts: dict[str, bool] = {}

    def is_code(self, path: str, text: str) -> bool:
        extension = self._extension(path)
        if extension and text.startswith(("#!/", "#! /")):
            return True
        if extension not in self._verdicts:
            self._verdicts[extension] = self._is_a_language(self._paths.get(extension, []))
        return self._verdicts[extension]

    def _is_a_language(self, paths: list[str]) -> bool:
        size = sum(self._tree.sizes[path] for path in paths)
        if len(paths) < _FEWEST_FILES or 4 * size < self._folders.code_size:
            return False
        sample = spread(paths)
        return 2 * sum(_reads_as_code(self._tree.read(path)) for path in sample) > len(sample)

    def _extension(self, path: str) -> str:
        """Empty if it has none, or if it is a copy or a template such as `main.py.save`."""
        stem, _, extension = split(path)[1].rpartition(".")
        is_plain = stem and extension.isalnum() and not self._tree.detect(stem, None)
        return extension.lower() if is_plain else ""

    @cached_property
    def _paths(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for folder, names in self._tree.files.items():
            if not _SAMPLES.search(folder) and self._folders.sorting(folder) is None:
                for name in names:
                    if extension := self._extension(name):
                        found.setdefault(extension, []).append(folder + name)
        return found
