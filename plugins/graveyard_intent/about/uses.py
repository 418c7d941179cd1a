"""What a program does, told by the calls and addresses in its code."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from graveyard.api import Project, TreeFile
from graveyard_intent.data_files import load

_FILES = 24
_HEAD = 12_000
_NAME = re.compile(r"\w+")
_REMARK = re.compile(r"(?m)(?:^|[ \t])(?:#[ \t]|//|--[ \t]|/\*).*|^[ \t]*\*[ \t].*")
_ROUTE = re.compile(
    r"""(?m)^[ \t]*(?:@\w+\.(?:route|get|post)|@\w+Mapping|Route::\w+|\w+\.HandleFunc"""
    r"""|(?:app|server|\w*[rR]outer)\.(?:get|post|put|delete))\(\s*["'`]/(?:api/)?(?:v\d/)?([\w-]+)"""
)


def find_deeds(project: Project, code: Sequence[TreeFile]) -> list[str]:
    """`plays sound`. Each takes two of its names, in a fair share of the files."""
    files = [set(_NAME.findall(_REMARK.sub("", text).lower())) for text in heads(project, code)]
    every = set(chain.from_iterable(files))
    by_verb: dict[str, str] = {}
    for deed, names in _deeds().items():
        is_spread = sum(not names.isdisjoint(file) for file in files) > len(files) / 10
        if is_spread and len(names & every) > 1:
            by_verb.setdefault(deed.split()[0], deed)
    return list(by_verb.values())


def find_addresses(project: Project, code: Sequence[TreeFile]) -> list[str]:
    """The first part of each route's address, the commonest first."""
    found = Counter(chain.from_iterable(map(_ROUTE.findall, heads(project, code))))
    return [address for address, _ in found.most_common()]


def heads(project: Project, files: Sequence[TreeFile]) -> Iterator[str]:
    return ((project.read(file.path) or "")[:_HEAD] for file in files[:_FILES])


@cache
def _deeds() -> dict[str, frozenset[str]]:
    return {deed: frozenset(row.lower().split()) for deed, row in load("deeds").items()}
