"""Which of the names in a run's histories are the user's."""

from collections import Counter
from collections.abc import Iterable, Sequence

from graveyard.pipeline.s5_evidence.collector import Collected

_LEAST_REPOS = 3


def _folded(names: Iterable[str]) -> set[str]:
    return {name.casefold() for name in names}


def _authors(repo: Collected) -> list[set[str]]:
    git = repo.evidence.facts.git
    return [_folded((each.name, *each.aliases)) for each in (git.authors if git else ())]


def _usual_names(repos: Sequence[Collected]) -> set[str]:
    """Every name of the one person who is in several of the histories, and in most."""
    histories = [
        [_folded(each.aliases) for each in git.authors if not each.is_assistant]
        for repo in repos
        if (git := repo.evidence.facts.git)
    ]
    counts = Counter(name for people in histories for name in sorted(set().union(*people)))
    for name, count in counts.most_common(1):
        if count >= _LEAST_REPOS and 2 * count > len(histories):
            return set().union(*(each for people in histories for each in people if name in each))
    return set()


class Owner:
    """The user, under every name that some history ties to their git identity."""

    def __init__(self, configured: Sequence[str], repos: Sequence[Collected]) -> None:
        self._configured = _folded(configured)
        self._seen: set[str] = set()
        for repo in repos:
            given = self._given(repo)
            self._seen.update(*(names for names in _authors(repo) if names & given))
        self._is_known = bool(self._configured or self._seen)
        self._usual = set() if self._is_known else _usual_names(repos)
        # Otherwise, some work here is the user's under another name, and so the rest may be.
        self._are_all_clones = all(map(self._may_be_a_clone, repos))

    def _given(self, repo: Collected) -> set[str]:
        return self._configured or _folded(repo.identity)

    def identity(self, repo: Collected) -> tuple[str, ...]:
        """A git identity that no commit has may be new, so the folder's usual author stands in."""
        return tuple(sorted(self._seen | self._given(repo) if self._is_known else self._usual))

    def is_absent(self, repo: Collected) -> bool:
        """Whether it is a clone in which the user has no commit."""
        return self._may_be_a_clone(repo) and (self._is_known or self._are_all_clones)

    def _may_be_a_clone(self, repo: Collected) -> bool:
        authors, work, given = _authors(repo), repo.evidence.unsaved_work, self._given(repo)
        if not (given and authors and work.has_remote) or work.unpushed:
            return False
        is_disowned = repo.evidence.category in (None, "fork")
        return is_disowned and (given | self._seen).isdisjoint(set().union(*authors))
