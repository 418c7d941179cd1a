"""The disagreements between stages that code can find without a model."""

import posixpath
from collections.abc import Iterator

from graveyard_planner import parts
from graveyard_planner.context.keywords import terms
from graveyard_planner.draft import Draft
from graveyard_planner.jobs import SectionName

Conflict = tuple[SectionName, str]


def find_conflicts(draft: Draft) -> list[Conflict]:
    return [*_unweighed_choice(draft), *_wrong_phases(draft), *_undelivered_files(draft)]


def _unweighed_choice(draft: Draft) -> Iterator[Conflict]:
    weighed, chosen = draft.get(parts.Approaches), draft.get(parts.Recommendation)
    if weighed and chosen:
        names = " ".join(approach.name for approach in weighed.approaches)
        if chosen.approach not in names and not terms(chosen.approach) & terms(names):
            yield "architecture", f'The recommendation, "{chosen.approach}", was never weighed.'


def _wrong_phases(draft: Draft) -> Iterator[Conflict]:
    planned, foreseen = draft.get(parts.Phases), draft.get(parts.Risks)
    if planned is None:
        return
    for number, phase in enumerate(planned.phases, 1):
        for other in phase.depends_on:
            if other >= number:
                yield "roadmap", f"Phase {number} waited for phase {other}, which is not earlier."
    for number, risk in enumerate(foreseen.risks if foreseen else (), 1):
        for other in risk.phases:
            if other > len(planned.phases):
                yield "risk", f"Risk {number} affects phase {other}, which does not exist."


def _undelivered_files(draft: Draft) -> Iterator[Conflict]:
    changed = draft.get(parts.Artifacts)
    if changed is None or draft.missing("roadmap"):
        return
    roadmap = (part for part in draft.parts.values() if part and part.section == "roadmap")
    words = " ".join(part.model_dump_json() for part in roadmap)
    for file in changed.artifacts:
        if posixpath.basename(file.path) not in words:
            yield "roadmap", f"The design would {file.action} `{file.path}`, but no phase names it."
