"""Reading commits, and the paths that each one touched."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice

from graveyard.model.history import Change, Commit, History
from graveyard.repo.git import Git, GitError, path_text
from graveyard.repo.git_errors import NOT_DOWNLOADED
from graveyard.repo.refs import Refs
from graveyard.repo.secrets.names import masked_paths

_FORMAT = "--format=%H%x00%P%x00%an%x00%ae%x00%at%x00%s"
_DIFF = ("diff-tree", "--stdin", "-r", "-z", "--root", "--name-status")
_COMMITS_PER_CALL = 5_000
# Comparing contents costs deletions times additions. Larger moves are caught by file name.
_RENAME_PAIRS = 400


def read_history(
    git: Git, refs: Refs, audited: str, most: int, mask: Callable[[str], str]
) -> tuple[History, str | None]:
    """The history, and git's complaint if damage cut it short."""
    damage = None
    try:
        output = git.run(
            *("rev-list", "--no-commit-header", "--encoding=UTF-8", "--date-order", _FORMAT),
            *(f"--max-count={most + 1}", "--stdin", "--"),
            stdin="\n".join([audited, *refs.tips]).encode(),
        )
    except GitError as error:
        output, damage = error.output, str(error)
    commits = list(parse_commits(output, mask))
    is_complete = damage is None and len(commits) <= most
    del commits[most:]
    changes: dict[str, Sequence[Change]] = {}
    lacks_changes = False
    try:
        ids = iter([commit.id for commit in commits])
        while batch := list(islice(ids, _COMMITS_PER_CALL)):
            changes |= _changes(git, batch, may_read_blobs=not refs.is_partial)
    except GitError as error:
        # The newest come first, so those made since a treeless clone are there.
        changes |= {
            c: tuple(_pair_by_name(each)) for c, each in parse_changes(error.output).items()
        }
        is_complete, lacks_changes = False, True
        damage = damage or (None if str(error) == NOT_DOWNLOADED else str(error))
    history = History(
        commits=commits,
        audited=ancestors(commits, audited),
        changes=_with_masked_paths(changes, mask),
        branches={mask(name): tip for name, tip in refs.branches.items()},
        tags={mask(name): tip for name, tip in refs.tags.items()},
        remotes=[mask(url) for url in refs.remotes],
        is_shallow=refs.is_shallow,
        is_complete=is_complete,
        lacks_changes=lacks_changes,
    )
    return history, damage


def _with_masked_paths(
    changes: dict[str, Sequence[Change]], mask: Callable[[str], str]
) -> dict[str, Sequence[Change]]:
    paths = {path for each in changes.values() for change in each for path in change[1:] if path}
    if not (names := masked_paths(paths, mask)):
        return changes
    return {
        commit: tuple(
            Change(status, names.get(path, path), old and names.get(old, old))
            for status, path, old in each
        )
        for commit, each in changes.items()
    }


def parse_commits(output: bytes, mask: Callable[[str], str]) -> Iterator[Commit]:
    """The complete rows of `rev-list`."""
    mask_person = cache(mask)  # Few people make many commits.
    for row in output.split(b"\n")[:-1]:
        fields = row.decode(errors="replace").split("\0", 5)
        if len(fields) == 6:
            commit, parents, name, email, time, subject = fields
            yield Commit(
                id=sys.intern(commit),
                parents=tuple(map(sys.intern, parents.split())),
                author=mask_person(name),
                email=mask_person(email),
                time=int(time) if re.fullmatch(r"[0-9]{1,11}", time) else 0,
                subject=mask(subject)[:300],
            )


def ancestors(commits: Sequence[Commit], tip: str) -> frozenset[str]:
    """A commit and all before it, given commits with children before parents."""
    reached = {tip}
    for commit in commits:
        if commit.id in reached:
            reached.update(commit.parents)
    return frozenset(reached)


def _changes(git: Git, ids: list[str], *, may_read_blobs: bool) -> dict[str, Sequence[Change]]:
    def ask(commits: list[str], renames: str) -> dict[str, list[Change]]:
        return parse_changes(git.run(*_DIFF, renames, stdin="\n".join([*commits, ""]).encode()))

    plain = ask(ids, "--no-renames")
    changes = {commit: _pair_by_name(each) for commit, each in plain.items()}
    doubtful = [commit for commit, each in changes.items() if 0 < _pairs(each) <= _RENAME_PAIRS]
    if doubtful and may_read_blobs:
        # A damaged old blob costs only the renames that needed it.
        with suppress(GitError):
            changes |= {c: _pair_by_name(each) for c, each in ask(doubtful, "-M").items()}
    return {commit: tuple(each) for commit, each in changes.items()}


def parse_changes(output: bytes) -> dict[str, list[Change]]:
    """The output of `diff-tree --stdin -z --name-status`, by commit."""
    changes: dict[str, list[Change]] = {}
    current: list[Change] = []
    fields = map(sys.intern, path_text(output).split("\0")[:-1])
    for field in fields:
        if len(field) >= 40:
            current = changes[field] = []
        elif field.startswith("R"):
            old_path = next(fields, "")
            current.append(Change("renamed", next(fields, ""), old_path))
        elif field == "A":
            current.append(Change("added", next(fields, "")))
        else:
            current.append(Change("deleted" if field == "D" else "modified", next(fields, "")))
    return changes


def _pairs(changes: list[Change]) -> int:
    statuses = [change.status for change in changes]
    return statuses.count("added") * statuses.count("deleted")


def _pair_by_name(changes: list[Change]) -> list[Change]:
    """Take the one deletion and the one addition of a file name as a move."""
    if not _pairs(changes):
        return changes
    by_name: dict[str, list[Change]] = {}
    for change in changes:
        by_name.setdefault(change.path.rpartition("/")[2], []).append(change)
    paired = []
    for group in by_name.values():
        paths = {change.status: change.path for change in group}
        if len(group) == 2 and paths.keys() == {"added", "deleted"}:
            paired.append(Change("renamed", paths["added"], paths["deleted"]))
        else:
            paired += group
    return paired
