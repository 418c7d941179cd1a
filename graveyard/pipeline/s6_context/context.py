"""Putting each repository beside the others in its run."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from graveyard.model.base import Problem
from graveyard.model.evidence import Evidence
from graveyard.model.verdict import Relative
from graveyard.pipeline.s5_evidence.collector import Collected
from graveyard.pipeline.s6_context.contemporaries import find_contemporaries
from graveyard.pipeline.s6_context.identity import Owner
from graveyard.pipeline.s6_context.lookups import Learned, Lookups
from graveyard.pipeline.s6_context.relatives import find_relatives
from graveyard.pipeline.shared.toolkit import Toolkit


@dataclass(frozen=True)
class InContext:
    """A repository, with all that its judges are told beside its evidence."""

    repo: Collected
    relatives: tuple[Relative, ...]
    contemporaries: tuple[Evidence, ...]
    identity: tuple[str, ...]
    is_someone_elses: bool
    learned: Learned


def add_context(
    toolkit: Toolkit, repos: Sequence[Collected], as_of: date, lookups: Lookups | None
) -> tuple[list[InContext], list[Problem]]:
    """Only `lookups` go online."""
    owner = Owner(toolkit.config.host.identity, repos)
    relatives = find_relatives(repos)
    contemporaries = find_contemporaries([repo.evidence for repo in repos], as_of)
    learned, problems = lookups.run(toolkit, repos, as_of) if lookups else ({}, [])
    return [
        InContext(
            repo,
            relatives.get(repo.evidence.profile.id, ()),
            contemporaries.get(repo.evidence.profile.id, ()),
            owner.identity(repo),
            owner.is_absent(repo),
            learned.get(repo.evidence.profile.id, Learned()),
        )
        for repo in repos
    ], problems
