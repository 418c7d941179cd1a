"""Assembling one repository's evidence, in a worker: stages 2 to 4, and what they add up to."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

from graveyard.code.cache import digest
from graveyard.model.base import Model
from graveyard.model.evidence import Evidence, OwnFile, Pin
from graveyard.model.history import History
from graveyard.pipeline.s1_repos.checkout import Checkout, profile_of
from graveyard.pipeline.s2_files.parsing import RULE_MATCHER
from graveyard.pipeline.s2_files.reader import read_files
from graveyard.pipeline.s3_facts.project import LoadedProject
from graveyard.pipeline.s4_smells.detectors import find_hits, offer_detectors
from graveyard.pipeline.s4_smells.filters import filter_smells
from graveyard.pipeline.s4_smells.hits import to_smells, worst_first
from graveyard.pipeline.s4_smells.leaks import unpushed_leaks
from graveyard.pipeline.s5_evidence.coverage import (
    UNKNOWN_LANGUAGE,
    measure_coverage,
    rank_languages,
)
from graveyard.pipeline.shared.citations import Citable, CitationChecker
from graveyard.pipeline.shared.guard import DAMAGE, Guard, Step
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.pipeline.shared.workers import FEWEST_FILES_TO_SHARE, start_early
from graveyard.repo.branch import work_branch
from graveyard.repo.discovery import is_dependency_name
from graveyard.repo.git import Git
from graveyard.repo.history import read_history
from graveyard.repo.refs import Refs
from graveyard.repo.snapshot import Snapshot


class Assembled(Model):
    """What a repository's commits say, as it is cached."""

    evidence: Evidence
    citable: Citable = Citable()


def assemble(checkout: Checkout, toolkit: Toolkit, guard: Guard) -> tuple[bytes, bool]:
    """`Assembled` as JSON, and whether it may be cached."""
    assert checkout.refs is not None
    with _judged_snapshot(toolkit, checkout, checkout.refs) as (branch, snapshot):
        assembled = _assemble(toolkit, guard, checkout, checkout.refs, snapshot, branch)
    is_sound = not guard.failures and not any(problem.failure for problem in guard.problems)
    return assembled.model_dump_json().encode(), is_sound


@contextmanager
def _judged_snapshot(
    toolkit: Toolkit, checkout: Checkout, refs: Refs
) -> Iterator[tuple[str | None, Snapshot]]:
    def is_code(path: str) -> bool:
        is_installed = any(map(is_dependency_name, path.split("/")))
        return not is_installed and toolkit.languages.detect(path) is not None

    snapshot = checkout.snapshot(refs.head) if refs.head else None
    entries = snapshot.entries if snapshot else {}
    code_bytes = sum(entry.size or 0 for path, entry in entries.items() if is_code(path))
    name, tip = work_branch(checkout.git, refs, code_bytes, is_code) or (None, refs.tips[0])
    if name or snapshot is None:
        snapshot = checkout.snapshot(tip)
    with closing(snapshot):
        yield (toolkit.mask(name) if name else None), snapshot


def _assemble(
    toolkit: Toolkit,
    guard: Guard,
    checkout: Checkout,
    refs: Refs,
    snapshot: Snapshot,
    branch: str | None,
) -> Assembled:
    job = partial(_history, checkout.git, refs, snapshot.commit or "")
    is_large = len(snapshot.entries) >= FEWEST_FILES_TO_SHARE
    get_history = start_early(toolkit, guard, job) if is_large else partial(job, toolkit, guard)
    file_set, texts = read_files(toolkit, guard, checkout, snapshot)
    history, damage = get_history()
    _note_gaps(guard, history, damage, toolkit.limits.commits)
    project = LoadedProject(toolkit, guard, texts, file_set, lambda: history)
    offered = offer_detectors(toolkit, checkout, project, file_set, texts)
    hits = find_hits(toolkit, guard, project, offered)
    lines = {path: file.lines for path, file in project.files.items() if file.lines}
    with CitationChecker(checkout.git, Citable(commit=project.commit, lines=lines)) as checker:
        smells, silenced = to_smells(hits, toolkit, project, checker)
    smells, held_back = filter_smells(toolkit, project, smells)
    smells = worst_first(
        [*smells, *unpushed_leaks(toolkit, guard, checkout.git, refs, texts, file_set)]
    )
    health, owner = project.facts.health, file_set.owner
    evidence = Evidence(
        profile=profile_of(
            checkout.git.path,
            project.commit,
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
    mentioned = set(_strings(evidence.model_dump(include={"facts", "smells"})))
    commits = frozenset(commit.id for commit in history.commits if commit.id in mentioned)
    citable = Citable(commit=project.commit, lines=lines, commits=commits)
    return Assembled(evidence=evidence, citable=citable)


def _strings(value: object) -> Iterator[str]:
    """Any extractor may name a commit, in a field of its own choosing."""
    pending = [value]
    while pending:
        each = pending.pop()
        if isinstance(each, str):
            yield each
        elif isinstance(each, dict):
            pending += (*each, *each.values())
        elif isinstance(each, list | tuple | set | frozenset):
            pending += each


def _rules_run(toolkit: Toolkit, guard: Guard) -> tuple[str, ...]:
    not_run = {problem.source for problem in guard.problems if problem.failure}
    not_run |= toolkit.rules.info.keys() if RULE_MATCHER in not_run else set()
    not_run |= {detector.name for detector in toolkit.detectors("publish")}
    not_run |= toolkit.disabled_rules
    return tuple(rule for rule in toolkit.rule_info if rule not in not_run)


def _history(
    git: Git, refs: Refs, commit: str, toolkit: Toolkit, guard: Guard
) -> tuple[History, str | None]:
    return read_history(git, refs, commit, toolkit.limits.commits, toolkit.mask)


def _note_gaps(guard: Guard, history: History, damage: str | None, most: int) -> None:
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
