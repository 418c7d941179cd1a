"""Asking the filters which smells to hold back."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from graveyard.model.evidence import Coverage
from graveyard.model.smell import Smell
from graveyard.model.specs import SmellFilter
from graveyard.pipeline.s3_facts.project import LoadedProject
from graveyard.pipeline.s4_smells.hits import SmellT
from graveyard.pipeline.shared.guard import Step
from graveyard.pipeline.shared.toolkit import Toolkit


def filter_smells(
    toolkit: Toolkit, project: LoadedProject, smells: Sequence[SmellT]
) -> tuple[list[SmellT], tuple[Coverage.HeldBack, ...]]:
    """The smells to list, and a count of the rest. A filter that fails holds nothing back."""
    kept = list(smells)
    counts: Counter[tuple[str, str]] = Counter()
    # Whoever has ranked a rule has said how much its smells matter.
    ranked = {rule for rule, override in toolkit.config.host.rules.items() if override.severity}
    for smell_filter in toolkit.registry.components(SmellFilter) if smells else ():
        project.step = Step("detect", smell_filter.name)
        ask = partial(_reasons, toolkit, smell_filter, project, tuple(kept))
        reasons = project.guard.attempt(project.step, ask, smell_filter) or {}
        held = [each for each in kept if each.fingerprint in reasons and each.rule not in ranked]
        counts.update((each.rule, reasons[each.fingerprint]) for each in held)
        kept = [each for each in kept if each.fingerprint not in reasons or each.rule in ranked]
    return kept, tuple(
        Coverage.HeldBack(rule=rule, reason=reason, smells=count)
        for (rule, reason), count in sorted(counts.items())
    )


def _reasons(
    toolkit: Toolkit, smell_filter: SmellFilter, project: LoadedProject, smells: Sequence[Smell]
) -> dict[str, str]:
    held = toolkit.call(smell_filter, smell_filter.run, project, smells) or ()
    return {smell.fingerprint: str(reason) for smell, reason in held}
