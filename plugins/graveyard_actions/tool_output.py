"""Whether a folder is a tool's output, by the proofs in rebuildable.toml."""

import os
import re
import stat
import tomllib
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from graveyard.api import Settings, listing
from graveyard_actions.tree import Entry, head, opened

LITTER = (".DS_Store", "Thumbs.db")
Installer = Literal["npm", "pip"]


class Kind(Settings):
    what: str
    names: tuple[str, ...] = ()
    beside: tuple[str, ...] = ()
    holds: tuple[str, ...] = ()
    says: str = ""
    only: tuple[str, ...] = ("*",)
    loose: tuple[str, ...] = ("*",)
    installer: Installer | None = None


class Knowledge(Settings):
    suspects: frozenset[str]
    precious: re.Pattern[str]
    kinds: tuple[Kind, ...]


class Proof(NamedTuple):
    what: str
    because: str
    doubt: str = ""
    installer: Installer | None = None


@cache
def knowledge() -> Knowledge:
    text = Path(__file__).with_name("rebuildable.toml").read_text("utf-8")
    return Knowledge.model_validate(tomllib.loads(text))


def half_cleaned_name(inode: int) -> str:
    """The name of a folder while it is deleted. It proves itself, and needs no room on the disk."""
    return f".graveyard-cleaning-{inode}"


def prove(entry: Entry) -> Proof | None:
    if entry.name == half_cleaned_name(entry.stat.st_ino):
        return Proof("half deleted", "an earlier clean was interrupted")
    with opened(entry.name, entry.parent) as folder:
        inside = sorted(os.listdir(folder))  # noqa: PTH208
        for kind in knowledge().kinds:
            if because := _fit(kind, entry, folder, inside):
                strangers = [name for name in inside if _is_stranger(kind, folder, name)]
                doubt = f"It also holds {listing(strangers)}." if strangers else ""
                return Proof(kind.what, because, doubt, kind.installer)
    return None


def _is_stranger(kind: Kind, folder: int, name: str) -> bool:
    is_file = stat.S_ISREG(os.lstat(name, dir_fd=folder).st_mode)
    allowed = (kind.only, kind.loose) if is_file else (kind.only,)
    return not all(_matching([name], (*globs, *LITTER)) for globs in allowed)


def _fit(kind: Kind, entry: Entry, folder: int, inside: Sequence[str]) -> str:
    if kind.names and not _matching([entry.name], kind.names):
        return ""
    because = []
    if kind.holds:
        marks = _matching(inside, kind.holds)
        if not marks or (kind.says and kind.says.encode() not in head(folder, marks[0])):
            return ""
        because.append(f"holds {marks[0]}")
    if kind.beside:
        if not (marks := _matching(sorted(os.listdir(entry.parent)), kind.beside)):  # noqa: PTH208
            return ""
        because.append(f"beside {marks[0]}")
    return ", ".join(because)


def _matching(names: Iterable[str], globs: Sequence[str]) -> list[str]:
    return [name for name in names if any(fnmatchcase(name, glob) for glob in globs)]
