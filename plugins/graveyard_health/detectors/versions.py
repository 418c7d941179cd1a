"""Finds files whose names say that they are versions of each other, and whose content agrees."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from graveyard_health.detectors.lines import Source

_WORD = re.compile(r"(?<![A-Za-z])[vV]\d+|V\d+|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_]+")
_MARK = re.compile(
    r"v\d+|backup|bak|broken|corrected|enhanced|final|fixed|improved|legacy|old|optimi[sz]ed|orig"
    r"|original|refactored|rewrite|simplified|working"
)
# These can also be part of an honest name, as in `new_post` or `level2`.
_WEAK_MARK = re.compile(
    r"\d{1,2}|advanced|alt|basic|clean|complete|copy|fix|full|latest|minimal|new|simple|temp|tmp"
    r"|updated"
)
_SHELF = re.compile(r"(?:^|/)[._]?(?:archived?|backups?|deprecated|legacy|old)(?=/)", re.IGNORECASE)
_DIALECTS = {".jsx": ".js", ".ts": ".js", ".tsx": ".js", ".mjs": ".js", ".cjs": ".js"}


def find_versions(sources: Sequence[Source]) -> Iterator[list[Source]]:
    """Each set of versions, with the plainest name first."""
    families = defaultdict(list)
    for source in sources:
        path = PurePosixPath(_SHELF.sub("", source.path).lstrip("/"))
        plain = "".join(word for word in _words(source) if not _is_mark(word))
        if plain:
            families[path.parent, plain, _DIALECTS.get(path.suffix, path.suffix)].append(source)
    for family in families.values():
        if len(family) == 1:
            continue
        family.sort(key=lambda source: (len(source.path), source.path))
        # Numbered files with no plain one among them are a series, like `level1` and `level2`.
        if not all(any(map(str.isdigit, _words(source))) for source in family):
            yield from _alike(family)


def _alike(family: list[Source]) -> Iterator[list[Source]]:
    sets: list[list[Source]] = []
    for source in family:
        home = next((s for s in sets if any(_are_versions(old, source) for old in s)), None)
        if home is None:
            sets.append([source])
        else:
            home.append(source)
    return (each for each in sets if len(each) > 1)


def _are_versions(first: Source, second: Source) -> bool:
    difference = set(_words(first)) ^ set(_words(second))
    is_shelved = bool(_SHELF.search(first.path)) != bool(_SHELF.search(second.path))
    if not is_shelved and not any(map(_MARK.fullmatch, difference)):
        return bool(difference) and first.likeness(second) >= 0.6
    shared = len(first.names & second.names)
    is_rewrite = shared >= max(3, min(len(first.names), len(second.names)) / 2)
    return is_rewrite or first.likeness(second) >= 0.3


def _words(source: Source) -> list[str]:
    stem = source.path.rpartition("/")[2].rsplit(".", 1)[0]
    return [word.lower() for word in _WORD.findall(stem)]


def _is_mark(word: str) -> bool:
    return bool(_MARK.fullmatch(word) or _WEAK_MARK.fullmatch(word))
