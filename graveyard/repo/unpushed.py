"""The commits whose work no remote has, by branch."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from graveyard.model.disk import real_path
from graveyard.repo.git import Git, GitError, show_path
from graveyard.repo.refs import Refs, read_pointer

_MOST_BRANCHES_COMPARED = 30
_MOST_COMMITS_COMPARED = 1000
# In `diff-tree --stdin -z --raw`, a commit's id or one changed file.
_ROW = re.compile(
    rb"(?P<commit>\w+)\0|:\d+ (?P<mode>\d+) \w+ (?P<blob>\w+) \w+\0(?P<path>[^\0]*)\0"
)

_Parents = dict[str, list[str]]
_Changes = set[tuple[bytes, ...]]


class Unpushed(NamedTuple):
    """`branches` has the most commits first, and a detached HEAD counts as one."""

    commits: int
    branches: dict[str, int]
    lost_remotes: list[str]
    has_lost_every_remote: bool


def read_unpushed(git: Git, refs: Refs, gone: Collection[str] = ()) -> Unpushed:
    """`gone` names remotes that are known to be no backup. Raises GitError on damage."""
    lost = {
        name: f"{name} at {show_path(folders[0] or '')}"
        for name, folders in refs.remote_folders.items()
        if not any(_is_a_backup(git.path, folder) for folder in folders)
    }
    lost |= {n: f"{n} at {urls[0]}" for n, urls in refs.remote_addresses.items() if n in gone}
    is_all_lost = bool(lost) and len(lost) == len(refs.remote_folders)
    stranded = {
        name: commit
        for name, commit in refs.remote_branches.items()
        if name.startswith(tuple(f"{remote}/" for remote in lost))
    }
    pushed = {commit for name, commit in refs.remote_branches.items() if name not in stranded}
    tips = {} if refs.is_mirror and not is_all_lost else dict(refs.local_branches)
    if not refs.is_mirror or is_all_lost:
        for name, commit in (*_detached_heads(git, refs), *stranded.items()):
            tips |= {} if commit in tips.values() else {name: commit}
    tips = {name: commit for name, commit in tips.items() if commit not in pushed}
    parents = _walk(git, tips.values(), pushed) if tips else {}
    own = {name: found for name, tip in tips.items() if (found := _reach(tip, parents))}
    with suppress(GitError):  # A partial clone may lack the trees. The commits then count.
        for name in _landed(git, {name: tips[name] for name in own}, own, parents, pushed):
            del own[name]
    branches = {name: len(own[name]) for name in sorted(own, key=lambda name: -len(own[name]))}
    commits = len({commit for each in own.values() for commit in each})
    return Unpushed(commits, branches, list(lost.values()), is_all_lost)


def _is_a_backup(repo: Path, folder: str | None) -> bool:
    """A remote on this machine must exist, and not go when the repository's folder does."""
    if folder is None:
        return True
    path = real_path(repo / os.path.expanduser(folder))
    exists = any(os.path.exists(f"{path}{ending}") for ending in ("", ".git"))
    return exists and not path.is_relative_to(repo)


def _detached_heads(git: Git, refs: Refs) -> Iterator[tuple[str, str]]:
    """Of every worktree, even one whose folder is gone: its commits are still only here."""
    if refs.head:
        yield "detached HEAD", refs.head
    for folder in (refs.common_dir, *sorted(refs.common_dir.glob("worktrees/*"))):
        with suppress(OSError):
            head = (folder / "HEAD").read_bytes() if (folder / "HEAD").is_file() else b""
            if re.fullmatch(rb"(?!0+\n)[0-9a-f]{40,64}\n", head):
                checkout = (read_pointer(folder / "gitdir") or folder).parent
                yield f"detached HEAD in {show_path(checkout)}", head.decode().strip()


def _walk(git: Git, tips: Iterable[str], stops: Iterable[str]) -> _Parents:
    """The commits that the tips have and the stops do not, newest first."""
    revisions = "".join([*(f"{tip}\n" for tip in tips), *(f"^{stop}\n" for stop in stops)])
    rows = git.run("rev-list", "--parents", "--stdin", "--", stdin=revisions.encode()).decode()
    return {commit: parents for commit, *parents in map(str.split, rows.splitlines())}


def _reach(tip: str, parents: _Parents) -> set[str]:
    found, pending = set(), [tip]
    while pending:
        if (commit := pending.pop()) in parents and commit not in found:
            found.add(commit)
            pending += parents[commit]
    return found


def _landed(
    git: Git, tips: dict[str, str], own: dict[str, set[str]], parents: _Parents, pushed: set[str]
) -> list[str]:
    """The branches that were squashed or rebased onto a remote.

    Every file that such a branch changed is, as the branch left it, in a later remote commit.
    """
    landed = []
    changes: dict[str, _Changes] = {}
    for name, tip in list(tips.items())[:_MOST_BRANCHES_COMPARED]:
        bases = {base for commit in own[name] for base in parents[commit] if base not in parents}
        # A branch that is only ahead of every remote branch has nowhere to have landed.
        if not bases or pushed <= bases:
            continue
        later = list(_walk(git, pushed, [tip]))[-_MOST_COMMITS_COMPARED:]
        if not later:
            continue
        unread = [commit for commit in later if commit not in changes]
        diffs = _diffs(git, [*unread, *(f"{tip} {base}" for base in bases)])
        changes |= zip(unread, diffs, strict=False)
        arrived = {change for commit in later for change in changes[commit]}
        if any(net and net <= arrived for net in diffs[len(unread) :]):
            landed.append(name)
    return landed


def _diffs(git: Git, lines: list[str]) -> list[_Changes]:
    """For each line, a commit and perhaps a parent to give it, what the files became."""
    options = ("--stdin", "--always", "-r", "-z", "--raw", "--no-renames")
    output = git.run("diff-tree", *options, stdin="".join(f"{line}\n" for line in lines).encode())
    diffs: list[_Changes] = []
    for row in _ROW.finditer(output):
        if row["commit"]:
            diffs.append(set())
        else:
            diffs[-1].add(row.group("path", "mode", "blob"))
    if len(diffs) != len(lines):
        raise GitError("git diff-tree left a commit out")
    return diffs
