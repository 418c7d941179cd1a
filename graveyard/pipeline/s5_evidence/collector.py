"""Getting each repository's evidence: from the cache if nothing changed, or from a worker."""

import os
import re
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Self

from graveyard.code.cache import digest
from graveyard.code.workers import Pool, PoolClosed, WorkerLost
from graveyard.model.base import Problem
from graveyard.model.errors import AbortRun, GraveyardError, UsageError
from graveyard.model.evidence import Evidence, Profile, UnsavedWork
from graveyard.model.history import History
from graveyard.pipeline.s2_files.repo_settings import REPO_SETTINGS_FILE
from graveyard.pipeline.s2_files.texts import Texts
from graveyard.pipeline.s3_facts.project import LoadedProject
from graveyard.pipeline.s5_evidence.job import Gathered, Job, handler, start_worker
from graveyard.pipeline.shared.citations import Citable
from graveyard.pipeline.shared.guard import DAMAGE, Guard, Step
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.registry.plugins import describe_error
from graveyard.repo.addresses import spell_out
from graveyard.repo.complaints import step_for
from graveyard.repo.git import Git, GitError, show_path
from graveyard.repo.history import read_history
from graveyard.repo.refs import Refs, find_commit, read_refs
from graveyard.repo.remotes import read_remotes
from graveyard.repo.unsaved import UNCHECKED, read_unsaved_work
from graveyard.repo.user import read_git_user

# A plugin that hangs on this many repositories is not waited for again.
_STRIKES = 2
_MOST_LOST_WORKERS = 20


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


