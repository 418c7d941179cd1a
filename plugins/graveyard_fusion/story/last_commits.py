"""What the last commits say of where the work stopped."""

import re
from datetime import date
from pathlib import PurePosixPath
from typing import NamedTuple

from graveyard.api import Citation, GitFacts, quote
from graveyard_fusion.story.known_facts import STYLES, Known
from graveyard_fusion.story.shared_clauses import stems

_FEW_FILES = 3
_LAST = 3
_AWAY_DAYS = 60
_SAYS_NOTHING = re.compile(
    r"(?i)\b(?:merge[ds]?|updat\w+|wip|various|misc|stuff|changes?|fix\w*|commit|initial|first|add\w*"
    r"|files?|via|upload|minor|small|some|more|all|the|and|code|work|back|clean\w*|refactor\w*|feat)\b"
)
_FALLS_SHORT = re.compile(
    r"(?i)\b(?:g[ai]v(?:e|ing) up|(?:nearly|almost|mostly|half|partly) (?:done|finished|work\w*)"
    r"|still working|trying to|(?<!fix )(?<!fixed )broken|(?:doesn't|does not) (?:work|compile)"
    r"|(?:needs?|requires?) (?:more )?(?:testing|work|fixing|debugging)"
    r"|untested)\b"
)
_FINISHES = re.compile(
    r"(?i)^\W*(?:(?:all|mostly|finally|mvp) )?(?:finish(?:ed)?|completed?|final(?:i[sz]ed?)?|done)"
    r"(?: with)?(?: the| my)?(?: (?:project|game|app|version|release|touches|polish))?\W*$"
    r"|\b(?:project|game|app|everything|it)(?: is)? (?:finished|completed?|done|works)\W*$"
    r"|^merge branch 'release/|^deployed\b"
    r"|^(?:vers(?:ão|i[oó]n)|ajustes|entrega|rendu) fina(?:l|le|is|les)\W*$"
    r"|^(?:(?:finaliz|termin|conclu)\w+ (?:\w\w? )?pro[jy]ec?to?"
    r"|pro[jy]ec?to? (?:final|termin|conclu)\w*)\W*$"
)
_PUTS_OUT = re.compile(
    r"(?i)^(?!.*\b(?:try|test|attempt|remov|delet|disabl|drop|stop|revert|debug|fix))"
    r".*\b(?:deploy(?:ment)?|(?:for|to) production|(?:for|new|upgrade) release)\b"
)
_MENDS = re.compile(r"(?i)\W*(?:\w+:? )?(?:bug|hot)?fix(?:e[sd]|ing)?\b")
_UPKEEP = re.compile(
    r"(?i)^\W*(?:chore|mov(?:e|ed)\b)|\b(?:refactor|renam|upgrad|bump|lint|format|clean ?up|typo)"
    r"|^\W*(?:add\w* |more )*(?:comments|docs?|documentation|tests?)\b"
    r"|\bupdat.* (?:packages?|versions?|dependenc\w+|deps)\b"
)


class Change(NamedTuple):
    """`subject` is quoted, and empty if it says nothing. `path` is empty if no one file is it."""

    commit: Citation
    date: date
    subject: str
    path: str


def last_building(known: Known) -> Change | None:
    """The last commit to the code that was neither a fix nor a chore."""
    for entry in _before_a_late_visit(known.recent):
        if entry.own_files_changed and not _is_upkeep(entry):
            subject = quote(entry.subject, 60) if is_telling(entry.subject) else ""
            return Change(
                Citation(commit=entry.commit), entry.date, subject, place_of(known, entry)
            )
    return None


def _before_a_late_visit(entries: list[GitFacts.Entry]) -> list[GitFacts.Entry]:
    """A commit or two after months away builds nothing up."""
    for at in range(1, min(_LAST, len(entries) - _LAST)):
        if (entries[at - 1].date - entries[at].date).days >= _AWAY_DAYS:
            return entries[at:]
    return entries


def place_of(known: Known, entry: GitFacts.Entry) -> str:
    """Where a commit's work is. Of several files, one that its subject names."""
    changed = [file.path for file in known.worked_on if file.path in entry.paths]
    changed = [path for path in changed if not path.endswith(STYLES)]
    said = stems(entry.subject)
    named = [path for path in changed if said >= stems(PurePosixPath(path).stem) > set()]
    is_alone = entry.own_files_changed == 1
    # What a commit that has a subject added may be only a helper to that.
    is_the_news = entry.own_files_added == 1 and not is_telling(entry.subject)
    added = [path for path in changed if is_the_news and path == entry.paths[0]]
    return next(iter(named or (changed if is_alone else added)), "")


def _is_upkeep(entry: GitFacts.Entry) -> bool:
    return bool(_MENDS.match(entry.subject) or _UPKEEP.search(entry.subject))


def _is_a_touch_up(entry: GitFacts.Entry) -> bool:
    is_small = 0 < entry.own_files_changed <= _FEW_FILES and not entry.own_files_added
    return is_small and is_telling(entry.subject) and not _FALLS_SHORT.search(entry.subject)


def closing_fix(known: Known) -> GitFacts.Entry | None:
    """The last change to the code, if it was a small fix."""
    last = next((each for each in known.recent if each.own_files_changed), None)
    return last if last and _is_upkeep(last) and _is_a_touch_up(last) else None


def putting_out(known: Known) -> GitFacts.Entry | None:
    """A late commit on deploying or releasing it."""
    late = (each for each in known.recent if not _FALLS_SHORT.search(each.subject))
    return next((each for each in late if _PUTS_OUT.search(quote(each.subject, 50))), None)


def is_telling(subject: str) -> bool:
    """False for `various`, `update files` and `.`."""
    words = re.findall(r"[^\W\d_]{3,}", _SAYS_NOTHING.sub("", subject))
    return len(words) > 1 and not subject.startswith("Merge ")


def falling_short(known: Known) -> GitFacts.Entry | None:
    """A late commit that admits trouble, such as `nearly finished`."""
    found = (each for each in known.recent[:_LAST] if _FALLS_SHORT.search(each.subject))
    entry = next(found, None)
    return None if entry is None or is_overtaken(known, entry.commit) else entry


def finishing(known: Known) -> GitFacts.Entry | None:
    """A late commit that calls the whole thing done."""
    late = (each for each in known.recent[: 2 * _LAST] if not _FALLS_SHORT.search(each.subject))
    return next((each for each in late if _FINISHES.search(each.subject)), None)


def is_overtaken(known: Known, commit: str) -> bool:
    """Whether the code was changed twice since, or once for the same thing."""
    ids = [each.commit for each in known.recent]
    if commit not in ids:
        return False
    at = ids.index(commit)
    later = [each for each in known.recent[:at] if each.own_files_changed]
    about = stems(_SAYS_NOTHING.sub("", known.recent[at].subject))
    return len(later) > 1 or any(len(about & stems(each.subject)) > 1 for each in later)
