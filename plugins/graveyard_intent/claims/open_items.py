"""Work that is done and still listed as open."""

import re
from collections.abc import Iterator, Sequence

from graveyard.api import IntentFacts, plural, quote
from graveyard_intent.claims.codebase import Codebase
from graveyard_intent.claims.wording import Claim, Outcome
from graveyard_intent.claims.words import key_words

Item = IntentFacts.Item

_VERB = r"(?:(?:add|write|create|set ?up|implement|build|make) (?:an? |some |the )?)"
_CHORE = re.compile(
    rf"(?i){_VERB}?(?:(?P<tests>(?:unit )?test(?:s|ing| suite))|(?P<ci>ci(?:/cd)?(?: pipeline)?"
    r"|continuous integration|github actions)|(?P<licence>licen[sc]e(?: file)?)"
    r"|(?P<docker>docker(?:file|i[sz]e| support| image)?))\W*"
)
_NEW_FILE = re.compile(rf"(?i){_VERB}([\w./-]+\.\w+)(?:$| [(-]| with| for)")
_REWORK = re.compile(
    r"(?i)\b(?:fix|improv|refactor|updat|finish|complet|clean|re[a-z]*(?:work|write|design)|better"
    r"|more|test|document|polish|optimi|remov|mov|chang|extend|enhanc|review|check|advanced|bug"
    r"|issue|integrat|connect|wire)"
)
_UNFINISHED = re.compile(
    r"(?i)\btodo\b|\bfixme\b|not.?implemented|unimplemented|\bstub|\bmock|coming soon"
)
_SUBSTANTIAL_FILE = 30
_SUBSTANTIAL_FUNCTION = 4


def check_open_items(code: Codebase, items: Sequence[Item]) -> Iterator[Claim]:
    for item in items:
        if item.is_done is False:
            checks = (check(code, item) for check in (_chore, _summarised, _file, _function))
            if done := next(filter(None, checks), None):
                said = f"{item.citation.path} lists {quote(item.text, 60)} as open"
                yield done.despite(said).of("open-item", item.text, item.citation)


def _still_open(path: str, fact: str, code: Codebase, line: int | None = None) -> Outcome:
    return Outcome("contradicted", f"{fact}.", code.project.cite(path, line))


def _chore(code: Codebase, item: Item) -> Outcome | None:
    chore = _CHORE.fullmatch(item.text)
    if not chore:
        return None
    health = code.health
    candidates = {
        "tests": health.test_files if health.test_count >= 5 else (),
        "ci": health.ci_files,
        "licence": [health.license_file] if health.license_file else [],
        "docker": code.named("Dockerfile"),
    }[chore.lastgroup or ""]
    path = next((path for path in candidates if _is_newer(code, path, item)), None)
    return _still_open(path, f"{path} has been added since", code) if path else None


def _summarised(code: Codebase, item: Item) -> Outcome | None:
    """Planning tools leave a summary beside each plan that was carried out."""
    number = re.match(r"(?i)\W*phase (\d+)\b(?!\.\d)", item.text) if item.kind == "phase" else None
    if not number or item.citation.path != ".planning/ROADMAP.md":
        return None
    folder = f".planning/phases/{int(number[1]):02}-"
    files = code.project.files
    plans = [path for path in files if path.startswith(folder) and path.endswith("-PLAN.md")]
    summaries = [plan.removesuffix("PLAN.md") + "SUMMARY.md" for plan in plans]
    if plans and all(summary in files for summary in summaries):
        return _still_open(
            summaries[-1], "each of its plans has a summary of the finished work", code
        )
    return None


def _file(code: Codebase, item: Item) -> Outcome | None:
    """A sizeable file that the item names, or that is named for the whole of it."""
    wanted = _subject(item)
    if named := _NEW_FILE.match(item.text):
        path = code.locate(named[1])
        files = [file for file in code.sources if file.path == path]
    else:
        files = [file for file in code.sources if wanted and _is_named_for(file.path, wanted)]
    for file in files:
        # One word matches too easily, unless the file came after the list's last edit.
        is_telling = named or len(wanted) > 1 or _is_newer(code, file.path, item)
        if is_telling and file.lines >= _SUBSTANTIAL_FILE and _looks_finished(code, file.path):
            return _still_open(file.path, f"{file.path} has {plural(file.lines, 'line')}", code)
    return None


def _function(code: Codebase, item: Item) -> Outcome | None:
    """A function with a real body, whose name says the whole item."""
    wanted = _subject(item)
    places = [code.names.get(stem, {}) for stem in wanted]
    for path in min(places, key=len) if len(wanted) > 1 else ():
        outline = code.project.outlines.get(path)
        for each in outline.definitions if outline else ():
            is_real = each.end_line - each.line >= _SUBSTANTIAL_FUNCTION and each.complexity > 1
            if is_real and key_words(each.name).keys() == wanted and _looks_finished(code, path):
                return _still_open(path, f"{path} implements {each.name}", code, each.line)
    return None


def _subject(item: Item) -> set[str]:
    """What the item asks to build. Rework of something cannot be seen from its name."""
    return set() if _REWORK.search(item.text) else set(key_words(item.text))


def _is_named_for(path: str, wanted: set[str]) -> bool:
    name = path.rpartition("/")[2]
    if name.endswith(("css", ".html")) or not all(stem in name.lower() for stem in wanted):
        return False
    return key_words(name.partition(".")[0]).keys() == wanted


def _looks_finished(code: Codebase, path: str) -> bool:
    return not _UNFINISHED.search(code.project.read(path) or "")


def _is_newer(code: Codebase, path: str, item: Item) -> bool:
    """Whether a file was added after the item's document was last changed."""
    history = code.project.history
    for commit in (commit for commit in history.commits if commit.id in history.audited):
        changes = {change.path: change.status for change in history.changes.get(commit.id, ())}
        if item.citation.path in changes:
            return False
        if changes.get(path) == "added":
            return True
    return False
