"""The work on one repository that happens inside a worker, from its snapshot to its evidence."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager

from pydantic import BaseModel

from graveyard.code.cache import digest
from graveyard.code.workers import Announce
from graveyard.model.base import Problem
from graveyard.model.evidence import Evidence, OwnFile, Pin, Profile
from graveyard.model.facts.bundle import Facts
from graveyard.model.history import History
from graveyard.model.smell import Hit
from graveyard.model.specs import Extractor
from graveyard.pipeline.s2_files.parsing import RULE_MATCHER, detect
from graveyard.pipeline.s2_files.reader import FileSet, Reader
from graveyard.pipeline.s2_files.repo_settings import read_repo_settings
from graveyard.pipeline.s2_files.texts import Texts
from graveyard.pipeline.s3_facts.project import LoadedProject
from graveyard.pipeline.s4_smells.filters import filter_smells
from graveyard.pipeline.s4_smells.hits import to_smells, worst_first
from graveyard.pipeline.s4_smells.leaks import unpushed_leaks
from graveyard.pipeline.s5_evidence.coverage import (
    UNKNOWN_LANGUAGE,
    measure_coverage,
    rank_languages,
)
from graveyard.pipeline.s5_evidence.job import Gathered, Job
from graveyard.pipeline.shared.citations import Citable, CitationChecker
from graveyard.pipeline.shared.guard import DAMAGE, Guard, Step
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.repo.branch import work_branch
from graveyard.repo.discovery import is_dependency_name
from graveyard.repo.git import Git
from graveyard.repo.history import read_history
from graveyard.repo.refs import Refs
from graveyard.repo.snapshot import Snapshot

_COMMIT_ID = re.compile(r'"([0-9a-f]{40,64})"')


def handle(
    toolkit: Toolkit, announce: Announce, job: Job
) -> tuple[bytes, bool] | tuple[FileSet, list[Problem]]:
    """`Gathered` as JSON and whether it may be cached; or the files and their problems."""
    guard = Guard(toolkit, announce, job.skips)
    if job.files_only:
        with closing(job.snapshot(job.commit)) as snapshot:
            return read_files(toolkit, guard, job, snapshot)[0], guard.problems
    assert job.refs is not None
    with _judged_snapshot(toolkit, job, job.refs) as (branch, snapshot):
        gathered = _gather(toolkit, guard, job, job.refs, snapshot, branch)
    is_sound = not guard.failures and not any(problem.failure for problem in guard.problems)
    return gathered.model_dump_json().encode(), is_sound


@contextmanager
def _judged_snapshot(
    toolkit: Toolkit, job: Job, refs: Refs
) -> Iterator[tuple[str | None, Snapshot]]:
    def is_code(path: str) -> bool:
        is_installed = any(map(is_dependency_name, path.split("/")))
        return not is_installed and toolkit.languages.detect(path) is not None

    snapshot = job.snapshot(refs.head) if refs.head else None
    entries = snapshot.entries if snapshot else {}
    code_bytes = sum(entry.size or 0 for path, entry in entries.items() if is_code(path))
    name, tip = work_branch(job.git, refs, code_bytes, is_code) or (None, refs.tips[0])
    if name or snapshot is None:
        snapshot = job.snapshot(tip)
    with closing(snapshot):
        yield (toolkit.mask(name) if name else None), snapshot


def read_files(
    toolkit: Toolkit, guard: Guard, job: Job, snapshot: Snapshot
) -> tuple[FileSet, Texts]:
    """Every file of a snapshot, sorted and analysed."""
    texts = Texts(snapshot, toolkit.scanner, toolkit.limits.file_bytes)
    owner = read_repo_settings(toolkit, guard, texts).under(job.owner)
    is_partial = bool(job.refs and job.refs.is_partial)
    return Reader(toolkit, guard, texts, owner, is_partial=is_partial).read(), texts


def _gather(
    toolkit: Toolkit, guard: Guard, job: Job, refs: Refs, snapshot: Snapshot, branch: str | None
) -> Gathered:
    file_set, texts = read_files(toolkit, guard, job, snapshot)
    history = _history(toolkit, guard, job.git, refs, snapshot.commit or "")
    project = LoadedProject(toolkit, guard, texts, file_set, lambda: history)
    hits = find_hits(toolkit, guard, project)
    lines = {path: file.lines for path, file in project.files.items() if file.lines}
    with CitationChecker(job.git, Citable(commit=project.commit, lines=lines)) as checker:
        smells, silenced = to_smells(hits, toolkit, project, checker)
    smells, held_back = filter_smells(toolkit, project, smells)
    smells = worst_first([*smells, *unpushed_leaks(toolkit, guard, job.git, refs, texts, file_set)])
    health, owner = project.facts.health, file_set.owner
    evidence = Evidence(
        profile=Profile(
            id="",
            name="",
            path="",
            commit=project.commit,
            judged_branch=branch,
            languages=rank_languages(file_set, toolkit.languages),
            package_managers=health.package_managers if health else (),
            has_tests=bool(health and health.test_files),
            has_ci=bool(health and health.ci_files),
            has_deploy_config=bool(health and health.deploy_files),
        ),
        files=tuple(
            OwnFile(
                path=file.path,
                role="test" if file.role == "test" else "source",
                language=file.language or UNKNOWN_LANGUAGE,
                lines=file.lines,
                complexity=getattr(project.outlines.get(file.path), "complexity", None),
                blob=file.blob[:12],
            )
            for file in project.own_files
        ),
        facts=project.facts,
        smells=tuple(smells),
        coverage=measure_coverage(
            file_set, toolkit.languages, silenced, _rules_run(toolkit, guard)
        ).model_copy(update={"held_back": held_back}),
        problems=tuple(dict.fromkeys(guard.problems)),
        pinned=Pin(**owner.pin.model_dump()) if owner.pin else None,
        category=owner.category,
        root_commits=tuple(sorted(c.id for c in history.commits if not c.parents)),
        digest=digest(project.commit, sorted(commit.id for commit in history.commits)),
    )
    mentioned = set(_COMMIT_ID.findall(evidence.model_dump_json(include={"facts", "smells"})))
    commits = frozenset(commit.id for commit in history.commits if commit.id in mentioned)
    citable = Citable(commit=project.commit, lines=lines, commits=commits)
    return Gathered(evidence=evidence, citable=citable)


def _rules_run(toolkit: Toolkit, guard: Guard) -> tuple[str, ...]:
    not_run = {problem.source for problem in guard.problems if problem.failure}
    not_run |= toolkit.rules.info.keys() if RULE_MATCHER in not_run else set()
    not_run |= {detector.name for detector in toolkit.detectors("publish")}
    not_run |= toolkit.disabled_rules
    return tuple(rule for rule in toolkit.rule_info if rule not in not_run)


def _history(toolkit: Toolkit, guard: Guard, git: Git, refs: Refs, commit: str) -> History:
    most = toolkit.limits.commits
    history, damage = read_history(git, refs, commit, most, toolkit.mask)
    if damage:
        message = f"The history is damaged ({damage}). Run `git fsck` there."
        guard.note(Step(DAMAGE, "git"), message, failure=True)
    elif history.lacks_changes:
        message = (
            "Which files its commits changed was not read: this partial clone has not downloaded "
            "its older trees. A clone made without --filter has them."
        )
        guard.note(Step("history", "git"), message)
    elif not history.is_complete:
        message = f"Only the newest {most:,} commits were read (limits.commits)."
        guard.note(Step("history", "host"), message)
    elif history.is_shallow:
        message = (
            "The history is cut short: this is a shallow clone. `git fetch --unshallow` helps."
        )
        guard.note(Step("history", "git"), message)
    return history


def _extract(toolkit: Toolkit, guard: Guard, project: LoadedProject, extractor: Extractor) -> None:
    def run() -> Facts:
        facts = toolkit.call(extractor, extractor.run, project)
        if not isinstance(facts, BaseModel):
            raise TypeError(f"it must return a pydantic model, not {type(facts).__name__}")
        is_built_in = extractor.name in Facts.model_fields
        stored = facts if is_built_in else facts.model_dump(mode="json")
        return Facts.model_validate({**dict(project.facts), extractor.name: stored})

    project.step = Step("extract", extractor.name)
    project.facts = guard.attempt(project.step, run, extractor) or project.facts


def find_hits(toolkit: Toolkit, guard: Guard, project: LoadedProject) -> list[tuple[str, Hit]]:
    """Record the project's facts, and then ask every rule and detector."""
    project.resolved_graph  # noqa: B018 - built first, so that no extractor is blamed for it
    for extractor in toolkit.extractors:
        _extract(toolkit, guard, project, extractor)
    project.step = Step("rules", RULE_MATCHER)
    matched = guard.attempt(project.step, lambda: toolkit.rules.match_project(project))
    hits = [*project.hits, *(matched or ())]
    for detector in toolkit.detectors("repository"):
        project.step = Step("detect", detector.name)
        hits += detect(toolkit, guard, detector, project)
    return hits
