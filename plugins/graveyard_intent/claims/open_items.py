"""Work that is done and still listed as open."""

import re
from collections.abc import Iterator, Sequence

from graveyard.api import IntentFacts, TreeFile, plural
from graveyard_intent.claims.codebase import Codebase
from graveyard_intent.claims.wording import Claim, Outcome
from graveyard_intent.claims.words import key_words, stems

Item = IntentFacts.Item

_VERB = r"(?:(?:add|write|create|set ?up|implement|build|make) (?:an? |some |the )?)"
_CHORE = re.compile(
    rf"(?i){_VERB}?(?:(?P<tests>(?:unit )?test(?:s|ing| suite))|(?P<ci>ci(?:/cd)?(?: pipeline)?"
    r"|continuous integration|github actions)|(?P<licence>licen[sc]e(?: file)?)"
    r"|(?P<docker>docker(?:file|i[sz]e| support| image)?))\W*"
)
_NEW_FILE = re.compile(rf"(?i){_VERB}([\w./-]+\.\w+)(?:$| [(-]| with| for)")
_REWORK = re.compile(
    r"(?i)\b(?:fix|improv|refactor|updat|finish|complet|clean|re[a-z]*(?:work|write|design)|better|more"
    r"|test|document|polish|optimi|remov|mov|chang|extend|enhanc|review|check|advanced|bug|issue)"
)
_SUBSTANTIAL = 40


def check_open_items(code: Codebase, items: Sequence[Item]) -> Iterator[Claim]:
    for item in items:
        if item.is_done is False:
            done = _chore(code, item) or _summarised(code, item) or _built_since(code, item)
            if done:
                yield done.of("open-item", item.text, item.citation)


def _still_open(path: str, fact: str, code: Codebase) -> Outcome:
    return Outcome("contradicted", f"It is listed as open, but {fact}.", code.project.cite(path))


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
    if not number:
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


def _built_since(code: Codebase, item: Item) -> Outcome | None:
    """A sizeable file named for the whole item, which the list's last edit could not know of."""
    if named := _NEW_FILE.match(item.text):
        path = code.locate(named[1])
        files = [file for file in code.sources if file.path == path]
    elif _REWORK.search(item.text) or not (wanted := set(key_words(item.text))):
        return None
    else:
        files = [file for file in code.sources if _is_named_for(file, wanted)]
    for file in files:
        if file.lines >= _SUBSTANTIAL and _is_newer(code, file.path, item):
            fact = f"{file.path} ({plural(file.lines, 'line')}) has been added since"
            return _still_open(file.path, fact, code)
    return None


def _is_named_for(file: TreeFile, wanted: set[str]) -> bool:
    name = file.path.rpartition("/")[2]
    if name.endswith(("css", ".html")) or not all(stem in name.lower() for stem in wanted):
        return False
    return set(key_words(" ".join(stems(name.partition(".")[0])))) == wanted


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
