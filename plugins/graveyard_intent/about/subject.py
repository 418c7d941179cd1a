"""What a program is for, told by the words that its code uses."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from itertools import chain

from graveyard.api import Project, TreeFile, split_words, word_stem
from graveyard_intent.about.names import file_name, telling_stems
from graveyard_intent.data_files import load

_FILES = 24
_HEAD = 8_000
_NAME = re.compile(r"\w+")
# Markers in comments, and the endings of files' names.
_MARKERS, _ENDING = ("TODO", "NOTE"), re.compile(r"\.\w+\Z")
_PATH_WEIGHT = 5
_LEAST_USES = 8
_LEAST_SHARE = 0.006
_LEAST_COMPANY = 4
_LEADS = 10


def find_subject(project: Project, code: Sequence[TreeFile], names: Collection[str]) -> str | None:
    """`habit tracker`. Its key words must be common or in a name, and keep their company."""
    files = [
        Counter(_words((project.read(file.path) or "")[:_HEAD]) + _words(file.path) * _PATH_WEIGHT)
        for file in code[:_FILES]
    ]
    uses = Counter[str]()
    for file in files:
        uses.update(file)
    least = max(_LEAST_USES, _LEAST_SHARE * uses.total())
    in_names = Counter(stem for file in code for stem in telling_stems([file_name(file)]))
    leading = max(in_names.values(), default=0)
    fitting = {}
    for subject, (keys, company) in _subjects().items():
        count = sum(uses[word] for word in keys)
        friends = len(uses.keys() & company)
        is_named = len(keys[0]) > 4 and any(keys[0] in name for name in names)
        if is_named and friends >= _LEAST_COMPANY / 2:
            return subject
        if count < least:
            continue
        # In a collection of small programs, each has its own subject.
        is_spread = sum(any(key in file for key in keys) for file in files) > len(files) / 4
        # Where many files are named after something else, this is only one of its features.
        own = sum(in_names[stem] for stem in set(map(word_stem, keys + company)))
        is_sideline = leading >= max(_LEADS, 2 * own)
        if is_spread and friends >= _LEAST_COMPANY and not is_sideline:
            fitting[subject] = count
    # The narrower subjects come first, and give way only to a much commoner one.
    return next((each for each, n in fitting.items() if 3 * n > max(fitting.values())), None)


@cache
def _subjects() -> dict[str, list[list[str]]]:
    """The key words of each, and their company."""
    rows = load("subjects").items()
    return {subject: list(map(_words, row.lower().split("|"))) for subject, row in rows}


def _words(text: str) -> list[str]:
    return list(chain.from_iterable(map(_words_of_name, _NAME.findall(_ENDING.sub("", text)))))


@lru_cache(maxsize=20_000)
def _words_of_name(name: str) -> tuple[str, ...]:
    """Of numbers, only those that may name a chip or a game, such as 6502."""
    words = [] if name in _MARKERS else split_words(name)
    telling = (word for word in words if (len(word) == 4 if word.isdigit() else len(word) > 1))
    return tuple(word.lower().removesuffix("s") for word in telling)
