"""Finds files whose names say that they are versions of each other, and whose content agrees."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import filterfalse
from operator import attrgetter
from typing import NamedTuple

from graveyard.api import is_archive_or_exercise, split_words
from graveyard_health.detectors.lines import Source

_SPLIT_VERSION = re.compile(r"\bv (?=\d)")
_MARK = re.compile(
    r"v\d+|backup|bak|broken|corrected|enhanced|final|fixed|improved|legacy|old|optimi[sz]ed|orig"
    r"|original|refactored|rewrite|simplified|working"
)
# These can also be part of an honest name, as in `new_post` or `level2`.
_EDITION = re.compile(r"\d{1,2}|advanced|basic|complete|full|minimal|simple")
_WEAK_MARK = re.compile(rf"{_EDITION.pattern}|alt|clean|copy|fix|latest|new|temp|tmp|updated")
_SERVED = re.compile(r"(?:^|[/_])(?:api|routes|routers|schemas)[/_.]", re.IGNORECASE)
_DIALECTS = {".jsx": ".js", ".ts": ".js", ".tsx": ".js", ".mjs": ".js", ".cjs": ".js"}
_VERSION = re.compile(r"v\d+")
# In these a file is used without being imported by name.
_SHARED_SCOPE = (".go", ".cs", ".java", ".kt", ".swift")
_MOST_OFFERED = 3
_PLACE = attrgetter("folder", "plain")
_LARGEST_FAMILY = 100  # Comparing is quadratic.
_EVERYWHERE = frozenset(("", "main", "init", "constructor", "default", "run", "setup"))


class _Name(NamedTuple):
    source: Source
    folder: str
    plain: str
    """The file's name without its marks."""
    marks: frozenset[str]
    suffix: str
    is_shelved: bool


def find_versions(sources: Sequence[Source]) -> list[list[Source]]:
    """Each set of versions, with the plainest name first."""
    names = sorted(map(_name, sources), key=_plainness)
    sets = [
        each for family in _families(names) for each in _alike(family) if not _are_offered(each)
    ]
    taken = {name.source.path for each in sets for name in each}
    in_order = sorted(names, key=_PLACE)
    for each in sets:
        folders = {name.folder for name in each}
        longer = (n for folder in folders for n in _beginning_with(in_order, folder, each[0].plain))
        relatives = [n for n in longer if n.source.path not in taken and _is_relative(n, each)]
        taken.update(name.source.path for name in relatives)
        each.extend(sorted(relatives, key=_plainness))
    return [[name.source for name in each] for each in sets]


def marks(source: Source) -> frozenset[str]:
    """The words of a file's name that mark it as a version."""
    return _name(source).marks


def _name(source: Source) -> _Name:
    folder, _, filename = source.path.rpartition("/")
    stem, dot, suffix = filename.rpartition(".") if "." in filename else (filename, "", "")
    plain, marks = _split(stem)
    dialect = _DIALECTS.get(dot + suffix, dot + suffix)
    return _Name(source, folder, plain, marks, dialect, is_archive_or_exercise(source.path))


def _plainness(name: _Name) -> tuple[bool, bool, int, str]:
    return name.is_shelved, bool(name.marks), len(name.source.path), name.source.path


def _families(names: Sequence[_Name]) -> Iterable[list[_Name]]:
    """Namesakes. A name that is everywhere, like `index.ts`, is compared only within a folder."""
    counts = Counter((name.plain, name.suffix) for name in names)
    families = defaultdict(list)
    for name in names:
        is_everywhere = counts[name.plain, name.suffix] > _LARGEST_FAMILY
        families[name.plain, name.suffix, name.folder if is_everywhere else None].append(name)
    return families.values()


def _split(name: str) -> tuple[str, frozenset[str]]:
    words = _SPLIT_VERSION.sub("v", " ".join(split_words(name)).lower()).split()
    marks = frozenset(w for w in words if _MARK.fullmatch(w) or _WEAK_MARK.fullmatch(w))
    return "".join(word for word in words if word not in marks), marks


def _alike(family: list[_Name]) -> list[list[_Name]]:
    if not family[0].plain or not any(name.marks or name.is_shelved for name in family):
        return []
    # With no plain one among them, `level1` and `level2`, or `full` and `minimal`, are a series.
    shared = frozenset.intersection(*(name.marks for name in family))
    own = (name.marks - {*filterfalse(_EDITION.fullmatch, shared)} for name in family)
    if all(marks and all(map(_EDITION.fullmatch, marks)) for marks in own):
        return []
    sets: list[list[_Name]] = []
    for name in family:
        home = next((s for s in sets if any(_are_versions(old, name) for old in s)), None)
        if home is None:
            sets.append([name])
        else:
            home.append(name)
    return [each for each in sets if len(each) > 1 and not each[0].is_shelved]


def _are_versions(first: _Name, second: _Name) -> bool:
    """The less that the names say, the more the content must agree."""
    difference = first.marks ^ second.marks
    is_marked = first.is_shelved != second.is_shelved or any(map(_MARK.fullmatch, difference))
    if first.folder != second.folder:
        return is_marked and first.source.likeness(second.source) >= 0.6
    if not is_marked:
        return bool(difference) and first.source.likeness(second.source) >= 0.6
    if _SERVED.search(second.source.path) and all(map(_VERSION.fullmatch, difference)):
        return False  # An API has to keep its old versions alive.
    return first.source.likeness(second.source) >= 0.3 or _is_rewrite(first.source, second.source)


def _are_offered(versions: list[_Name]) -> bool:
    """A few numbered versions that are exported or imported side by side, so callers choose."""
    marks = set[str]().union(*(name.marks for name in versions))
    if len(versions) > _MOST_OFFERED or not marks or not all(map(_VERSION.fullmatch, marks)):
        return False
    if versions[0].suffix in _SHARED_SCOPE:
        return all(
            not name.marks or any(name.marks & _split(each)[1] for each in name.source.names)
            for name in versions
        )
    return bool(frozenset.intersection(*(name.source.importers for name in versions)))


def _is_rewrite(first: Source, second: Source) -> bool:
    """It defines the same things anew. One that builds on the other does not compete with it."""
    if first.path in second.importers or second.path in first.importers:
        return False
    ours, theirs = ({_split(name)[0] for name in s.names} - _EVERYWHERE for s in (first, second))
    return len(ours & theirs) >= max(1, min(len(ours), len(theirs)) / 2)


def _beginning_with(in_order: Sequence[_Name], folder: str, plain: str) -> Sequence[_Name]:
    start = bisect_left(in_order, (folder, plain), key=_PLACE)
    return in_order[start : bisect_left(in_order, (folder, f"{plain}\U0010ffff"), key=_PLACE)]


def _is_relative(name: _Name, versions: list[_Name]) -> bool:
    """Beside `server` and `server-final`, `server-with-auth` is one more if its content agrees."""
    return any(
        name.folder == each.folder and name.source.likeness(each.source) >= 0.6 for each in versions
    )
