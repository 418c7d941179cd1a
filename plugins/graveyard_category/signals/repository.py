"""A repository's names, words and traces, as the signals see them."""

import re
from typing import NamedTuple

from graveyard.api import Case, Citation, Observation, quote, ramp
from graveyard_category.facts import CategoryFacts, TraceKind
from graveyard_category.names import NameKind, matching_row


class Remote(NamedTuple):
    account: str
    name: str


def _remote(address: str) -> Remote | None:
    """Of an address on a host. A local path has no account."""
    parts = re.split("[/:]", address.rstrip("/").removesuffix(".git"))
    is_hosted = ":" in address[2:] and not address.startswith("file:")
    return Remote(*parts[-2:]) if is_hosted and len(parts) > 2 else None


def _is_telling(package: str, kind: NameKind) -> bool:
    """Many a real program keeps the package name of the trial or tutorial that it grew from."""
    row = matching_row(package, kind) if kind in ("practice", "personal") else None
    return row is not None and row["strength"] == 1


def _calls(place: Citation) -> str:
    return f"{place.path} names it" if place.path else "it is called"


class Repository:
    """What the signals are given."""

    def __init__(self, case: Case, facts: CategoryFacts) -> None:
        self.case = case
        self.evidence = evidence = case.evidence
        self.facts = facts
        self.parent = case.github.parent if case.github else None
        git = evidence.facts.git
        is_whole = git and git.is_complete and not git.is_shallow
        self.days = git.activity_until(case.as_of) if git and is_whole else []
        self.remotes = list(filter(None, map(_remote, git.remotes if git else ())))
        account, self.folder = evidence.profile.account_and_name
        if account and not self.remotes:
            self.remotes = [Remote(account, self.folder)]

    def _names(self, kind: NameKind) -> dict[str, Citation]:
        evidence, health = self.evidence, self.evidence.facts.health
        given = (self.folder, *(remote.name for remote in self.remotes))
        packages = {
            each.name.rpartition("/")[2]: evidence.cite(each.path)
            for each in (health.manifests if health else ())
            if each.name and "/" not in each.path and _is_telling(each.name, kind)
        }
        return packages | dict.fromkeys(given, evidence.cite())

    def named(self, kind: NameKind, opening: str) -> Observation | None:
        """By the name of its folder, its remote or its package."""
        found = [
            Observation(
                f"{opening}: {_calls(citation)} {quote(name)}.", (citation,), row["strength"]
            )
            for name, citation in self._names(kind).items()
            if (row := matching_row(name, kind))
        ]
        return max(found, key=lambda each: each.strength, default=None)

    def said(self, kind: str, opening: str) -> Observation | None:
        """By a declaration."""
        intent = self.evidence.facts.intent
        if not (intent and (said := intent.declared(kind))):
            return None
        is_quoted = said.citation.line is not None
        words = f"its README says {quote(said.text, 120)}" if is_quoted else said.text
        text = f"{opening}: {words[0].lower()}{words[1:]}."
        return Observation(text, (said.citation,), said.certainty)

    def traced(
        self, kind: TraceKind, opening: str, shares: tuple[float, float] = (0, 1)
    ) -> Observation | None:
        """By a trace, as strongly as its share lies between two values."""
        if not (trace := self.facts.traces.get(kind)):
            return None
        text = f"{opening}: {trace.text}."
        return Observation(text, (trace.citation,), ramp(trace.share, *shares))
