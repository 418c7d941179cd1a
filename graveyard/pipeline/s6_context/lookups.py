"""Asking outside services about a scan's repositories, which only `graveyard scan` does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import NamedTuple

from graveyard.model.base import Problem
from graveyard.model.errors import stopping_the_run
from graveyard.model.evidence import UnsavedWork
from graveyard.model.github import GitHubFacts
from graveyard.model.lookup import LookupJob, LookupResult
from graveyard.model.specs import Lookup
from graveyard.pipeline.s5_evidence.collector import Collected
from graveyard.pipeline.shared.guard import Guard, Step
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.repo.git import GitError
from graveyard.repo.refs import read_refs
from graveyard.repo.unsaved import UNCHECKED, read_unsaved_work
from graveyard.repo.user import read_git_user


class Learned(NamedTuple):
    """Of one repository. `unsaved_work` is set if a remote turned out to be no backup."""

    github: GitHubFacts | None = None
    unsaved_work: UnsavedWork | None = None


@dataclass(frozen=True)
class Lookups:
    """`wanted` has what the flags say, by a lookup's name."""

    wanted: Mapping[str, bool | None] = field(default_factory=dict)
    notify: Callable[[str], None] = lambda line: None

    def run(
        self, toolkit: Toolkit, repos: Sequence[Collected], as_of: date
    ) -> tuple[dict[str, Learned], list[Problem]]:
        """A lookup that crashes leaves the offline verdicts standing."""
        guard, learned = Guard(toolkit), dict[str, Learned]()
        subjects = [
            LookupJob.Repo(repo.evidence.profile.id, repo.evidence.profile.name, repo.remotes)
            for repo in repos
        ]
        for spec in toolkit.registry.components(Lookup):
            wanted, cache = self.wanted.get(spec.name), toolkit.setup.cache_folder
            job = LookupJob(subjects, as_of, wanted, cache, toolkit.mask, self.notify)
            step = Step("lookup", spec.name)
            result = guard.attempt(step, partial(_ask, toolkit, spec, job), spec) or LookupResult()
            guard.problems += result.problems
            for subject, repo in zip(subjects, repos, strict=True):
                was, lost = learned.get(subject.id, Learned()), result.lost_remotes.get(subject.id)
                learned[subject.id] = Learned(
                    result.github.get(subject.id, was.github),
                    _recount(toolkit, repo, lost) if lost else was.unsaved_work,
                )
        return learned, guard.problems


def _ask(toolkit: Toolkit, spec: Lookup, job: LookupJob) -> LookupResult:
    with stopping_the_run():
        return LookupResult.model_validate(toolkit.call(spec, spec.run, job))


def _recount(toolkit: Toolkit, repo: Collected, lost: Mapping[str, str]) -> UnsavedWork:
    """The unsaved work, now that some remotes do not count, with the reason that they do not."""
    ignore_file = read_git_user(toolkit.limits.git_seconds).ignore_file
    try:
        work, _ = read_unsaved_work(repo.git, read_refs(repo.git), ignore_file, toolkit.mask, lost)
    except GitError:
        return UnsavedWork(summary=UNCHECKED, is_checked=False)
    if work.unpushed == repo.evidence.unsaved_work.unpushed:
        return work
    return work.model_copy(update={"summary": " ".join((work.summary, *lost.values()))})
