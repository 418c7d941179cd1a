"""Getting each repository's evidence: from the cache if nothing changed, or from a worker."""

import os
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from graveyard.code.cache import digest
from graveyard.code.pool import PoolClosed
from graveyard.model.base import Problem
from graveyard.model.errors import AbortRun, UsageError
from graveyard.model.evidence import Evidence, UnsavedWork
from graveyard.model.facts.bundle import Facts
from graveyard.model.facts.git import GitFacts
from graveyard.pipeline.s1_repos.checkout import Checkout, git_at, profile_of, unreadable
from graveyard.pipeline.s2_files.repo_settings import REPO_SETTINGS_FILE
from graveyard.pipeline.s5_evidence.assembly import Assembled, assemble
from graveyard.pipeline.shared.citations import Citable
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.pipeline.shared.workers import Workers
from graveyard.repo.addresses import spell_out
from graveyard.repo.git import Git, GitError
from graveyard.repo.refs import Refs, read_refs
from graveyard.repo.remotes import read_remotes
from graveyard.repo.unsaved import UNCHECKED, read_unsaved_work
from graveyard.repo.user import GitUser, read_git_user

_LARGE_INDEX = 30_000
"""In bytes: that of about 300 files."""


@dataclass(frozen=True)
class Collected:
    """One repository's evidence, with what the later stages need beside it."""

    git: Git
    evidence: Evidence
    citable: Citable
    identity: tuple[str, ...]
    """The names and addresses under which the user would commit here."""
    own_tips: tuple[str, ...]
    """The audited commit and the local branches."""
    seconds: float
    remotes: Mapping[str, Sequence[str]]
    """Each remote's masked addresses, by its name."""


def collect_all(
    workers: Workers,
    paths: Sequence[Path],
    on_done: Callable[[Collected], None] = lambda repo: None,
) -> list[Collected]:
    """In the order of the paths."""
    user = read_git_user(workers.toolkit.limits.git_seconds)
    # Twice as many threads as workers: git reads the next repositories in the meantime.
    threads = ThreadPoolExecutor(max(1, 2 * workers.count))
    try:
        # The largest go first, or the last of them would be assembled with the other cores idle.
        ordered = sorted(paths, key=_index_size, reverse=True)
        futures = {path: threads.submit(_collect, workers, user, path) for path in ordered}
        for future in as_completed(futures.values()):
            on_done(future.result())
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
    return [futures[path].result() for path in paths]


def _collect(workers: Workers, user: GitUser, path: Path) -> Collected:
    toolkit = workers.toolkit
    started, git = time.monotonic(), git_at(toolkit, path, user)
    identity, tips, citable = user.identity, set(), Citable()
    remotes: dict[str, list[str]] = {}
    try:
        refs = read_refs(git)
        identity += refs.identity
        tips = set(refs.local_branches.values())
        for remote, addresses in refs.remote_addresses.items():
            full = (spell_out(each, user.url_rewrites, user.host_names) for each in addresses)
            remotes[remote] = list(map(toolkit.mask, full))
        assembled = _assembled(workers, git, refs)
        citable = assembled.citable
        evidence = _with_unsaved_work(toolkit, user, assembled.evidence, git, refs)
        cited = citable.commits.union(filter(None, [citable.commit]))
        hosted = tuple(read_remotes(git, refs, user, cited, toolkit.mask))
        evidence = evidence.model_copy(update={"remotes": hosted})
    except (AbortRun, UsageError, PoolClosed):
        raise
    except Exception as error:
        evidence = Evidence(
            profile=profile_of(path, None),
            problems=(unreadable(toolkit, error),),
            unsaved_work=UnsavedWork(summary=UNCHECKED, is_checked=False),
            digest=digest(),
        )
    own_tips = tuple(sorted(tips.union(filter(None, [evidence.profile.commit]))))
    seconds = time.monotonic() - started
    return Collected(git, evidence, citable, identity, own_tips, seconds, remotes)


def _assembled(workers: Workers, git: Git, refs: Refs) -> Assembled:
    if not refs.tips:
        profile, facts = profile_of(git.path, None), Facts(git=GitFacts(commit_count=0))
        return Assembled(evidence=Evidence(profile=profile, facts=facts, digest=digest()))
    toolkit = workers.toolkit
    owner = toolkit.config.for_repo(git.path)
    depth = (refs.common_dir / "shallow").read_bytes() if refs.is_shallow else None
    branches = (refs.local_branches, refs.remote_branches)
    state = (refs.head, branches, refs.tags, refs.remotes, refs.downloads, depth)
    has_cache = toolkit.setup.cache_folder is not None
    key = digest(toolkit.digests.cache_key, git.path, state, owner) if has_cache else ""
    if cached := toolkit.cache.get(key, Assembled):
        return cached
    job = partial(assemble, Checkout(git, refs, owner))
    stored, is_sound = workers.run(job, is_large=_index_size(git.path) > _LARGE_INDEX)
    toolkit.cache.put({key: stored} if is_sound else {})
    return Assembled.model_validate_json(stored)


def _with_unsaved_work(
    toolkit: Toolkit, user: GitUser, evidence: Evidence, git: Git, refs: Refs
) -> Evidence:
    problems = list(evidence.problems)
    try:
        work, changed = read_unsaved_work(git, refs, user.ignore_file, toolkit.mask)
    except GitError as error:
        work = UnsavedWork(has_remote=bool(refs.remotes), summary=UNCHECKED, is_checked=False)
        changed = set()
        message = toolkit.mask(f"Unsaved work could not be counted ({error}).")
        problems.append(Problem(stage="unsaved-work", source="git", message=message))
    if os.fsencode(REPO_SETTINGS_FILE) in changed:
        message = (
            "Only the committed version is used. Commit it, or put its settings under "
            "[repos] in your own configuration."
        )
        where = {"stage": "settings", "source": "host", "path": REPO_SETTINGS_FILE}
        problems.append(Problem(**where, message=message, failure=False))
    return evidence.model_copy(update={"unsaved_work": work, "problems": tuple(problems)})


def _index_size(repo: Path) -> int:
    try:
        return (repo / ".git/index").stat().st_size
    except OSError:
        return 0
