"""Asking the rules and detectors that look at a whole project."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from graveyard.model.history import History
from graveyard.model.smell import Hit
from graveyard.model.specs import Detector
from graveyard.pipeline.s1_repos.checkout import Checkout
from graveyard.pipeline.s2_files.parsing import RULE_MATCHER, detect
from graveyard.pipeline.s2_files.reader import FileSet
from graveyard.pipeline.s2_files.texts import Texts
from graveyard.pipeline.s3_facts.extractors import record_facts
from graveyard.pipeline.s3_facts.project import LoadedProject
from graveyard.pipeline.shared.guard import Guard, Outcome, Step
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.pipeline.shared.workers import offer

_Hits = list[tuple[str, Hit]]
# With fewer, loading the project a second time costs more than it saves.
_FEWEST_FILES_TO_SHARE = 300


@dataclass(frozen=True)
class Offered:
    """Detectors that a spare worker may run, while this one records the rest of the facts."""

    number: int
    detectors: Sequence[Detector]


def find_hits(
    toolkit: Toolkit, guard: Guard, project: LoadedProject, offered: Offered | None = None
) -> _Hits:
    """Record the project's facts, and then ask every rule and detector."""
    record_facts(toolkit, project)
    project.step = Step("rules", RULE_MATCHER)
    matched = guard.attempt(project.step, lambda: toolkit.rules.match_project(project))
    detectors = toolkit.detectors("repository")
    away = offered.detectors if offered else ()
    done = _detect(toolkit, project, [each for each in detectors if each not in away])
    if offered and guard.helpers.take_back() is None:
        done |= guard.helpers.result(offered.number)
    else:
        done |= _detect(toolkit, project, away)
    detected = [hit for each in detectors for hit in guard.adopt(done[each.name])]
    return [*project.hits, *(matched or ()), *detected]


def offer_detectors(
    toolkit: Toolkit, checkout: Checkout, project: LoadedProject, file_set: FileSet, texts: Texts
) -> Offered | None:
    """For a large project at a commit, if a worker is spare."""
    if len(file_set.outlines) < _FEWEST_FILES_TO_SHARE or not project.guard.helpers.spare():
        return None
    if not (detectors := _to_share(toolkit)):
        return None
    masked = texts.already_masked(file.path for file in project.own_files)
    job = partial(_detect_elsewhere, checkout, project.commit, file_set, masked, project.history)
    return Offered(offer(project.guard, job), detectors)


def _to_share(toolkit: Toolkit) -> list[Detector]:
    """One plugin's, since they reuse each other's work. One that declares none may read any."""
    declared = [each for each in toolkit.detectors("repository") if each.needs]
    plugins = Counter(toolkit.registry.owner(each).name for each in declared)
    largest = max(plugins, key=plugins.__getitem__, default=None)
    return [each for each in declared if toolkit.registry.owner(each).name == largest]


def _detect_elsewhere(
    checkout: Checkout,
    commit: str | None,
    file_set: FileSet,
    masked: Mapping[str, str | None],
    history: History,
    toolkit: Toolkit,
    guard: Guard,
) -> dict[str, Outcome[_Hits]]:
    detectors = _to_share(toolkit)
    with closing(checkout.snapshot(commit)) as snapshot:
        texts = Texts(snapshot, toolkit.scanner, toolkit.limits.file_bytes)
        texts.remember(masked)
        project = LoadedProject(toolkit, guard, texts, file_set, lambda: history)
        # The repository's own worker reports what goes wrong with the facts.
        record_facts(toolkit, project, toolkit.needed_by(detectors))
        return _detect(toolkit, project, detectors)


def _detect(
    toolkit: Toolkit, project: LoadedProject, detectors: Sequence[Detector]
) -> dict[str, Outcome[_Hits]]:
    guard, done = project.guard, {}
    for detector in detectors:
        project.step = Step("detect", detector.name)
        done[detector.name] = guard.apart(partial(detect, toolkit, guard, detector, project))
    return done
