"""Code that is someone else's to mend, was only ever an exercise, or is retired."""

import re
from collections import Counter
from functools import cached_property
from itertools import takewhile

from graveyard.api import Project, Smell
from graveyard_architecture.smell_filter.places import HARMFUL_ANYWHERE, files_of
from graveyard_architecture.smell_filter.work import Work

# A product may say "portfolio project", which is one weak cue.
_COURSEWORK = {"exercises": 0.5, "course-papers": 0.5, "course-words": 0.6}
_GIVEN_UP = ("deprecated", "moved", "throwaway")
# "Not actively maintained" and "an experiment" are less sure, and are said of code in use.
_SURELY = 0.8
# A key or a hosted database outlives the project.
_OUTLIVING = (
    "security/default-password",
    "security/key-in-browser",
    "security/open-database",
    "security/open-table",
)
# One person's settings are for their own machine, and each tool reads its own file.
_SHARING = ("health/copied-block", "hygiene/home-path")


class Origins:
    """These reasons hold in a project of any size."""

    def __init__(self, project: Project, work: Work) -> None:
        self._project = project
        self._work = work

    def reason(self, smell: Smell) -> str | None:
        path = smell.citations[0].path or ""
        if smell.rule in HARMFUL_ANYWHERE:
            return None  # They are in every clone, whoever added them and why.
        if self._is_inherited(path):
            return "in a fork's upstream code"
        if self._is_given_up and smell.rule not in _OUTLIVING:
            return "in a retired project"
        # Nobody hardens work that was handed in, but it should start, and stand open to no one.
        is_minor = smell.severity != "high" or smell.rule.endswith(("-injection", "-signing-key"))
        if is_minor and self._is_coursework:
            return "in exercises"
        if smell.rule == "health/copied-block" and _are_in_a_series(path, files_of(smell)[0]):
            return "in a numbered series"
        is_personal = smell.rule in _SHARING and self._share("dotfiles") >= 0.5
        return "in personal settings" if is_personal else None

    @cached_property
    def _is_given_up(self) -> bool:
        intent = self._project.facts.intent
        said = intent.declarations if intent else ()
        return any(each.kind in _GIVEN_UP and each.certainty >= _SURELY for each in said)

    @cached_property
    def _is_coursework(self) -> bool:
        intent = self._project.facts.intent
        said = intent.declared("tutorial") if intent else None
        is_declared = said is not None and said.certainty >= said.FIRM
        return is_declared or any(self._share(kind) >= least for kind, least in _COURSEWORK.items())

    def _share(self, trace: str) -> float:
        """How much of the repository follows a convention, if the category plugin is on."""
        facts = (self._project.facts.model_extra or {}).get("category", {})
        return float(facts.get("traces", {}).get(trace, {}).get("share", 0))

    def _is_inherited(self, path: str) -> bool:
        """Those who came before wrote most of it, or began it and the owner never touched it."""
        upstream, owner = self._sides
        emails = [each.email for each in self._work.on(path)] if upstream else []
        if emails and emails[-1] in upstream and owner.isdisjoint(emails):
            return True
        return 2 * sum(each in upstream for each in emails) > len(emails)

    @cached_property
    def _sides(self) -> tuple[frozenset[str], frozenset[str]]:
        """If the owner came late and made few commits: the earlier authors' aliases, and theirs."""
        git, history = self._project.facts.git, self._project.history
        humans = [who for who in (git.authors if git else ()) if not who.is_assistant]
        people = {alias: frozenset(who.aliases) for who in humans for alias in who.aliases}
        commits = reversed(self._work.commits)
        made = Counter(people[each.email] for each in commits if each.email in people)
        if not made or history.is_shallow:
            return frozenset(), frozenset()
        # Without a sign from the remotes, a late author may as well be a visitor.
        if history.has_upstream:
            owners = [next(people[c.email] for c in self._work.commits if c.email in people)]
        else:
            # Two authors are too often one person under two names.
            owners = [who for who in made if len(made) > 2 and self._is_in_a_remote(who)]
        if not owners or not _is_minor(sum(made[who] for who in owners), made.total()):
            return frozenset(), frozenset()
        earlier = takewhile(lambda who: who not in owners, made)
        return frozenset().union(*earlier), frozenset().union(*owners)

    def _is_in_a_remote(self, aliases: frozenset[str]) -> bool:
        accounts = " ".join(each.rpartition("/")[0] for each in self._project.history.remotes)
        names = " ".join(alias.partition("@")[0] for alias in aliases).casefold()
        # An account is often its owner's whole name, run together.
        authors = {each.author for each in self._work.commits if each.email in aliases}
        whole = (name.replace(" ", "").casefold() for name in authors if " " in name)
        words = (*re.findall(r"[^\W\d_]{4,}", names), *whole)
        runs = re.findall(r"[^\W\d_]+", accounts.casefold())
        return any(run.startswith(words) or run.endswith(words) for run in runs)


def _are_in_a_series(path: str, other: str) -> bool:
    """Whether they, or their folders, differ only by a number, as exercises do."""
    folders = {each.rpartition("/")[0] for each in (path, other)}
    pair = folders if len(folders) == 2 else {path, other}
    return len({re.sub(r"\d+", "", each) for each in pair}) < len(pair)


def _is_minor(commits: int, total: int) -> bool:
    """More is as likely to be the founder under a new name."""
    return commits <= max(0.05 * total, min(0.15 * total, 12))
