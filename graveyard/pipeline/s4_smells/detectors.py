"""Asking the rules and detectors that look at a whole project."""

from graveyard.model.smell import Hit
from graveyard.pipeline.s2_files.parsing import RULE_MATCHER, detect
from graveyard.pipeline.s3_facts.extractors import record_facts
from graveyard.pipeline.s3_facts.project import LoadedProject
from graveyard.pipeline.shared.guard import Guard, Step
from graveyard.pipeline.shared.toolkit import Toolkit


def find_hits(toolkit: Toolkit, guard: Guard, project: LoadedProject) -> list[tuple[str, Hit]]:
    """Record the project's facts, and then ask every rule and detector."""
    record_facts(toolkit, project)
    project.step = Step("rules", RULE_MATCHER)
    matched = guard.attempt(project.step, lambda: toolkit.rules.match_project(project))
    hits = [*project.hits, *(matched or ())]
    for detector in toolkit.detectors("repository"):
        project.step = Step("detect", detector.name)
        hits += detect(toolkit, guard, detector, project)
    return hits
