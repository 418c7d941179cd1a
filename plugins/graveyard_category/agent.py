"""Finds the signs of each category. The fusion weighs them."""

from collections.abc import Iterator

from graveyard.api import Case, Finding, Signal
from graveyard_category.facts import CategoryFacts
from graveyard_category.signals import effort, fork, neighbours, personal, practice, product, slight
from graveyard_category.signals.repository import Repository

_RESEMBLANCES = Signal.defined_in(practice, neighbours, personal)
_PRODUCT = Signal.defined_in(product)
_EFFORT = Signal.defined_in(effort)
_OTHERS = Signal.defined_in(fork, slight)
SIGNALS = (*_RESEMBLANCES, *_PRODUCT, *_EFFORT, *_OTHERS)


def assess(case: Case) -> Iterator[Finding]:
    """The case for a product answers a resemblance. It is none against a fork of a product."""
    facts = case.evidence.facts.get("category", CategoryFacts)
    if facts is None:
        return
    repository = Repository(case, facts)
    resemblances = list(Signal.findings(_RESEMBLANCES, repository))
    others = list(Signal.findings(_OTHERS, repository))
    if any(each.category == "practice" for each in resemblances) and fork.is_worked_on(repository):
        # A teacher's or an employer's starter, filled in, is the owner's practice.
        others = [each for each in others if each.id != fork.inherited.id]
    yield from (*resemblances, *others)
    if resemblances and not any(each.id == fork.inherited.id for each in others):
        yield from Signal.findings(_PRODUCT, repository)
        if all(each.category == "practice" for each in resemblances):
            yield from Signal.findings(_EFFORT, repository)
