"""What ties a repository to things outside it, read from git's own files without running git."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from graveyard.api import GraveyardError
from graveyard_actions.locate import is_repository
from graveyard_actions.tree import head, opened

_ALTERNATES = "objects/info/alternates"


def require_standalone(
    top: Path, paths: Collection[str], is_part: Callable[[Path], bool], neighbours: Iterable[Path]
) -> None:
    """`paths` is all that it holds. `is_part` knows a dependency or a fixture from a project."""
    stores = [top / path for path in paths if _is_store(path, paths)]
    checkouts = [(top / path).parent for path in paths if path.rpartition("/")[2] == ".git"]
    bare = [store for store in stores if ".git" not in store.relative_to(top).parts]
    reasons = (
        *(reason for checkout in checkouts for reason in _of_checkout(top, checkout)),
        *(reason for store in stores for reason in _of_store(top, store)),
        *_projects(top, [*checkouts, *bare], is_part),
        *_dependants(top, neighbours),
    )
    if reasons:
        raise GraveyardError(reasons[0])


def history_outside(top: Path) -> Path | None:
    """Where some of its history is, if not in its folder."""
    store = _git_folder(top)
    return next((each for each in (store, *_lenders(store)) if not each.is_relative_to(top)), None)


def worktrees(repo: Path) -> list[Path]:
    """Its linked worktrees, whether or not they still exist."""
    pointers = sorted(_git_folder(repo).glob("worktrees/*/gitdir"))
    return [_at(pointer.parent, _text(pointer)).parent for pointer in pointers]


def _is_store(path: str, paths: Collection[str]) -> bool:
    return all(f"{path}/{part}".lstrip("/") in paths for part in ("HEAD", "objects", "refs"))


def _text(file: Path) -> str:
    with suppress(OSError), opened(os.path.realpath(file.parent)) as folder:
        return os.fsdecode(head(folder, file.name))
    return ""


def _at(folder: Path, pointer: str) -> Path:
    return Path(os.path.realpath(folder / pointer.strip().replace("\0", "")))


def _git_folder(checkout: Path) -> Path:
    """Where its history is, through a link, a pointer file and a worktree's `commondir`."""
    marker = checkout / ".git"
    if not os.path.lexists(marker):
        return checkout
    pointer = _text(marker)
    own = _at(checkout, pointer[7:] if pointer.startswith("gitdir:") else ".git")
    return _at(own, _text(own / "commondir") or ".")


def _lenders(store: Path) -> Iterator[Path]:
    """The places outside a git folder that hold a part of it."""
    for line in _text(store / _ALTERNATES).splitlines():
        if line.strip() and not line.startswith("#"):
            yield _at(store / "objects", line.strip('"'))
    for part in ("objects", "objects/pack", "refs", "packed-refs", "modules", "lfs"):
        yield _at(store, part)


def _of_checkout(top: Path, checkout: Path) -> Iterator[str]:
    store = _git_folder(checkout)
    who = "It" if checkout == top else checkout.relative_to(top)
    if not store.is_relative_to(top):
        yield f"{who} is a linked worktree or a submodule: its history is in {store}."
    else:
        yield from _of_store(top, store)


def _of_store(top: Path, store: Path) -> Iterator[str]:
    for lender in _lenders(store):
        if not lender.is_relative_to(top):
            yield (
                f"It borrows part of its history from {lender}, so the archive would lack it. "
                f"For alternates, run `git repack -a -d` and delete {store / _ALTERNATES}."
            )
    for worktree in worktrees(store):
        if not worktree.is_relative_to(top):
            step = "remove" if os.path.exists(worktree) else "prune"
            yield f"The worktree {worktree} depends on it. See `git worktree {step}`."
    for found in re.findall(r"(?im)^\s*worktree\s*=\s*\"?(.+?)\"?\s*$", _text(store / "config")):
        if not (files := _at(store, found)).is_relative_to(top):
            yield f"Its working files are in {files} (core.worktree)."


def _projects(
    top: Path, checkouts: Collection[Path], is_part: Callable[[Path], bool]
) -> Iterator[str]:
    shared = _git_folder(top)
    declared = {
        checkout / path
        for checkout in checkouts
        for path in re.findall(
            r"(?m)^\s*path\s*=\s*\"?(.+?)\"?\s*$", _text(checkout / ".gitmodules")
        )
    }
    for checkout in checkouts:
        is_own = checkout in declared or _git_folder(checkout).is_relative_to(shared)
        if not (is_own or is_part(checkout)):
            yield f"It holds another project, {checkout}. Move or archive that first."


def _dependants(top: Path, neighbours: Iterable[Path]) -> Iterator[str]:
    for other in neighbours:
        if not other.is_relative_to(top) and is_repository(other):
            store = _git_folder(other)
            if any(place.is_relative_to(top) for place in (store, *_lenders(store))):
                yield f"{other} keeps its history in it, and would break."
