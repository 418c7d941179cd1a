"""Choosing the commit to judge, when the checked-out branch is not where the work is."""

from collections.abc import Callable

from graveyard.repo.git import Git, GitError
from graveyard.repo.objects import list_tree
from graveyard.repo.refs import Refs

_NEARLY_EMPTY_BYTES = 4_000
_TIMES_MORE = 5
_MOST_BRANCHES = 30
_PUBLISHED_OUTPUT = ("gh-pages", "pages")


def work_branch(
    git: Git, refs: Refs, checked_out_bytes: int, is_code: Callable[[str], bool]
) -> tuple[str, str] | None:
    """The name and tip of the branch that holds the work, if the checked-out one does not."""
    if checked_out_bytes >= _NEARLY_EMPTY_BYTES:
        return None
    tips: dict[str, str] = {}
    for name, tip in refs.branches.items():
        if tip != refs.head and name.rpartition("/")[2] not in _PUBLISHED_OUTPUT:
            tips.setdefault(tip, name)
    # A small project is not outweighed by a branch that is hardly larger.
    best, most = (
        None,
        checked_out_bytes and max(_TIMES_MORE * checked_out_bytes, _NEARLY_EMPTY_BYTES),
    )
    for tip, name in list(tips.items())[:_MOST_BRANCHES]:
        try:
            # A branch that is already merged holds what the owner has since deleted.
            if refs.head and not git.run("rev-list", "-1", tip, f"^{refs.head}", "--"):
                continue
            tree = list_tree(git, tip, is_partial=refs.is_partial)
        except GitError:
            continue  # Reading the history reports the damage.
        size = sum(entry.size or 0 for path, entry in tree.items() if is_code(path))
        if size > most or (best is None and refs.head is None):
            best, most = (name, tip), size
    return best
