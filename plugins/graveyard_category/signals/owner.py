"""Which of a repository's authors is its owner."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from graveyard.api import GitFacts
from graveyard_category.facts import Contribution
from graveyard_category.signals.repository import Repository

Guess = tuple[Sequence[Contribution], float]
"""The owner's contributions, and how surely they are the owner's."""

_UNKNOWN: Guess = ((), 0)
_CROWD = 3
_NAMESAKES = 30  # Among so many authors, some names are alike by chance.
_BY_NAME_ALONE = 0.35
_REPOSITORY_LINK = re.compile(
    r"(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org)[/:]([\w-]+)/([\w.-]+?)"
    r"(?:\.git)?\.?(?![\w.-])"
)
_MADE_UP_BY_GIT = re.compile(r"(?i)@[^.]*$|@.*(?:local(?:domain|\.net)?|\.lan|\.home|\(none\))$")


def _words(aliases: Iterable[str]) -> set[str]:
    """The parts of names and addresses that tell people apart."""
    names = (alias.partition("@")[0].casefold() for alias in aliases)
    return {word for name in names for word in re.findall(r"[^\W\d_]{3,}", name)}


def _resemble(ours: Iterable[str], theirs: Iterable[str]) -> bool:
    """One person often commits as `Ada Byron` from one machine and as `abyron` from another."""
    others = _words(theirs)
    return any(one in other or other in one for one in _words(ours) for other in others)


@lru_cache(maxsize=1)
def owner_of(repository: Repository) -> Guess:
    """Worked out once for all the signals that ask."""
    git = repository.evidence.facts.git
    return Authors(repository, git).owner() if git and repository.facts.contributions else _UNKNOWN


class Authors:
    """The people who made the audited commit, of whom there is at least one."""

    def __init__(self, repository: Repository, git: GitFacts) -> None:
        self._repository = repository
        self._git = git
        self._parts = repository.facts.contributions
        self._accounts = [remote.account for remote in repository.remotes]

    def owner(self) -> Guess:
        """By the user's identity, else by the remote's account, else by who wrote last."""
        if identity := self._repository.case.identity:
            return self._by_identity(identity)
        if len(self._accounts) == 1 and (holders := self._like(self._accounts)):
            aliases = [alias for part in holders for alias in self._aliases(part)]
            return self._judged([*self._like(aliases), *holders])
        return self._latest()

    def _aliases(self, part: Contribution) -> Sequence[str]:
        return self._git.authors[part.author].aliases

    def _like(self, names: Sequence[str]) -> list[Contribution]:
        return [part for part in self._parts if _resemble(names, self._aliases(part))]

    def _by_identity(self, identity: Sequence[str]) -> Guess:
        own = [p for p in self._parts if any(a.casefold() in identity for a in self._aliases(p))]
        is_known = any(a.casefold() in identity for who in self._git.authors for a in who.aliases)
        if not is_known or len(self._parts) < _NAMESAKES:
            own += [part for part in self._like(identity) if part not in own]
        # The owner's early work may be under a name that they no longer use.
        is_elsewhere = not _resemble(identity, self._accounts) and self._like(self._accounts)
        if own:
            return (own, 1) if is_elsewhere else self._judged(own)
        has_remote = self._repository.evidence.unsaved_work.has_remote
        return ((), 1) if has_remote and (is_elsewhere or self._has_others()) else _UNKNOWN

    def _latest(self) -> Guess:
        last = self._parts[0]
        is_a_new_machine = any(map(_MADE_UP_BY_GIT.search, self._aliases(last)))
        is_passing_by = last.is_by_pull_request or not (last.lines_touched or self._names_origin())
        if is_passing_by or is_a_new_machine:
            return _UNKNOWN
        own, sureness = self._judged([*self._like(self._aliases(last)), last])
        return own, min(sureness, 0.9)

    def _judged(self, parts: Sequence[Contribution]) -> Guess:
        """With how surely the founder is another person, and not the owner under another name."""
        own = list(dict.fromkeys(parts))
        if any(part.has_maintained for part in own) and not self._names_origin():
            return own, 0
        if self._has_others():
            return own, 1
        # One person commits under two names: at home and on the host's pages, or on a new machine.
        return own, 0 if any(part.joined_founder for part in own) else _BY_NAME_ALONE

    def _has_others(self) -> bool:
        return len(self._parts) >= _CROWD or self._names_origin()

    def _names_origin(self) -> bool:
        """It has an `upstream`, is called a fork, or links to a namesake of another account."""
        repository, intent = self._repository, self._repository.evidence.facts.intent
        says_so = repository.parent or (intent and intent.declared("fork"))
        if says_so or repository.facts.has_upstream:
            return True
        readmes = (d.excerpt for d in (intent.documents if intent else ()) if d.kind == "readme")
        linked = set(_REPOSITORY_LINK.findall(next(readmes, "").lower()))
        own = {(each.account.lower(), each.name.lower()) for each in repository.remotes}
        return linked.isdisjoint(own) and bool({n for _, n in linked} & {n for _, n in own})
