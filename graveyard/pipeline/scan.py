"""A scan from a folder to its offline verdicts. `Graveyard` runs the last two stages."""

from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime
from pathlib import Path

from graveyard import __version__
from graveyard.model.base import Problem
from graveyard.model.errors import UsageError
from graveyard.model.evidence import EvidenceReport
from graveyard.model.run import Run, ScanReport
from graveyard.model.specs import Fusion
from graveyard.pipeline.s1_repos.choosing import Selection, find_repos
from graveyard.pipeline.s5_evidence.collector import Collected, collect_all
from graveyard.pipeline.s6_context.context import add_context
from graveyard.pipeline.s6_context.lookups import Lookups
from graveyard.pipeline.s7_verdicts.judge import RULES_ENGINE, Judge
from graveyard.pipeline.s7_verdicts.provenance import provenance
from graveyard.pipeline.shared.guard import Guard
from graveyard.pipeline.shared.setup_check import check_setup
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.pipeline.shared.workers import Workers

# No commit is older, and the margin keeps all arithmetic on dates within the calendar.
_YEARS = range(1970, 3000)


class Scan:
    """Making one finds the repositories. Then call `collect`, and then `evidence` or `judge`."""

    def __init__(self, toolkit: Toolkit, root: Path, selection: Selection) -> None:
        self._toolkit = toolkit
        self._selection = selection
        self._started_at = datetime.now(UTC)
        self._setup_problems = check_setup(toolkit)
        self.found = find_repos(root, selection, toolkit.config)
        self.repos: Sequence[Collected] = ()

    def collect(
        self, workers: Workers, on_done: Callable[[Collected], None] = lambda repo: None
    ) -> None:
        """Stages 2 to 5: every repository's evidence."""
        self.repos = collect_all(workers, self.found.paths, on_done)

    def evidence(self) -> EvidenceReport:
        """What was collected, unjudged."""
        return EvidenceReport(
            tool_version=__version__,
            scanned_path=self.found.root,
            evidence=tuple(repo.evidence for repo in self.repos),
            problems=tuple(self._problems()),
            folders_without_git=self.found.without_git,
        )

    def judge(
        self,
        fusion: Fusion,
        as_of: date | None,
        *,
        verify: bool = True,
        lookups: Lookups | None = None,
    ) -> Run:
        """Stages 6 and 7: the rules' verdicts, as of today unless told otherwise."""
        # Commits are dated in UTC, where it may already be tomorrow.
        toolkit, as_of = self._toolkit, as_of or max(date.today(), datetime.now(UTC).date())
        if as_of.year not in _YEARS:
            raise UsageError(
                f"Cannot judge as of {as_of}. Give a day from {_YEARS[0]} to {_YEARS[-1]}."
            )
        judge = Judge(toolkit, fusion, as_of, verify=verify)
        judge.review_settings(review := Guard(toolkit))
        subjects, remarks = add_context(toolkit, self.repos, as_of, lookups)
        verdicts, audits, problems = [], {}, [*self._problems(), *review.problems, *remarks]
        for subject in subjects:
            verdict, audit = judge.judge(subject, guard := Guard(toolkit))
            verdicts.append(verdict)
            audits[verdict.id] = audit
            problems += _named(subject.repo, guard.problems)
        rules = {smell.rule for repo in self.repos for smell in repo.evidence.smells}
        report = ScanReport(
            tool_version=__version__,
            scanned_path=self.found.root,
            as_of=as_of,
            started_at=self._started_at,
            completed_at=datetime.now(UTC),
            engine=RULES_ENGINE,
            provenance=provenance(toolkit, self._selection, fusion, verify=verify),
            verdicts=tuple(verdicts),
            problems=tuple(problems),
            folders_without_git=self.found.without_git,
            rules=tuple(toolkit.rule_info[rule] for rule in sorted(rules)),
        )
        return Run(report, audits)

    def _problems(self) -> list[Problem]:
        in_repos = (each for repo in self.repos for each in _named(repo, repo.evidence.problems))
        return [*self._setup_problems, *self.found.problems, *in_repos]


def _named(repo: Collected, problems: Sequence[Problem]) -> list[Problem]:
    """A repository's problems, for a list in which they would otherwise be anonymous."""
    name = repo.evidence.profile.name
    return [each.model_copy(update={"message": f"{name}: {each.message}"}) for each in problems]
