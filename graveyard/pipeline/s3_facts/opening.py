"""A project for a command or a tool to look at, in this process."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from graveyard.model.errors import GraveyardError
from graveyard.model.history import History
from graveyard.pipeline.s1_repos.checkout import Checkout, git_at
from graveyard.pipeline.s2_files.reader import FileSet, read_files
from graveyard.pipeline.s2_files.texts import Texts
from graveyard.pipeline.s3_facts.project import LoadedProject
from graveyard.pipeline.shared.guard import Guard, Outcome
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.pipeline.shared.workers import Workers
from graveyard.repo.git import show_path
from graveyard.repo.history import read_history
from graveyard.repo.refs import find_commit, read_refs


@contextmanager
def open_project(workers: Workers, path: Path, commit: str | None) -> Iterator[LoadedProject]:
    """At a commit, or as it is on disk. Its files are parsed in workers."""
    toolkit, git = workers.toolkit, git_at(workers.toolkit, path)
    refs = read_refs(git) if commit else None
    if commit:
        if not (found := find_commit(git, commit)):
            raise GraveyardError(f"{show_path(path)} has no commit {commit}.")
        commit = found
    checkout, guard = Checkout(git, refs, toolkit.config.for_repo(path)), Guard(toolkit)
    file_set = guard.adopt(workers.run(partial(_read, checkout, commit)))

    def history() -> History:
        if refs is None and not os.path.lexists(path / ".git"):
            return History()
        known = refs or read_refs(git)
        if not (tip := commit or known.head):
            return History()
        return read_history(git, known, tip, toolkit.limits.commits, toolkit.mask)[0]

    with closing(checkout.snapshot(commit)) as snapshot:
        texts = Texts(snapshot, toolkit.scanner, toolkit.limits.file_bytes)
        yield LoadedProject(toolkit, guard, texts, file_set, history)


def _read(
    checkout: Checkout, commit: str | None, toolkit: Toolkit, guard: Guard
) -> Outcome[FileSet]:
    with closing(checkout.snapshot(commit)) as snapshot:
        return guard.apart(lambda: read_files(toolkit, guard, checkout, snapshot)[0])
