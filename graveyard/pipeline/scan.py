"""A scan from a folder to a run."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path

from graveyard import __version__
from graveyard.code.cache import digest
from graveyard.model.base import Problem
from graveyard.model.component import Component
from graveyard.model.errors import GraveyardError, UsageError
from graveyard.model.evidence import EvidenceReport
from graveyard.model.run import Provenance, Run, ScanReport
from graveyard.model.specs import Agent, Detector, Extractor, Fusion, RulePack, Verifier
from graveyard.pipeline.s5_evidence.collector import Collected, Collector
from graveyard.pipeline.s6_context.identity import Owner
from graveyard.pipeline.s6_context.lookups import Learned, Lookups
from graveyard.pipeline.s6_context.relatives import find_relatives
from graveyard.pipeline.s7_verdicts.judge import RULES_ENGINE, Judge
from graveyard.pipeline.shared.guard import Guard
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.repo.discovery import discover, select
from graveyard.repo.git import git_program, show_path

_DISTRIBUTION = "graveyard-audit"


@dataclass(frozen=True)
class Selection:
    """Which of the repositories found to scan."""

    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    most: int | None = None


# No commit is older, and the margin keeps all arithmetic on dates within the calendar.
_YEARS = range(1970, 3000)


class Scan:
    """Making one checks the input and finds the repositories. `collect` then does the work."""

    def __init__(self, toolkit: Toolkit, root: Path, selection: Selection) -> None:
        self._toolkit = toolkit
        self._selection = selection
        self._started_at = datetime.now(UTC)
        git_program()
        toolkit.check()
        self._found = discover(root)
        self.paths = select(self._found.repos, selection.include, selection.exclude, selection.most)
        self.repos: Sequence[Collected] = ()
        if not self.paths:
            raise GraveyardError(self._why_nothing())

    def _why_nothing(self) -> str:
        found, root = self._found, show_path(self._found.root)
        if found.repos:
            return (
                f"--include and --exclude leave no repository of the {len(found.repos)} in "
                f"{root}. They match part of a folder's name."
            )
        if found.problems:
            return f"No git repositories were found in {root}. {found.problems[0].message}"
        if outer := next((each for each in found.root.parents if (each / ".git").exists()), None):
            return f"{root} is not a repository, but lies inside one. Scan {show_path(outer)}."
        if found.without_git:
            return (
                f"No git repositories in {root}. {show_path(found.without_git[0])} looks like a "
                "project but is not a repository: run `git init` and commit there first."
            )
        return f"No git repositories in {root}. Give a repository, or a folder of them."

    def collect(self, jobs: int, on_done: Callable[[Collected], None] = lambda repo: None) -> None:
        """Gather every repository's evidence."""
        with Collector(self._toolkit, jobs) as collector:
            self.repos = collector.collect_all(self.paths, on_done)

    def _problems(self) -> list[Problem]:
        toolkit = self._toolkit
        problems = [*toolkit.registry.problems(), *toolkit.problems, *self._found.problems]
        problems += toolkit.config.near_misses([path.name for path in self._found.repos])
        problems += self._idle_filters()
        for repo in self.repos:
            problems += _named(repo, repo.evidence.problems)
        return problems

    def _idle_filters(self) -> Iterator[Problem]:
        found, chosen = self._found, self._selection
        above = {
            each for repo in found.repos for each in repo.parents if found.root in each.parents
        }
        for flag, texts in (("--include", chosen.include), ("--exclude", chosen.exclude)):
            for text in texts:
                if not select(found.repos, [text], []):
                    message = f"{flag} '{text}' matches no repository's name."
                    if "/" in text or select(list(above), [text], []):
                        message += " It is not tried on the folders above one."
                    yield Problem(stage="discover", source="host", message=message, failure=False)

    def evidence(self) -> EvidenceReport:
        """What was collected, unjudged."""
        return EvidenceReport(
            tool_version=__version__,
            scanned_path=show_path(self._found.root),
            evidence=tuple(repo.evidence for repo in self.repos),
            problems=tuple(self._problems()),
            folders_without_git=tuple(map(show_path, self._found.without_git)),
        )

    def judge(
        self,
        fusion: Fusion,
        as_of: date | None,
        *,
        verify: bool = True,
        lookups: Lookups | None = None,
    ) -> Run:
        """The rules' verdicts, as of today unless told otherwise. Only `lookups` go online."""
        # Commits are dated in UTC, where it may already be tomorrow.
        as_of = as_of or max(date.today(), datetime.now(UTC).date())
        if as_of.year not in _YEARS:
            raise UsageError(
                f"Cannot judge as of {as_of}. Give a day from {_YEARS[0]} to {_YEARS[-1]}."
            )
        owner = Owner(self._toolkit.config.host.identity, self.repos)
        judge = Judge(self._toolkit, fusion, as_of, verify=verify, owner=owner)
        judge.review_settings(review := Guard(self._toolkit))
        relatives = find_relatives(self.repos)
        learned, remarks = lookups.run(self._toolkit, self.repos, as_of) if lookups else ({}, [])
        verdicts, audits, problems = [], {}, [*self._problems(), *review.problems, *remarks]
        for repo in self.repos:
            guard, repo_id = Guard(self._toolkit), repo.evidence.profile.id
            verdict, audits[repo_id] = judge.judge(
                repo, relatives.get(repo_id, ()), learned.get(repo_id, Learned()), guard
            )
            verdicts.append(verdict)
            problems += _named(repo, guard.problems)
        found = {smell.rule for repo in self.repos for smell in repo.evidence.smells}
        report = ScanReport(
            tool_version=__version__,
            scanned_path=show_path(self._found.root),
            as_of=as_of,
            started_at=self._started_at,
            completed_at=datetime.now(UTC),
            engine=RULES_ENGINE,
            provenance=self._provenance(fusion, verify=verify),
            verdicts=tuple(verdicts),
            problems=tuple(problems),
            folders_without_git=tuple(map(show_path, self._found.without_git)),
            rules=tuple(self._toolkit.rule_info[rule] for rule in sorted(found)),
        )
        return Run(report, audits)

    def _provenance(self, fusion: Fusion, *, verify: bool) -> Provenance:
        toolkit, registry = self._toolkit, self._toolkit.registry
        kinds: list[type[Component]] = [Extractor, Detector, Agent]
        kinds += [Verifier] if verify else []
        used = [component for kind in kinds for component in registry.components(kind)]
        return Provenance(
            plugins={each.name: each.version for each in registry.plugins if each.status == "ok"},
            rules=toolkit.code_digest,
            settings=digest(toolkit.settings_digest([*used, fusion]), toolkit.config.host.repos),
            selection="" if self._selection == Selection() else digest(self._selection),
            add_ons=self._add_ons(),
        )

    def _add_ons(self) -> tuple[str, ...]:
        registry = self._toolkit.registry
        kinds: list[type[Component]] = [Detector, RulePack, Agent]
        specs = [each for kind in kinds for each in registry.components(kind)]
        own = {(s.kind, s.name) for s in specs if registry.owner(s).distribution == _DISTRIBUTION}
        agents = [each.name for each in registry.components(Agent)]
        rules = [
            rule
            for rule in self._toolkit.rule_info
            if own.isdisjoint({(Detector.kind, rule), (RulePack.kind, rule.partition("/")[0])})
        ]
        return (*(name for name in agents if (Agent.kind, name) not in own), *rules)


def _named(repo: Collected, problems: Sequence[Problem]) -> list[Problem]:
    """A repository's problems, for a list in which they would otherwise be anonymous."""
    name = repo.evidence.profile.name
    return [each.model_copy(update={"message": f"{name}: {each.message}"}) for each in problems]
