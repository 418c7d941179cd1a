"""Code that is kept as a record, and that nobody will mend or tidy."""

import re
from functools import lru_cache

_ARCHIVE = (
    r"[._]*(?:attic|legacy|obsolete|old|unused|deprecated[^/]*|old[-_ ](?:code|files|src|stuff"
    r"|versions?)|[^/]+[-_ ](?:archived|obsolete))_*/"
)
# Among a product's pages and packages, these name a feature.
_ARCHIVE_OR_FEATURE = re.compile(r"(?i)(?:^|/)[._]*(?:archive[ds]?|backups?)/")
_FEATURE_FOLDERS = re.compile(
    r"(?:^|/)(?:app|features|internal|java|kotlin|pages|routes|scala|screens|views)/"
)
_EXERCISE = (
    r"(?:assignment|chapter|day|exercise|homework|hw|lab|lecture|lesson|problem|puzzle|sketch"
    r"|submission|week)[-_ ]?\d+(?:[^/]*/|[a-z]?\.\w+$)"
    r"|(?:assignments|exercises|labs|lessons|problems|puzzles|solutions)/\d"
    r"|(?:advent[-_ ]?of[-_ ]?code|baekjoon|codeforces|codewars|coursework|exercism|hackerrank"
    r"|katas|project[-_ ]?euler)[-_ \d]*/"
    # `12. Two sum/`, `2-1/` and `8.4.1.py`, as a book or a site numbers them.
    r"|\d+\.\s(?!(?:scripts?|code|src|sources?)/)[^/]+/"
    r"|\d\d?-\d\d?/|\d\d?(?:\.\d\d?)+\.(?:py|c|cpp|java|m|r)$"
)
_KEPT = re.compile(rf"(?i)(?:^|/)(?:{_ARCHIVE}|{_EXERCISE})")
# Many rules and detectors ask about each path.
_PATHS_KEPT = 20_000


@lru_cache(maxsize=_PATHS_KEPT)
def is_archive_or_exercise(path: str) -> bool:
    """Whether a path lies in an archive folder, or is a numbered exercise, puzzle or sketch."""
    if _KEPT.search(path):
        return True
    found = _ARCHIVE_OR_FEATURE.search(path)
    return found is not None and not _FEATURE_FOLDERS.search(path, 0, found.start() + 1)
