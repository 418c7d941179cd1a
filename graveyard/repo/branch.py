"""Choosing the commit to judge, when the checked-out branch is not where the work is."""

from collections.abc import Callable

from graveyard.repo.git import Git, GitError
from graveyard.repo.objects import list_tree
from graveyard.repo.refs import Refs

_NEARLY_EMPTY_BYTES = 4_000
_TIMES_MORE = 5
# A generator's first commit can hold much code, so it takes a long branch to outweigh it.
_START_COMMITS, _LONG_BRANCH, _TIMES_A_START = 2, 10, 2
_MOST_BRANCHES = 30
_PUBLISHED_OUTPUT = ("gh-pages", "pages")


def work_branch(
    git: Git, refs: Refs, checked_out_bytes: int, is_code: Callable[[str], bool]
) -> tuple[str, str] | None:
    """The name and tip of the branch that holds the work, if the checked-out one does not."""
    tips: dict[str, str] = {}
    for name, tip in refs.branches.items():
        if tip != refs.head and name.rpartition("/")[2] not in _PUBLISHED_OUTPUT:
            tips.setdefault(tip, name)
    is_nearly_empty = checked_out_bytes < _NEARLY_EMPTY_BYTES
    if is_nearly_empty:
        # A small project is not outweighed by a branch that is hardly larger.
        most = checked_out_bytes and max(_TIMES_MORE * checked_out_bytes, _NEARLY_EMPTY_BYTES)
        ahead = 1
    elif tips and _is_only_a_start(git, refs):
        most, ahead = _TIMES_A_START * checked_out_bytes, _LONG_BRANCH
    else:
        return None
    best = None
    for tip, name in list(tips.items())[:_MOST_BRANCHES]:
        try:
            # A branch that is already merged holds what the owner has since deleted.
            if refs.head and _count(git, ahead, tip, f"^{refs.head}") < ahead:
                continue
            # A fresh start, beside the history that it left behind, is the owner's choice.
            if not is_nearly_empty and refs.head and _count(git, 1, refs.head, f"^{tip}"):
                continue
            tree = list_tree(git, tip, is_partial=refs.is_partial)
        except GitError:
            continue  # Reading the history reports the damage.
        size = sum(entry.size or 0 for path, entry in tree.items() if is_code(path))
        if size > most or (best is None and refs.head is None):
            best, most = (name, tip), size
    return best


def _is_only_a_start(git: Git, refs: Refs) -> bool:
    if refs.is_shallow or not refs.head:
        return False
    try:
        return _count(git, _START_COMMITS + 1, refs.head) <= _START_COMMITS
    except GitError:
        return False


def _count(git: Git, most: int, *revisions: str) -> int:
    return len(git.run("rev-list", f"-{most}", *revisions, "--").split())
