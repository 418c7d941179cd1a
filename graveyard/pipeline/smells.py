"""Turning hits into smells: silencing, ranking, citing and fingerprinting."""

from collections import Counter
from collections.abc import Iterable
from typing import get_args

from graveyard.code.cache import digest
from graveyard.model.base import Severity
from graveyard.model.smell import Hit, Smell
from graveyard.pipeline.citations import CitationChecker
from graveyard.pipeline.guard import Step
from graveyard.pipeline.owner import Silencer
from graveyard.pipeline.project import LoadedProject
from graveyard.pipeline.toolkit import Toolkit
from graveyard.registry.schema import RuleOverride

_AS_DECLARED = RuleOverride()


def to_smells(
    hits: Iterable[tuple[str, Hit]],
    toolkit: Toolkit,
    project: LoadedProject,
    checker: CitationChecker,
) -> tuple[list[Smell], int]:
    """The smells, worst first, and the number silenced."""
    silencer = project.silencer
    ordered = sorted(hits, key=lambda each: (each[1].path or "", each[1].line or 0))
    heard = [(r, hit) for r, hit in ordered if not silencer.is_silenced(r, hit.path, hit.line)]
    smells = []
    seen: Counter[tuple[str, str | None, str]] = Counter()
    for rule, hit in toolkit.rules.fold(heard, project.cite):
        place = project.cite(hit.path, hit.line if hit.line and hit.line > 0 else None)
        if not checker.resolves(place):
            message = f"A smell was dropped: {place.label} is not in the audited commit."
            project.guard.note(Step("detect", rule), message)
            continue
        identity = (rule, hit.path, hit.key or _line_text(hit, silencer))
        seen[identity] += 1
        info = toolkit.rule_info[rule]
        override = toolkit.config.host.rules.get(rule, _AS_DECLARED)
        smells.append(
            Smell(
                rule=rule,
                severity=override.severity or hit.severity or info.severity,
                confidence=override.confidence or hit.confidence or info.confidence,
                message=hit.message,
                citations=checker.keep([place, *hit.related]),
                bears_on=info.bears_on,
                fingerprint=digest(identity, seen[identity])[:16],
                fix=hit.fix or info.fix,
                details=hit.details,
            )
        )
    smells.sort(key=lambda smell: (get_args(Severity).index(smell.severity), smell.rule))
    return smells, len(ordered) - len(heard)


def _line_text(hit: Hit, silencer: Silencer) -> str:
    if hit.path is None or not hit.line:
        return ""
    return "".join("".join(silencer.lines(hit.path)[hit.line - 1 : hit.line]).split())
