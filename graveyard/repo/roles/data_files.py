"""Loads the TOML files beside this module, once in each process."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from graveyard.model.base import Role
from graveyard.repo.roles.globs import GlobTable, expand, glob_set


class Sorting(NamedTuple):
    """A file's role. The reason is a short phrase for users, and empty for own code."""

    role: Role
    reason: str


@dataclass(frozen=True)
class FolderRule:
    """One `[[folder]]` of folders.toml, which explains the fields."""

    sorting: Sorting
    holds: tuple[str, ...]
    beside: tuple[str, ...]
    lacks: tuple[str, ...]
    unless: str | None


@cache
def load(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text("utf-8"))


def expanded(patterns: list[str]) -> tuple[str, ...]:
    return tuple(name for pattern in patterns for name in expand(pattern))


@cache
def file_names(section: str) -> GlobTable[Sorting]:
    """A section of files.toml that is laid out as role, reason, patterns."""
    return GlobTable(
        (pattern, Sorting(role, reason))
        for role, reasons in load("files")[section].items()
        for reason, patterns in reasons.items()
        for pattern in patterns.split()
    )


@cache
def names(file: str, section: str, key: str) -> GlobTable[bool]:
    """One list of patterns."""
    return glob_set(load(file)[section][key].split())


@cache
def folder_rules() -> dict[str, list[FolderRule]]:
    """By folder name in lower case. `*` holds the rules for any name, `*.x` for an ending."""
    rules: dict[str, list[FolderRule]] = {}
    for entry in load("folders")["folder"]:
        rule = FolderRule(
            Sorting(entry["role"], entry["reason"]),
            holds=expanded(entry.get("holds", [])),
            beside=expanded(entry.get("beside", [])),
            lacks=expanded(entry.get("lacks", [])),
            unless=entry.get("unless"),
        )
        for name in expanded(entry.get("names", ["*"])):
            rules.setdefault(name.lower(), []).append(rule)
    return rules
