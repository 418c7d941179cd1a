"""Telling a commit that keeps house from one that works on the project."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from graveyard.api import Change, Commit, History

_FEWEST_BY_A_JOB = 5
_NOTES = (".md", ".txt", ".pdf", ".docx", ".log")
_LOCK = re.compile(r"(?:^|/)(?:[\w.-]+\.lockb?|[\w-]+-lock\.\w+|go\.sum)$", re.IGNORECASE)
_PAPERWORK = re.compile(
    r"""(?:^|/)(?: \.git\w+ | \.(?:editorconfig|mailmap|nvmrc|tool-versions|[a-z]+-version)
      | \.\w+ignore | \.(?:prettier|eslint|pre-commit|travis|graveyard)[\w.-]*
      | (?:readme|licen[cs]e|copying|contributing|code_of_conduct|security|codeowners|citation
        |claude|agents)(?:[.-](?:md|rst|txt|cff|mit|apache))?
      | [\w-]*\.env(?:[.-][\w.-]+)? | env\.(?:example|sample) | renovate\.json5? | \.DS_Store )$
      | (?:^|/)(?:\.(?:github|idea|vscode|circleci)|node_modules|__pycache__|\.?venv)/
      | (?:^|/)screenshots?(?:/[^/]+|[^/]*)\.(?:png|jpe?g|gif)$""",
    re.VERBOSE | re.IGNORECASE,
)
_MANIFEST = re.compile(
    r"(?:^|/)(?:package\.json|requirements[\w-]*\.txt|pyproject\.toml|Pipfile|Cargo\.toml|go\.mod"
    r"|Gemfile|composer\.json|pom\.xml|build\.gradle(?:\.kts)?|pubspec\.yaml|[^/]+\.csproj)$"
)
_CHORE = re.compile(
    r"^\W*(?:(?:chore|style)(?:\([^()]*\))?:\s*)?(?:(?:run|apply|fix(?:ed)?) (?:a )?)?"
    r"(?:(?:re)?format(?:ting)?(?: (?:the )?code| with \w+)?|prettier|black|\w+ ?fmt|lint(?:ing)?"
    r"|typos?|whitespace|line endings"
    r"|(?:add|update) (?:licen[cs]e|copyright) (?:header|year)s?)\W*$",
    re.IGNORECASE,
)


def is_housekeeping(commit: Commit, changes: Sequence[Change]) -> bool:
    """Whether it changed only paperwork and dependency lists, deleted notes, or says it tidies."""
    kinds = (_PAPERWORK, _LOCK, _MANIFEST)
    is_paperwork = all(any(kind.search(change.path) for kind in kinds) for change in changes)
    drops_notes = all(e.status == "deleted" and e.path.lower().endswith(_NOTES) for e in changes)
    return is_paperwork or drops_notes or bool(_CHORE.match(commit.subject))


def automatic_bumps(history: History) -> set[str]:
    """The commits of a job that updates lock files in a person's name, under one subject."""
    bumps = defaultdict[str, list[str]](list)
    others = Counter[str]()
    for commit in history.commits:
        changes, subject = history.changes.get(commit.id), re.sub(r"\d+", "", commit.subject)
        if changes and all(_LOCK.search(change.path) for change in changes):
            bumps[subject].append(commit.id)
        else:
            others[subject] += 1
    # Some people give every commit the same subject.
    jobs = (ids for subject, ids in bumps.items() if len(ids) >= _FEWEST_BY_A_JOB + others[subject])
    return {each for ids in jobs for each in ids}


def is_built_pages(branch: str) -> bool:
    """Whether it is the branch that GitHub Pages serves."""
    return branch.endswith("gh-pages")


def deployments(history: History) -> set[str]:
    """The commits that only a branch of built pages has."""
    reached = {tip for name, tip in history.branches.items() if is_built_pages(name)}
    others = {tip for name, tip in history.branches.items() if not is_built_pages(name)}
    for commit in history.commits if reached else ():
        for tips in (reached, others):
            if commit.id in tips:
                tips.update(commit.parents)
    return reached - others - set(history.audited)
