"""Turning hits into smells: silencing, ranking, citing and fingerprinting."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar, get_args

from graveyard.code.cache import digest
from graveyard.model.base import Citation, Severity
from graveyard.model.check import ShownSmell
from graveyard.model.smell import Hit, Smell
from graveyard.model.text import listing
from graveyard.pipeline.s2_files.silencer import Silencer
from graveyard.pipeline.s3_facts.project import LoadedProject
from graveyard.pipeline.shared.guard import Step
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.registry.schema import RuleOverride

_MOST_RELATED = 9
_AS_DECLARED = RuleOverride()
SmellT = TypeVar("SmellT", bound=Smell)


class Checker(Protocol):
    """Knows which citations can be followed."""

    def resolves(self, citation: Citation) -> bool: ...

    def keep(self, citations: Iterable[Citation]) -> tuple[Citation, ...]: ...


class _InProject:
    """Files that are not committed cannot be looked up in git."""

    def __init__(self, project: LoadedProject) -> None:
        self._project = project

    def keep(self, citations: Iterable[Citation]) -> tuple[Citation, ...]:
        return tuple(filter(self.resolves, dict.fromkeys(citations)))

    def resolves(self, citation: Citation) -> bool:
        if citation.path is None or citation.commit != (self._project.commit or ""):
            return True
        file = self._project.files.get(citation.path)
        return file is not None and (not file.lines or (citation.line or 0) <= file.lines)


def to_smells(
    hits: Iterable[tuple[str, Hit]],
    toolkit: Toolkit,
    project: LoadedProject,
    checker: Checker,
) -> tuple[list[Smell], int]:
    """The smells, worst first, and the number silenced."""
    silencer = project.silencer
    ordered = sorted(hits, key=lambda each: (each[1].path or "", each[1].line or 0))
    heard = [(r, hit) for r, hit in ordered if not silencer.is_silenced(r, hit.path, hit.line)]
    smells = []
    seen: Counter[tuple[str, str | None, str]] = Counter()
    for rule, hit in toolkit.rules.fold(_once_a_value(heard, project), project.cite):
        place = project.cite(hit.path, hit.line if hit.line and hit.line > 0 else None)
        if not checker.resolves(place):
            message = f"A smell was dropped: {place.label} is not in the audited commit."
            project.guard.note(Step("detect", rule), message)
            continue
        identity = (rule, hit.path, hit.key or line_text(hit, silencer))
        seen[identity] += 1
        citations = checker.keep([place, *hit.related])
        smells.append(to_smell(toolkit, rule, hit, citations, (identity, seen[identity])))
    return worst_first(smells), len(ordered) - len(heard)


def _once_a_value(hits: Sequence[tuple[str, Hit]], project: LoadedProject) -> list[tuple[str, Hit]]:
    """A credential that is in several places is one smell, which cites them all."""
    groups: dict[object, list[tuple[str, Hit]]] = {}
    for index, (rule, hit) in enumerate(hits):
        values = project.values_at(rule, hit.path, hit.line)
        groups.setdefault(values or index, []).append((rule, hit))
    joined = []
    for (rule, first), *others in groups.values():
        if places := tuple(project.cite(hit.path, hit.line) for _, hit in others):
            message = f"{first.message} It is also at {listing([p.label for p in places], 2)}."
            first = first.model_copy(update={"message": message, "related": places[:_MOST_RELATED]})
        joined.append((rule, first))
    return joined


def shown_smells(
    hits: Iterable[tuple[str, Hit]], toolkit: Toolkit, project: LoadedProject
) -> tuple[list[ShownSmell], int]:
    """As `to_smells`, with their lines, for a project that need not be committed."""
    smells, silenced = to_smells(hits, toolkit, project, _InProject(project))
    shown = []
    for smell in smells:
        path, line = smell.citations[0].path, smell.citations[0].line
        text = "".join(project.silencer.lines(path)[line - 1 : line]) if path and line else None
        shown.append(ShownSmell.of(smell, text))
    return shown, silenced


def to_smell(
    toolkit: Toolkit, rule: str, hit: Hit, citations: Sequence[Citation], identity: Sequence[object]
) -> Smell:
    """One hit, ranked as the user wishes. Its fingerprint is made from `identity`."""
    info = toolkit.rule_info[rule]
    override = toolkit.config.host.rules.get(rule, _AS_DECLARED)
    return Smell(
        rule=rule,
        severity=override.severity or hit.severity or info.severity,
        confidence=override.confidence or hit.confidence or info.confidence,
        message=hit.message,
        citations=tuple(citations),
        bears_on=info.bears_on,
        fingerprint=digest(*identity)[:16],
        fix=hit.fix or info.fix,
        details=hit.details,
    )


def worst_first(smells: Iterable[SmellT]) -> list[SmellT]:
    """By severity and rule, and otherwise in the order given."""
    return sorted(smells, key=lambda smell: (get_args(Severity).index(smell.severity), smell.rule))


def line_text(hit: Hit, silencer: Silencer) -> str:
    """The line of a hit, without its white space."""
    if hit.path is None or not hit.line:
        return ""
    return "".join("".join(silencer.lines(hit.path)[hit.line - 1 : hit.line]).split())
