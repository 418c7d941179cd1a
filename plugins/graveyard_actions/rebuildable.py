"""Finds the folders that a tool can make again. `clean` and `archive` both ask here."""

import os
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from graveyard.api import GraveyardError, Host, listing
from graveyard_actions.inventory import strangers
from graveyard_actions.removal import Stamp, require_own, require_removable
from graveyard_actions.tool_output import Proof, knowledge, prove
from graveyard_actions.tree import Entry, cause, opened, walk

_HISTORIES = (".git", ".hg", ".svn", ".jj")


@dataclass(frozen=True)
class Candidate:
    """A folder that looks rebuildable. It is, unless `stays` says why not."""

    path: str
    proof: Proof | None = None
    stays: str = ""
    size: int = 0
    stamps: dict[str, Stamp] = field(default_factory=dict)


def candidates(host: Host, top: Path, others: Collection[Path] = ()) -> Iterator[Candidate]:
    """In a repository and those within it, but for `others`. None lies inside another."""
    tracked = _Tracked(host, top)
    closed: set[str] = set()
    unread: list[Candidate] = []

    def note(path: str, error: Exception) -> None:
        unread.append(Candidate(path, stays=f"It was not searched. {cause(error)}"))

    def enters(entry: Entry) -> bool:
        return entry.path not in closed

    with opened(top.parent) as parent:
        for entry in walk(parent, top.name, enters=enters, on_error=note):
            if not (entry.is_folder and entry.path):
                continue
            if entry.name in _HISTORIES or top / entry.path in others or _is_bare(entry):
                closed.add(entry.path)
            elif found := _judge(host, top, entry, tracked):
                closed.add(entry.path)
                yield found
    yield from unread


def _judge(host: Host, top: Path, entry: Entry, tracked: "_Tracked") -> Candidate | None:
    path, proof = top / entry.path, None
    try:
        proof = prove(entry)
        if proof is None:
            if entry.name in knowledge().suspects and not tracked.has_any_in(path):
                return Candidate(entry.path, stays="Nothing proves that a tool made it.")
            return None
        if tracked.has_any_in(path):
            return Candidate(entry.path, proof, "It holds tracked files.")
        if proof.doubt:
            return Candidate(entry.path, proof, proof.doubt)
        require_removable(path, host.home)
        size, stamps = _measure(entry)
        if proof.installer and (own := strangers(proof.installer, path, stamps)):
            why = f"It also holds {listing(own)}, which no installer lists."
            return Candidate(entry.path, proof, why)
        return Candidate(entry.path, proof, "", size, stamps)
    except (OSError, GraveyardError) as error:
        return Candidate(entry.path, proof, cause(error))


def _measure(folder: Entry) -> tuple[int, dict[str, Stamp]]:
    stamps, blocks = {}, {}
    for entry in walk(folder.parent, folder.name):
        if entry.name in _HISTORIES or (entry.is_folder and _is_bare(entry)):
            raise GraveyardError(f"It holds a repository, {entry.path}.")
        if knowledge().precious.fullmatch(entry.path) and not entry.is_folder:
            raise GraveyardError(f"It also holds {entry.path}.")
        require_own(entry)
        stamps[entry.path] = Stamp.of(entry)
        blocks[entry.stat.st_ino] = entry.stat.st_blocks
    if stamps[""] != Stamp.of(folder):
        raise GraveyardError("It was replaced while it was read.")
    return 512 * sum(blocks.values()), stamps


def _is_bare(entry: Entry) -> bool:
    parts = (f"{entry.name}/{part}" for part in ("HEAD", "objects", "refs"))
    return all(os.access(part, os.F_OK, dir_fd=entry.parent) for part in parts)


class _Tracked:
    """The folders that hold a tracked file, by every repository around them."""

    def __init__(self, host: Host, top: Path) -> None:
        self._host, self._top = host, top
        self._folders: dict[Path, set[str]] = {}

    def has_any_in(self, folder: Path) -> bool:
        repos = (above for above in folder.parents if os.path.lexists(above / ".git"))
        return any(_folded(str(folder.relative_to(repo))) in self._of(repo) for repo in repos)

    def _of(self, repo: Path) -> set[str]:
        if repo not in self._folders:
            try:
                paths = {PurePosixPath(_folded(path)) for path in self._host.tracked(repo)}
            except GraveyardError as error:
                if repo.is_relative_to(self._top):
                    raise GraveyardError(f"git cannot say what is tracked: {error}.") from error
                paths = set()
            above = {folder for each in {path.parent for path in paths} for folder in each.parents}
            self._folders[repo] = {*map(str, {*paths, *(path.parent for path in paths), *above})}
        return self._folders[repo]


def _folded(path: str) -> str:
    """On some disks, git's spelling of a name and the disk's differ in case or accents."""
    return unicodedata.normalize("NFC", path).casefold()
