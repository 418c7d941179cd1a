"""Who claims a file, and who claims the project."""

import re

from graveyard.repo.roles.data_files import load, names
from graveyard.repo.roles.tree import Tree

LICENCE = re.compile(
    r"licen[sc]e|permission (?:is hereby|to use)|redistribution and use|public domain|\b[al]?gpl"
    # The zlib licence, and the mark with which a release keeps its notice through a minifier.
    r"|permission is granted to anyone|/\*!(?:(?!/\*!).)*\bcopyright\b"
)
_HOLDER = re.compile(
    r"(?:copyright\b|\(c\)|©|@author\b|\bauthors?:|\boriginally \w+ by\b|\b(?=\w+ \w+ <\S+@))(.*)"
)
# Licences have lines of their own about copyright.
_TERMS = re.compile(r"notice|\bliable\b")
_NAME = re.compile(r"[^\W\d_]{3,}")
_PACKAGE = re.compile(r'"name"\s*:\s*"(?:@[\w.-]+/)?([\w-]+)')
# Not a file in the root: `npm init` offers the first script that it finds there.
_ENTRY = re.compile(r'"(?:main|module|browser|style)"\s*:\s*"(?:\./)?([\w-]+/[^"]+)"')
_NOT_NAMES = frozenset(load("files")["libraries"]["not_names"].split())


def holders(text: str) -> set[str]:
    """The words in the first two names that claim a text."""
    claims = [line for line in _HOLDER.findall(text.lower()) if not _TERMS.search(line)][:2]
    return set(_NAME.findall(" ".join(claims))) - _NOT_NAMES


def licences(tree: Tree, folder: str) -> list[str]:
    found = tree.files.get(folder, ())
    return [folder + n for n in found if n[:7].lower() in ("license", "licence", "copying")]


def owner_words(tree: Tree) -> set[str]:
    """The names that the project's licence, README and manifests give as its author."""
    words = holders(tree.readme)
    for path in licences(tree, ""):
        words |= holders(tree.read(path)[:1000])
    for name in tree.files.get("", ()):
        if name in names("files", "libraries", "name_the_author"):
            for line in re.findall(r"(?i)\bauthors?\b.{,120}", tree.read(name)):
                words |= set(_NAME.findall(line.lower())) - _NOT_NAMES
    return words


def published(tree: Tree) -> set[str]:
    """The name under which the project is published, and the paths of its entry points."""
    manifest = tree.read("package.json")
    return {*_PACKAGE.findall(manifest)[:1], *_ENTRY.findall(manifest)}
