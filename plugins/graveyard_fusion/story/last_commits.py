"""What the last commits say of where the work stopped."""

import re
from typing import NamedTuple

from graveyard.api import Citation, GitFacts, quote
from graveyard_fusion.story.known_facts import Known

_BULK = 10
_LAST = 3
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
)
_MENDS = re.compile(r"(?i)\W*(?:\w+:? )?(?:bug|hot)?fix(?:e[sd]|ing)?\b")
_UPKEEP = re.compile(
    r"(?i)^\W*(?:chore|mov(?:e|ed)\b)|\b(?:refactor|renam|upgrad|bump|lint|format|clean ?up)"
    r"|\bupdat.* (?:packages?|versions?|dependenc\w+|deps)\b"
)


class Change(NamedTuple):
    """`subject` is quoted, and empty if it says nothing. `path` is new, or the longest changed."""

    commit: Citation
    subject: str
    path: str
    is_new: bool
    is_upkeep: bool


def last_change(known: Known) -> Change | None:
    """The last commit to source that is still there. None if it is too wide to show a place."""
    own = sorted(known.worked_on, key=lambda file: -file.lines)
    for entry in known.recent:
        changed = [file.path for file in own if file.path in entry.paths]
        if changed:
            if entry.own_files_changed > _BULK or entry.own_files_added >= len(known.sources) > 1:
                return None
            added = (path for path in entry.paths[: entry.own_files_added] if path in changed)
            subject = quote(entry.subject, 60) if is_telling(entry.subject) else ""
            place = Citation(commit=entry.commit)
            is_upkeep = bool(_MENDS.match(entry.subject) or _UPKEEP.search(entry.subject))
            path = next(added, None)
            return Change(place, subject, path or changed[0], bool(path), is_upkeep)
    return None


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
    """Whether the code was changed more than once since, so that its subject may not hold."""
    ids = [each.commit for each in known.recent]
    later = known.recent[: ids.index(commit)] if commit in ids else ()
    return sum(bool(each.own_files_changed) for each in later) > 1
