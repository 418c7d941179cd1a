"""Asking the rules and detectors that look at a whole project."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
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
from graveyard.pipeline.shared.workers import FEWEST_FILES_TO_SHARE, offer

_Hits = list[tuple[str, Hit]]


def find_hits(
    toolkit: Toolkit, guard: Guard, project: LoadedProject, offered: int | None = None
) -> _Hits:
    """Record the facts, and ask every rule and detector. `offered` is from `offer_detectors`."""
    record_facts(toolkit, project)
    project.step = Step("rules", RULE_MATCHER)
    matched = guard.attempt(project.step, lambda: toolkit.rules.match_project(project))
    detectors = toolkit.detectors("repository")
    shared = _to_share(toolkit) if offered is not None else []
    done = _detect(toolkit, project, [each for each in detectors if each not in shared])
    if offered is not None:
        # The helper starts from the other end.
        done |= _detect_unclaimed(toolkit, project, reversed(_by_folder(shared)))
        if len(done) < len(detectors):
            done |= guard.helpers.result(offered)
    detected = [hit for each in detectors for hit in guard.adopt(done[each.name])]
    return [*project.hits, *(matched or ()), *detected]


def offer_detectors(
    toolkit: Toolkit, checkout: Checkout, project: LoadedProject, file_set: FileSet, texts: Texts
) -> int | None:
    """Let a spare worker start on a large project's detectors while this one records the facts."""
    if len(file_set.outlines) < FEWEST_FILES_TO_SHARE or not project.guard.helpers.spare():
        return None
    if not _to_share(toolkit):
        return None
    masked = texts.already_masked(file.path for file in project.own_files)
    job = partial(_detect_elsewhere, checkout, project.commit, file_set, masked, project.history)
    return offer(project.guard, job)


def _to_share(toolkit: Toolkit) -> list[Detector]:
    """Those that can do with the facts that the plugin with the most detectors needs."""
    owner, every = toolkit.registry.owner, toolkit.detectors("repository")
    # Someone else's detector that declares no facts may read any.
    declared = [each for each in every if each.needs or owner(each).is_bundled]
    plugins = Counter(owner(each).name for each in declared)
    largest = max(plugins, key=plugins.__getitem__, default=None)
    needed = toolkit.needed_by([each for each in declared if owner(each).name == largest])
    return [each for each in declared if set(each.needs) <= {fact.name for fact in needed}]


def _by_folder(detectors: Sequence[Detector]) -> list[list[Detector]]:
    """Those of one folder stay together, since they reuse each other's work. The most go first."""
    groups: dict[str, list[Detector]] = {}
    for each in detectors:
        module = each.run.partition(":")[0] if isinstance(each.run, str) else ""
        groups.setdefault(module.rpartition(".")[0], []).append(each)
    return sorted(groups.values(), key=len, reverse=True)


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
        return _detect_unclaimed(toolkit, project, _by_folder(detectors))


def _detect_unclaimed(
    toolkit: Toolkit, project: LoadedProject, groups: Iterable[Sequence[Detector]]
) -> dict[str, Outcome[_Hits]]:
    done: dict[str, Outcome[_Hits]] = {}
    for group in groups:
        if project.guard.helpers.claim(group[0].name):
            done |= _detect(toolkit, project, group)
    return done


def _detect(
    toolkit: Toolkit, project: LoadedProject, detectors: Sequence[Detector]
) -> dict[str, Outcome[_Hits]]:
    guard, done = project.guard, {}
    for detector in detectors:
        project.step = Step("detect", detector.name)
        done[detector.name] = guard.apart(partial(detect, toolkit, guard, detector, project))
    return done