class Collector:
    """Owns the workers, and stops them on leaving its `with` block. With 0 jobs there are none."""

    def __init__(self, toolkit: Toolkit, jobs: int) -> None:
        self._toolkit = toolkit
        self._jobs = jobs
        self._pool = Pool(jobs, partial(start_worker, toolkit.setup)) if jobs else None
        self.user = read_git_user(toolkit.limits.git_seconds)
        self._overruns: Counter[Step] = Counter()
        self._in_process = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._pool:
            self._pool.close()
        self._toolkit.cache.trim(self._toolkit.limits.cache_megabytes * 1_000_000)
        self._toolkit.cache.close()

    def git(self, path: Path) -> Git:
        """git for one repository."""
        return Git(path, self._toolkit.limits.git_seconds, self.user.trusts(path))

    def collect_all(
        self, paths: Sequence[Path], on_done: Callable[[Collected], None]
    ) -> list[Collected]:
        """In the order of the paths."""
        # Twice as many threads as workers: git reads the next repositories in the meantime.
        threads = ThreadPoolExecutor(max(1, 2 * self._jobs))
        try:
            # The largest go first, or the last of them would keep one core busy alone.
            ordered = sorted(paths, key=_index_size, reverse=True)
            futures = {path: threads.submit(self._collect, path) for path in ordered}
            for future in as_completed(futures.values()):
                on_done(future.result())
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
        return [futures[path].result() for path in paths]

    def _collect(self, path: Path) -> Collected:
        started, git = time.monotonic(), self.git(path)
        identity, tips, citable = self.user.identity, set(), Citable()
        remotes: dict[str, list[str]] = {}
        try:
            refs = read_refs(git)
            identity += refs.identity
            tips = set(refs.local_branches.values())
            for remote, addresses in refs.remote_addresses.items():
                full = (
                    spell_out(a, self.user.url_rewrites, self.user.host_names) for a in addresses
                )
                remotes[remote] = list(map(self._toolkit.mask, full))
            gathered = self._gather(git, refs)
            citable = gathered.citable
            evidence = self._with_unsaved_work(gathered.evidence, git, refs)
            cited = citable.commits.union(filter(None, [citable.commit]))
            hosted = tuple(read_remotes(git, refs, self.user, cited, self._toolkit.mask))
            evidence = evidence.model_copy(update={"remotes": hosted})
        except (AbortRun, UsageError, PoolClosed):
            raise
        except Exception as error:
            unknown = {"unsaved_work": UnsavedWork(summary=UNCHECKED, is_checked=False)}
            evidence = self._blank(self.unreadable(error)).model_copy(update=unknown)
        name = show_path(path.name or path)
        slug = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:40] or "repo"
        names = {"id": f"{slug}-{digest(str(path))[:8]}", "name": name, "path": show_path(path)}
        profile = evidence.profile.model_copy(update=names)
        evidence = evidence.model_copy(update={"profile": profile})
        own_tips = tuple(sorted(tips.union(filter(None, [profile.commit]))))
        seconds = time.monotonic() - started
        return Collected(git, evidence, citable, identity, own_tips, seconds, remotes)

    def unreadable(self, error: Exception) -> Problem:
        """Why a repository gave no result, and what to do."""
        cause = str(error) if isinstance(error, GraveyardError) else describe_error(error)
        advice = "Run `git status` and `git fsck` there to see more."
        if not isinstance(error, GraveyardError):
            advice = "Scan it again with --debug to see where."
        elif step := step_for(cause):
            advice = f"{step}."
        message = self._toolkit.mask(f"Not scanned: {cause}. {advice}")
        return Problem(stage=DAMAGE, source="git", message=message)

    @staticmethod
    def _blank(*problems: Problem) -> Evidence:
        profile = Profile(id="", name="", path="", commit=None)
        facts = {} if problems else {"git": {"commit_count": 0}}
        return Evidence.model_validate(
            {"profile": profile, "facts": facts, "problems": problems, "digest": digest()}
        )

    def _gather(self, git: Git, refs: Refs) -> Gathered:
        if not refs.tips:
            return Gathered(evidence=self._blank())
        toolkit = self._toolkit
        owner = toolkit.config.for_repo(git.path)
        depth = (refs.common_dir / "shallow").read_bytes() if refs.is_shallow else None
        branches = (refs.local_branches, refs.remote_branches)
        state = (refs.head, branches, refs.tags, refs.remotes, refs.downloads, depth)
        key = digest(toolkit.cache_key, git.path, state, owner)
        if cached := toolkit.cache.get(key, Gathered):
            return cached
        stored, is_sound = self.run(Job(git, refs, owner))
        toolkit.cache.put({key: stored} if is_sound else {})
        return Gathered.model_validate_json(stored)

    def _with_unsaved_work(self, evidence: Evidence, git: Git, refs: Refs) -> Evidence:
        problems = list(evidence.problems)
        try:
            work, changed = read_unsaved_work(git, refs, self.user.ignore_file, self._toolkit.mask)
        except GitError as error:
            work = UnsavedWork(has_remote=bool(refs.remotes), summary=UNCHECKED, is_checked=False)
            changed = set()
            message = self._toolkit.mask(f"Unsaved work could not be counted ({error}).")
            problems.append(Problem(stage="unsaved-work", source="git", message=message))
        if os.fsencode(REPO_SETTINGS_FILE) in changed:
            message = (
                "Only the committed version is used. Commit it, or put its settings under "
                "[repos] in your own configuration."
            )
            where = {"stage": "settings", "source": "host", "path": REPO_SETTINGS_FILE}
            problems.append(Problem(**where, message=message, failure=False))
        return evidence.model_copy(update={"unsaved_work": work, "problems": tuple(problems)})

    def run(self, job: Job) -> Any:
        """A job's result, got without the steps that crash or hang a worker."""
        if self._pool is None:
            with self._in_process:
                return handler(self._toolkit, lambda step, seconds: None)(job)
        hung = [step for step, count in self._overruns.copy().items() if count >= _STRIKES]
        skips = dict.fromkeys(hung, "it hung on other repositories")
        died_in: set[Step | None] = set()
        for _ in range(_MOST_LOST_WORKERS):
            try:
                return self._pool.run(replace(job, skips=skips))
            except WorkerLost as lost:
                step = Step.decode(lost.step)
                if step and lost.seconds:
                    skips[step] = f"it took over {lost.seconds:g} s"
                    self._overruns.update([] if step.path else [step])
                elif step not in died_in:
                    died_in.add(step)  # The first death may have come from outside.
                elif step:
                    skips[step] = "it crashed its worker"
                else:
                    break
        raise GraveyardError("the workers that read it kept crashing or hanging")

    @contextmanager
    def open(self, path: Path, commit: str | None) -> Iterator[LoadedProject]:
        """A project for this process to look at. Its files are parsed in a worker."""
        toolkit, git = self._toolkit, self.git(path)
        refs = read_refs(git) if commit else None
        if commit:
            if not (found := find_commit(git, commit)):
                raise GraveyardError(f"{show_path(path)} has no commit {commit}.")
            commit = found
        job = Job(git, refs, toolkit.config.for_repo(path), commit, files_only=True)
        file_set, problems = self.run(job)
        guard = Guard(toolkit)
        guard.problems += problems

        def history() -> History:
            if refs is None and not os.path.lexists(path / ".git"):
                return History()
            known = refs or read_refs(git)
            if not (tip := commit or known.head):
                return History()
            return read_history(git, known, tip, toolkit.limits.commits, toolkit.mask)[0]

        with closing(job.snapshot(commit)) as snapshot:
            texts = Texts(snapshot, toolkit.scanner, toolkit.limits.file_bytes)
            yield LoadedProject(toolkit, guard, texts, file_set, history)


def _index_size(repo: Path) -> int:
    try:
        return (repo / ".git/index").stat().st_size
    except OSError:
        return 0
