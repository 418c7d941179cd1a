"""Smells as findings. A rule that is unknown here is weighed by what it says of itself."""

import re
from collections.abc import Iterator, Sequence

from graveyard.api import Citation, Evidence, Finding, Smell, plural, ramp

_FAKES = ("ai-smells/placeholder-comment", "ai-smells/mock-data", "ai-smells/random-result")
_STUB = "ai-smells/stub"
_COPIES = ("health/versioned-copy", "health/copied-block")
_MOCK_NAME = re.compile(r"(^|[/_-])(mock|dummy|fake)s?([_-]?[Dd]ata)?([./]|$)")
_HARM = {"high": 1, "medium": 0.4, "low": 0.1, "note": 0}
_CERTAINTY = {"high": 1, "medium": 0.8, "low": 0.4}


def smell_findings(evidence: Evidence) -> Iterator[Finding]:
    """One finding for each rule or family of rules. The architecture agent takes its own."""
    lines = max(evidence.code_lines, 1)
    yield from _fakes(evidence.smells_of(*_FAKES), lines)
    yield from _mock_modules(evidence)
    yield from _stubs(evidence.smells_of(_STUB), lines)
    yield from _copies(evidence, lines)
    known = (*_FAKES, _STUB, *_COPIES)
    for rule in dict.fromkeys(smell.rule for smell in evidence.smells):
        if rule not in known and not rule.startswith("architecture/"):
            yield from _any_rule(evidence.smells_of(rule))


def _places(smells: Sequence[Smell]) -> tuple[Citation, ...]:
    return tuple(smell.citations[0] for smell in smells[:3])


def _count(smells: Sequence[Smell]) -> int:
    return int(sum(smell.number("count", 1) for smell in smells))


def _weight(smells: Sequence[Smell]) -> float:
    return sum(_HARM[s.severity] * _CERTAINTY[s.confidence] * s.number("count", 1) for s in smells)


def _any_rule(smells: Sequence[Smell]) -> Iterator[Finding]:
    first = smells[0]
    if _weight(smells) and (first.bears_on.supports or first.bears_on.opposes):
        more = f" There are {len(smells) - 1} more like it." if len(smells) > 2 else ""
        yield Finding(
            id=first.rule,
            text=first.message + more,
            citations=_places(smells),
            strength=min(1, _weight(smells) / 2),
            supports=first.bears_on.supports,
            opposes=first.bears_on.opposes,
            action=first.first_step,
        )


def _fakes(smells: Sequence[Smell], lines: int) -> Iterator[Finding]:
    if _weight(smells):
        count = _count(smells)
        opening = f"It fakes its results in {count} places. " if count > 1 else ""
        yield Finding(
            id="code-health/faked",
            text=opening + smells[0].message,
            citations=_places(smells),
            strength=max(ramp(1_000 * _weight(smells) / lines, 0, 1), 0.1),
            supports=("KILL", "REFACTOR"),
            opposes=("SHIP", "REVIVE", "EXTRACT"),
            action=smells[0].first_step,
        )


def _mock_modules(evidence: Evidence) -> Iterator[Finding]:
    imports = evidence.facts.architecture.imports if evidence.facts.architecture else {}
    sources = [file for file in evidence.files if file.role == "source" and file.complexity]
    real = [file for file in sources if not _MOCK_NAME.search(file.path)]
    used = {target for file in real for target in imports.get(file.path, ())}
    mocks = [file for file in sources if file.path in used and _MOCK_NAME.search(file.path)]
    share = sum(file.lines for file in mocks) / max(sum(file.lines for file in sources), 1)
    if share >= 0.1:
        largest = max(mocks, key=lambda file: file.lines)
        yield Finding(
            id="code-health/built-on-mocks",
            text=f"{share:.0%} of its code is mock data that the program itself serves, "
            f"{plural(largest.lines, 'line')} of it in {largest.path}.",
            citations=(evidence.cite(largest.path),),
            strength=ramp(share, 0, 0.4),
            supports=("KILL",),
            opposes=("SHIP", "REFACTOR"),
        )


def _stubs(smells: Sequence[Smell], lines: int) -> Iterator[Finding]:
    if _weight(smells):
        names = [str(smell.details.get("name")) for smell in smells]
        many = f"{plural(len(smells), 'function')} are stubs, such as {names[0]}."
        yield Finding(
            id="code-health/stubs",
            text=many if len(smells) > 1 else smells[0].message,
            citations=_places(smells),
            strength=max(ramp(1_000 * len(smells) / lines, 0, 2), 0.1),
            supports=("REVIVE", "EXTRACT"),
            opposes=("SHIP",),
            action=f"Implement {names[0]} at {smells[0].citations[0].label}.",
        )


def _copies(evidence: Evidence, lines: int) -> Iterator[Finding]:
    # Rival versions leave it unclear which code runs, so a few lines of them do more harm.
    for rule, name, full_share in zip(
        _COPIES, ("rival-versions", "copied-code"), (0.15, 0.25), strict=True
    ):
        smells = sorted(evidence.smells_of(rule), key=lambda smell: -smell.number("lines"))
        if smells:
            copied = sum(smell.number("lines") for smell in smells)
            yield Finding(
                id=f"code-health/{name}",
                text=smells[0].message,
                citations=(*smells[0].citations[:2], *_places(smells[1:2])),
                strength=max(ramp(copied / lines, 0, full_share), 0.1),
                supports=("REFACTOR",),
                opposes=("SHIP",),
                action=smells[0].first_step,
            )
