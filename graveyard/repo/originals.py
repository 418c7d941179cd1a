"""Committed files exactly as they are, for a copy that the owner has asked for."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager

from graveyard.model.errors import GraveyardError
from graveyard.model.project import UnmaskedFile
from graveyard.repo.git import Git, path_text
from graveyard.repo.objects import SUBMODULE, ObjectReader, absent_objects, tree_rows
from graveyard.repo.refs import find_commit, read_refs
from graveyard.repo.secrets.names import masked_paths


@contextmanager
def open_originals(
    git: Git, commit: str, mask: Callable[[str], str]
) -> Iterator[Mapping[str, UnmaskedFile]]:
    """By the masked paths that plugins know. Each is read when it is looked up."""
    if not (found := find_commit(git, commit)):
        raise GraveyardError(f"{git.path} has no commit {commit}.")
    rows = {
        path_text(name): (name, mode, blob)
        for name, (mode, blob) in tree_rows(git, found).items()
        if mode != SUBMODULE
    }
    renamed = masked_paths(rows, mask)
    absent = absent_objects(git, [found]) if read_refs(git).is_partial else set()
    with closing(ObjectReader(git)) as objects:
        yield _Originals({renamed.get(p, p): row for p, row in rows.items()}, objects, absent)


class _Originals(Mapping[str, UnmaskedFile]):
    def __init__(
        self, rows: dict[str, tuple[bytes, bytes, bytes]], objects: ObjectReader, absent: set[bytes]
    ) -> None:
        self._rows, self._objects, self._absent = rows, objects, absent

    def __getitem__(self, path: str) -> UnmaskedFile:
        name, mode, blob = self._rows[path]
        found = None if blob in self._absent else self._objects.read(blob.decode())
        if found is None:
            raise GraveyardError(
                f"The content of {path} is damaged or was never fetched. Run `git fsck` there."
            )
        return UnmaskedFile(os.fsdecode(name), found[1], int(mode, 8))

    def __contains__(self, path: object) -> bool:
        return path in self._rows

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)
