"""The one route from smells to findings. It knows no rule, only what each says of itself."""

from collections.abc import Iterator, Sequence

from graveyard.model.evidence import Evidence
from graveyard.model.smell import Smell
from graveyard.model.verdict import Finding, ramp

SMELLS = "smells"
"""The name that these findings go under, as an agent's do."""
_HARM = {"high": 1, "medium": 0.4, "low": 0.1, "note": 0}
_CERTAINTY = {"high": 1, "medium": 0.8, "low": 0.4}


def smell_findings(evidence: Evidence) -> Iterator[Finding]:
    """One finding for each rule that argues for or against a verdict, under the rule's id."""
    for rule in dict.fromkeys(smell.rule for smell in evidence.smells):
        smells = evidence.smells_of(rule)
        smells.sort(key=lambda smell: (-_harm(smell), -smell.number("lines")))
        first, bearing = smells[0], smells[0].bears_on
        if _harm(first) and (bearing.supports or bearing.opposes):
            others = len(smells) - 1
            more = f" There {'are' if others > 1 else 'is'} {others:,} more like it."
            places = (*first.citations[:2], *(each.citations[0] for each in smells[1:3]))
            yield Finding(
                id=rule,
                text=first.message + (more if others else ""),
                citations=tuple(dict.fromkeys(places)),
                strength=_strength(smells, max(evidence.code_lines, 1)),
                supports=bearing.supports,
                opposes=bearing.opposes,
                action=first.first_step,
            )


def _harm(smell: Smell) -> float:
    return _HARM[smell.severity] * _CERTAINTY[smell.confidence]


def _strength(smells: Sequence[Smell], code_lines: int) -> float:
    """By how much of the code they cover, if they say, and otherwise by how dense they are."""
    if lines := sum(smell.number("lines") for smell in smells):
        # One bad file among many sound ones is a chore. A quarter of the code is the project.
        return max(ramp(lines / max(code_lines, 2_000), 0, 0.3), ramp(lines, 1_000, 6_000), 0.05)
    harm = sum(_harm(smell) * smell.number("count", 1) for smell in smells)
    return max(ramp(harm * 1_000 / max(code_lines, 1_000), 0, 1.5), round(_harm(smells[0]) / 2, 3))
