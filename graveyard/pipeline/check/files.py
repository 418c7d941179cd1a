"""What `check` does to one project inside a worker."""

import os
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from graveyard.model.check import Checked
from graveyard.model.history import History
from graveyard.model.project import TreeFile
from graveyard.pipeline.check.new_hits import Marked, mark, only_new
from graveyard.pipeline.check.publishing import check_publishing
from graveyard.pipeline.check.question import Question
from graveyard.pipeline.s1_repos.checkout import Checkout
from graveyard.pipeline.s2_files.reader import FileSet, read_files
from graveyard.pipeline.s3_facts.project import LoadedProject
from graveyard.pipeline.s4_smells.detectors import find_hits
from graveyard.pipeline.s4_smells.filters import filter_smells
from graveyard.pipeline.s4_smells.hits import shown_smells
from graveyard.pipeline.s5_evidence.coverage import measure_coverage
from graveyard.pipeline.shared.guard import Guard, Step
from graveyard.pipeline.shared.toolkit import Toolkit
from graveyard.repo.git import path_text
from graveyard.repo.history import ancestors, read_history
from graveyard.repo.objects import tree_rows
from graveyard.repo.secrets.names import masked_paths
from graveyard.repo.snapshot import Snapshot, StoredSnapshot
from graveyard.repo.uncommitted import compare
from graveyard.repo.working import IndexSnapshot, WorkingSnapshot

# History only tells detectors where a file went, and a hook must not wait for all of it.
_MOST_COMMITS = 2_000


def answer(checkout: Checkout, question: Question, toolkit: Toolkit, guard: Guard) -> Checked:
    """The answer to the question, but for the project's name and place."""
    if question.source == "history" and checkout.refs:
        checked = check_publishing(toolkit, guard, checkout, checkout.refs)
    else:
        with closing(_snapshot(guard, checkout, question)) as snapshot:
            _note_absent(guard, checkout, question, snapshot)
            question = _with_masked_names(toolkit, question, snapshot)
            checked = _check_files(toolkit, guard, checkout, question, snapshot)
    problems = [
        each.model_copy(update={"path": each.path and toolkit.mask(each.path)})
        for each in dict.fromkeys(guard.problems)
        if each.path is None or question.wants(each.path) or each.stage == "settings"
    ]
    return checked.model_copy(update={"source": question.source, "problems": tuple(problems)})


def _with_masked_names(toolkit: Toolkit, question: Question, snapshot: Snapshot) -> Question:
    """Smells and problems know a file by its masked name."""
    renamed = masked_paths(snapshot.entries, toolkit.mask) if question.paths else {}
    wanted = {name for path, name in renamed.items() if question.wants(path)}
    return replace(question, paths=question.paths | wanted)


def _snapshot(guard: Guard, checkout: Checkout, question: Question) -> Snapshot:
    if checkout.refs and question.source == "working-files":
        return WorkingSnapshot(checkout.git, checkout.refs, question.ignore_file)
    if checkout.refs and question.source == "index":
        index = IndexSnapshot(checkout.git, checkout.refs)
        for path in index.conflicts:
            message = "It has an unresolved conflict, so only our side was read. Stage the result."
            guard.note(Step("read", "git", path), message, failure=True)
        return index
    if checkout.refs and checkout.refs.head is None:
        return StoredSnapshot(checkout.git, {})
    return checkout.snapshot(checkout.refs.head if checkout.refs else None)


def _note_absent(guard: Guard, checkout: Checkout, question: Question, snapshot: Snapshot) -> None:
    for path in sorted(question.paths.difference(*map(question.naming, snapshot.entries))):
        cause = "not in the index" if question.source == "index" else "ignored by git, or empty"
        is_absent = not os.path.lexists(checkout.git.path / path)
        message = f"Not read: it is {cause}{', nor on the disk' if is_absent else ''}."
        guard.note(Step("read", "git", path), message, failure=is_absent)


def _check_files(
    toolkit: Toolkit, guard: Guard, checkout: Checkout, question: Question, snapshot: Snapshot
) -> Checked:
    if not any(map(question.wants, snapshot.entries)):
        return Checked()
    history = _history(toolkit, checkout, question, snapshot)
    file_set, texts = read_files(toolkit, guard, checkout, snapshot)
    project = LoadedProject(toolkit, guard, texts, file_set, lambda: history)
    hits = [each for each in find_hits(toolkit, guard, project) if question.wants(each[1].path)]
    heard = [(r, hit) for r, hit in hits if not project.silencer.is_silenced(r, hit.path, hit.line)]
    new = heard
    if question.since and heard:
        before = _hits_at(question.since, toolkit, guard, checkout, history)
        new = only_new(mark(heard, toolkit, project, texts), before)
    files = [file for path, file in file_set.files.items() if question.wants(path)]
    unread = FileSet(file_set.owner, {file.path: file for file in files if not _was_read(file)})
    left_out = measure_coverage(unread, toolkit.languages, 0, ()).left_out
    smells = shown_smells(new, toolkit, project)[0]
    smells, held_back = (
        (smells, ()) if question.wants_lesser else filter_smells(toolkit, project, smells)
    )
    return Checked(
        smells=tuple(smells),
        held_back=held_back,
        old_smells=len(heard) - len(new),
        silenced_smells=len(hits) - len(heard),
        files_read=len(files) - len(unread.files),
        not_read=left_out,
        not_parsed=tuple(sorted(filter(question.wants, file_set.unread))),
    )


def _was_read(file: TreeFile) -> bool:
    if file.role in ("source", "test"):
        return True
    is_empty = not file.size and file.reason not in ("symbolic link", "damaged", "not downloaded")
    return file.role not in ("vendored", "generated", "binary") and bool(file.lines or is_empty)


def _history(
    toolkit: Toolkit, checkout: Checkout, question: Question, snapshot: Snapshot
) -> History:
    if checkout.refs is None or checkout.refs.head is None:
        return History()
    most = min(toolkit.limits.commits, _MOST_COMMITS)
    history = read_history(checkout.git, checkout.refs, checkout.refs.head, most, toolkit.mask)[0]
    committed = map(path_text, tree_rows(checkout.git, checkout.refs.head))
    deleted = [toolkit.mask(path) for path in committed if path not in snapshot.entries]
    # Only the filters ask what is being edited, and finding out may hash files.
    is_filtered = question.source == "working-files" and not question.wants_lesser
    changed = compare(checkout.git, checkout.refs, None).uncommitted if is_filtered else ()
    edited = frozenset(toolkit.mask(path_text(path)) for path in changed)
    return replace(history, deleted_since=deleted, edited_since=edited)


def _hits_at(
    commit: str, toolkit: Toolkit, guard: Guard, checkout: Checkout, history: History
) -> Sequence[Marked]:
    then = replace(history, audited=ancestors(history.commits, commit), deleted_since=())
    known = len(guard.problems)
    with closing(checkout.snapshot(commit)) as snapshot:
        file_set, texts = read_files(toolkit, guard, checkout, snapshot)
        project = LoadedProject(toolkit, guard, texts, file_set, lambda: then)
        hits = find_hits(toolkit, guard, project)
        heard = [(r, h) for r, h in hits if not project.silencer.is_silenced(r, h.path, h.line)]
        marked = mark(heard, toolkit, project, texts)
    # Only a failure there matters now: it makes old smells look new.
    guard.problems[known:] = [
        each.model_copy(update={"message": f"In commit {commit[:7]}: {each.message}"})
        for each in guard.problems[known:]
        if each.failure and each not in guard.problems[:known]
    ]
    return marked
