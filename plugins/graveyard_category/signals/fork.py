"""Signs that it is someone else's project, with little or nothing of the owner's."""

from collections.abc import Sequence

from graveyard.api import Citation, GitFacts, Observation, Signal, plural, ramp
from graveyard_category.facts import Contribution, SideWork
from graveyard_category.signals.owner import owner_of
from graveyard_category.signals.repository import Repository

_REAL_WORK = 2_000


@Signal.define("category/inherited", category="fork", is_decisive=True)
def inherited(repository: Repository) -> Observation | None:
    """Someone else began it and made nearly all of its commits and files."""
    git, facts = repository.evidence.facts.git, repository.facts
    if git is None or not facts.contributions or git.is_shallow:
        return None
    own, sureness = owner_of(repository)
    if any(part.author == facts.founder for part in own):
        return None
    founder = next(part for part in facts.contributions if part.author == facts.founder)
    total, commits = (sum(part.commits for part in parts) for parts in (facts.contributions, own))
    size = sum(file.lines for file in repository.evidence.files)
    created = sum(part.lines_added for part in own) / max(size, _REAL_WORK)
    # A history has no counts of lines, so several commits across most files pass for a rewrite.
    touched = max((part.lines_touched for part in own), default=0) / max(size, _REAL_WORK / 2)
    work = max(ramp(created, 0.2, 0.4), ramp(touched, 0.5, 0.9) * ramp(commits, 1, 4))
    aside = _side_work(repository, git, own)
    elsewhere = sum(each.commits for each in aside)
    is_minor = ramp(commits / total, 0.25, 0.12) * ramp(commits + elsewhere, 30, 12) * (1 - work)
    yours = f"only {commits:,}" if commits else "none"
    what = "looks like someone else's project"
    lasts = (*(each.last_commit for each in aside), *(part.last_commit for part in own))
    places = [Citation(commit=each) for each in (founder.first_commit, *lasts)]
    counted = plural(total, "commit") + (" on this branch" if aside else "")
    more = f" You have {plural(elsewhere, 'commit')} on its other branches." if aside else ""
    if repository.parent and (github := repository.case.github):
        what = f"is a fork of {repository.parent}"
        places.insert(0, Citation(commit=repository.evidence.cite().commit, url=github.url))
    return Observation(
        f"It {what}: {git.authors[founder.author].name} began it, and {yours} of its "
        f"{counted} {'are' if commits > 1 else 'is'} under a name taken for yours.{more}",
        places,
        sureness * is_minor * (1 if sureness == 1 else ramp(total - commits, 6, 16)),
    )


def _side_work(
    repository: Repository, git: GitFacts, own: Sequence[Contribution]
) -> list[SideWork]:
    authors, identity = {part.author for part in own}, set(repository.case.identity)
    return [
        each
        for each in repository.facts.side_work
        if each.author in authors
        or any(alias.casefold() in identity for alias in git.authors[each.author].aliases)
    ]


def is_worked_on(repository: Repository) -> bool:
    """Whether the owner has changed a fair part of its code, or was one of its team."""
    own, _ = owner_of(repository)
    size = sum(file.lines for file in repository.evidence.files)
    return any(part.lines_touched > size / 5 or part.is_teammate for part in own)
