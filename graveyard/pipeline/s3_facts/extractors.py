"""Running the extractors."""

from pydantic import BaseModel

from graveyard.model.facts.bundle import Facts
from graveyard.model.specs import Extractor
from graveyard.pipeline.s3_facts.project import LoadedProject
from graveyard.pipeline.shared.guard import Step
from graveyard.pipeline.shared.toolkit import Toolkit


def record_facts(toolkit: Toolkit, project: LoadedProject) -> None:
    """Each extractor in turn adds to `project.facts`."""
    project.resolved_graph  # noqa: B018 - built first, so that no extractor is blamed for it
    for extractor in toolkit.extractors:
        _extract(toolkit, project, extractor)


def _extract(toolkit: Toolkit, project: LoadedProject, extractor: Extractor) -> None:
    def run() -> Facts:
        facts = toolkit.call(extractor, extractor.run, project)
        if not isinstance(facts, BaseModel):
            raise TypeError(f"it must return a pydantic model, not {type(facts).__name__}")
        is_built_in = extractor.name in Facts.model_fields
        stored = facts if is_built_in else facts.model_dump(mode="json")
        return Facts.model_validate({**dict(project.facts), extractor.name: stored})

    project.step = Step("extract", extractor.name)
    project.facts = project.guard.attempt(project.step, run, extractor) or project.facts
