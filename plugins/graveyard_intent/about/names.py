"""The things that a project's files and definitions are named after."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from math import log

from graveyard.api import Project, TreeFile, split_words, word_stem
from graveyard_intent.about.lines import is_among

_MOST_FILES = 60
_MOST_COMMITS = 300
_MOST_DEFINITIONS = 200
_STANDS_FOR_ITS_FOLDER = ("index", "page", "route", "mod", "main", "views", "flake", "__init__")
_JOINERS = ("and", "with", "the", "by", "if")


def file_name(file: TreeFile) -> str:
    """Without its ending. Its nearest telling folder's, if it is called `index` or the like."""
    *folders, name = file.path.split("/")
    name = name.partition(".")[0]
    if name.lower() not in _STANDS_FOR_ITS_FOLDER:
        return name
    return next((each for each in reversed(folders) if each not in ("src", "java")), "")


def definition_names(project: Project, code: Sequence[TreeFile]) -> list[str]:
    """Of the functions and classes in these files, the longest bodies first."""
    outlines = filter(None, (project.outlines.get(file.path) for file in code[:_MOST_FILES]))
    found = [each for outline in outlines for each in outline.definitions if not each.is_test]
    return [each.name for each in sorted(found, key=lambda each: each.line - each.end_line)]


def telling_stems(names: Iterable[str]) -> set[str]:
    """Of the words that could not be in just any project."""
    return {word_stem(word) for name in set(names) for word in _words(name) if _tells(word)}


def main_names(project: Project, code: Sequence[TreeFile]) -> Iterator[str]:
    """Its files' names, and then those of its definitions whose words recur.

    A long file comes early, and so does one whose words recur in other names or in commits.
    """
    files = code[:_MOST_FILES]
    stems = {file: telling_stems([file_name(file)]) for file in files}
    in_names = Counter(stem for each in stems.values() for stem in each)
    subjects = (commit.subject for commit in project.history.commits[:_MOST_COMMITS])
    in_commits = Counter(stem for subject in subjects for stem in telling_stems([subject]))

    def weight(file: TreeFile) -> float:
        echoes = [log(in_names[stem]) + log(1 + in_commits[stem]) / 2 for stem in stems[file]]
        return log(1 + file.lines) + sum(echoes) / max(len(echoes), 1)

    yield from map(file_name, sorted(files, key=weight, reverse=True))
    definitions = definition_names(project, code)[:_MOST_DEFINITIONS]
    echoes = in_commits + Counter(
        stem for name in set(definitions) for stem in telling_stems([name])
    )
    yield from (
        name for name in definitions if all(echoes[stem] > 1 for stem in telling_stems([name]))
    )


def topics(names: Iterable[str], most: int, but: Collection[str] = ()) -> list[str]:
    """The first few names that mean something, in words. `but` are squashed."""
    found: list[str] = []
    seen: set[str] = set()
    for name in names:
        words = [
            word if word.isupper() and len(word) < 5 else word.lower() for word in _words(name)
        ]
        while words and is_among(words[-1].lower(), "plumbing"):
            words.pop()
        while words and is_among(words[0].lower(), "doing"):
            del words[0]
        stems = set() if "".join(words).lower() in but else telling_stems(words)
        is_spelt_out = all(
            re.search("[aeiouy]|[^a-z]", word) and word not in _JOINERS for word in words
        )
        if (
            stems
            and is_spelt_out
            and len("".join(words)) > 3
            and not words[3:]
            and not stems & seen
        ):
            seen |= stems
            found.append(" ".join(words))
        if len(found) == most:
            break
    return found


@lru_cache(maxsize=10_000)
def _tells(word: str) -> bool:
    lists = ("plumbing", "doing", "empty")
    return len(word) > 2 and not any(is_among(word.lower(), each) for each in lists)


def _words(name: str) -> list[str]:
    return [word for word in split_words(name) if word.isalpha() and len(word) > 1]
