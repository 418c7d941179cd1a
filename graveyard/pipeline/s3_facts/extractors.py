"""Running the extractors."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from graveyard.model.facts.bundle import Facts
from graveyard.model.specs import Extractor
from graveyard.pipeline.s3_facts.project import LoadedProject
from graveyard.pipeline.shared.guard import Step
from graveyard.pipeline.shared.toolkit import Toolkit


def record_facts(
    toolkit: Toolkit, project: LoadedProject, extractors: Sequence[Extractor] | None = None
) -> None:
    """Each extractor in turn adds to `project.facts`. By default, all of them do."""
    first = toolkit.needed_by(list(toolkit.languages))
    failed: set[str] = set()
    for extractor in first:
        _extract(toolkit, project, extractor, failed)
    project.resolved_graph  # noqa: B018 - built now, so that no extractor is blamed for it
    wanted = toolkit.extractors if extractors is None else extractors
    # Facts that were begun are finished next, so that nobody else sees half of them.
    begun = {each.stored_in for each in first}
    finishing = [each for each in wanted if each.name in begun]
    ordered = (*toolkit.needed_by(finishing), *finishing, *wanted)
    for extractor in {each.name: each for each in ordered}.values():
        if extractor not in first:
            _extract(toolkit, project, extractor, failed)


def _extract(
    toolkit: Toolkit, project: LoadedProject, extractor: Extractor, failed: set[str]
) -> None:
    name = extractor.stored_in or extractor.name
    if name in failed:
        return
    others = dict(project.facts)
    earlier = others.pop(name, None)

    def run() -> Facts:
        facts = toolkit.call(extractor, extractor.run, project)
        if not isinstance(facts, BaseModel):
            raise TypeError(f"it must return a pydantic model, not {type(facts).__name__}")
        stored: Any
        if name not in Facts.model_fields:
            stored = facts.model_dump(mode="json", exclude_unset=bool(earlier))
            stored = earlier | stored if earlier else stored
        elif earlier:
            stored = dict(earlier) | {key: getattr(facts, key) for key in facts.model_fields_set}
        else:
            stored = facts
        return Facts.model_validate({**others, name: stored})

    project.step = Step("extract", name)
    facts = project.guard.attempt(Step("extract", extractor.name), run, extractor)
    if facts is None:
        # Half of them would read as "no tests", or as "no dependencies".
        failed.add(name)
        facts = Facts.model_validate(others)
    project.facts = facts
