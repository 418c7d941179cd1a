"""What is known of a project, and the pieces that its sentences are made of."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from graveyard.api import (
    ArchitectureFacts,
    Case,
    Citation,
    Finding,
    GitFacts,
    HealthFacts,
    IntentFacts,
    OwnFile,
    Reason,
    shell_word,
)
from graveyard_fusion.outcome import Outcome

FIRM = 0.5
"""The strength at which a finding can carry a verdict alone."""
FICTION = "intent-drift/fiction"
STYLES = (".css", ".scss", ".sass", ".less")
_LONG_DONE_DAYS = 730
_COPIED_LINES = 5_000
_BORROWED = re.compile(
    r"(?i)(?:^|/)(?:libs|include|deps|extern\w*|plugins|packages|standard assets|ui|dist)/"
    r"|hello_?world|mvnw|gradlew|\.min\.|(?:^|/)(?:migrat(?:e|ions)/|versioneer\.|_version\.)"
)
# Old copies, which may have been changed often before they were set aside.
_PARKED = re.compile(r"(?i)(?:^|/)(?:[^/]*[_.-])?(?:backups?|bak|old|legacy|archived|tmp)/")
_TEST_SCRIPT = re.compile(r"(?i)(?:^|/)(?:run[_-]?)?tests?(?:[_-][^/]*)?\.\w+$")
_OUR_OPENING = re.compile(r"(?:It|Its|The|A|An|At|No|One|All|Much|Work|What)\b(?![./_-])")


class Said(NamedTuple):
    """A sentence or a clause. `covers` has the findings that would only repeat it."""

    text: str
    citations: Sequence[Citation] = ()
    covers: tuple[str, ...] = ()

    @classmethod
    def of(cls, finding: Finding) -> "Said":
        return cls(finding.text, finding.citations, (finding.id,))

    @classmethod
    def joined(cls, text: str, parts: Iterable["Said"]) -> "Said":
        """A sentence made of these, with each one's first place before any one's second."""
        parts = list(parts)
        places = [place for at in (0, 1) for part in parts for place in part.citations[at : at + 1]]
        covers = tuple(name for part in parts for name in part.covers)
        return cls(text, tuple(dict.fromkeys(places))[:4], covers)

    @property
    def clause(self) -> str:
        """To go inside another sentence. A name from the code keeps its capital."""
        text = self.text.removesuffix(".")
        return text[0].lower() + text[1:] if _OUR_OPENING.match(text) else text

    @property
    def reason(self) -> Reason:
        return Reason(text=self.text, citations=tuple(self.citations))


class Known:
    """`findings` has the weightiest first, and none that weighs nothing."""

    def __init__(self, case: Case, outcome: Outcome) -> None:
        self.outcome = outcome
        self.evidence = evidence = case.evidence
        self.git = evidence.facts.git or GitFacts(commit_count=0)
        self.health = evidence.facts.health or HealthFacts()
        self.intent = evidence.facts.intent or IntentFacts()
        self.layout = evidence.facts.architecture or ArchitectureFacts()
        self.as_of = case.as_of
        self.days = self.git.work_until(case.as_of)
        self.idle_days = (case.as_of - self.days[-1].date).days if self.days else 0
        end = self.days[-1].date if self.days else case.as_of
        self.recent = [entry for entry in self.git.recent if entry.date <= end]
        self.fresh_paths = {path for entry in self.recent[:5] for path in entry.paths}
        self.commits_to = Counter({each.path: each.commits for each in self.git.churn})
        weighed = sorted(outcome.weighed, key=lambda each: -each.size)
        self.findings = [each.finding for each in weighed if each.size > 0]
        self.weightless = {each.finding.id for each in weighed if not each.size}
        sources = (file for file in evidence.files if file.role == "source")
        self.sources = sorted(sources, key=lambda file: -file.lines)
        self.rules = {smell.rule for smell in evidence.smells}

    def finding(self, *names: str, least: float = 0) -> Finding | None:
        """The first of these that is there, and at least that strong."""
        found = (each for name in names for each in self.findings if each.id == name)
        return next((each for each in found if each.strength >= least), None)

    def putting_forward(self, verdict: str) -> list[Finding]:
        return [each for each in self.findings if each.supports[:1] == (verdict,)]

    @cached_property
    def worked_on(self) -> list[OwnFile]:
        """The source, most changed first. What was copied in or generated is seldom changed."""
        commits = self.commits_to
        own = [f for f in self.sources if commits[f.path] > 2 or not _BORROWED.search(f.path)]
        own = [file for file in own if not self.is_unused(file.path)]
        revised = [file for file in own if commits[file.path] > 1]
        untouched = sum(file.lines for file in own if commits[file.path] < 2)
        if revised and untouched > max(_COPIED_LINES, 2 * sum(file.lines for file in revised)):
            own = revised
        return sorted(own or self.sources, key=lambda file: -commits[file.path])

    def is_unused(self, path: str | None) -> bool:
        """Whether nothing loads a file, so that what it has or lacks changes nothing."""
        return path in self._unreached or self.is_parked(path)

    def is_parked(self, path: str | None) -> bool:
        """In a folder named like an old copy, beside code that makes no use of that folder."""
        folder = _PARKED.search(path or "")
        return bool(folder and folder.string[: folder.end()] in self._parked_folders)

    @cached_property
    def _parked_folders(self) -> set[str]:
        def folder_of(path: str) -> str:
            return path[: found.end()] if (found := _PARKED.search(path)) else ""

        live = [file.path for file in self.sources if not folder_of(file.path)]
        used = {folder_of(target) for path in live for target in self.layout.imports.get(path, ())}
        return {folder_of(file.path) for file in self.evidence.files} - used if live else set()

    @cached_property
    def _unreached(self) -> set[object]:
        smells = self.evidence.smells_of("architecture/unreached-module")
        lists = (smell.details.get("files") for smell in smells)
        return {path for each in lists if isinstance(each, list) for path in each}

    def offers(self, kind: str) -> list[ArchitectureFacts.Offer]:
        return [each for each in self.layout.offers if each.kind == kind]

    @cached_property
    def readme(self) -> IntentFacts.Document | None:
        """The owner's, and not a generator's."""
        found = next((each for each in self.intent.documents if each.kind == "readme"), None)
        return None if found is None or found.is_stock else found

    @cached_property
    def release(self) -> Finding | None:
        """What shows that it has been out. Commits that raise a version, with no tag, do not."""
        tagged = self.finding("git-forensics/released") if self.git.tags else None
        return self.finding("intent-drift/published", "github/released") or tagged

    @cached_property
    def release_tag(self) -> GitFacts.Tag | None:
        released = self.finding("git-forensics/released")
        commit = released and released.citations[0].commit
        return next((each for each in self.git.tags if each.commit == commit), None)

    @cached_property
    def has_no_tests(self) -> bool:
        """Only where they would have been seen."""
        evidence = self.evidence
        were_sought = evidence.facts.health and evidence.coverage.read_share > 0.5
        has_some = self.health.test_files or any(
            file.role == "test" or _TEST_SCRIPT.search(file.path) for file in evidence.files
        )
        scripts = (each.scripts.get("test") for each in self.health.manifests)
        has_script = any(each and "no test specified" not in each for each in scripts)
        return bool(were_sought and not (has_some or has_script))

    @property
    def side_branch(self) -> GitFacts.Branch | None:
        """The unmerged branch with the most commits, if they may outweigh what was judged."""
        branches = (each for each in self.git.unmerged_branches if "pages" not in each.name)
        branch = max(branches, key=lambda each: each.ahead, default=None)
        is_much = branch and branch.ahead > max(2, self.git.human_commit_count / 4)
        return branch if is_much else None

    @property
    def is_long_done(self) -> bool:
        return self.idle_days > _LONG_DONE_DAYS

    @property
    def last_month(self) -> str:
        """Of the last work. The owner may look it up, so later chores are not hidden."""
        if not self.days:
            return ""
        work, last = (
            f"{d[-1].date:%B %Y}" for d in (self.days, self.git.activity_until(self.as_of))
        )
        return work if work == last else f"{work} (housekeeping aside)"

    def command(self, name: str) -> str:
        """One of ours, for this repository."""
        return f"`graveyard {name} {shell_word(self.evidence.profile.name, 'REPO')}`"
