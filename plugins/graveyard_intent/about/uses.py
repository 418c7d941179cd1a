"""What a program does and shows, told by the calls, addresses and headings in its code."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from graveyard.api import Project, TreeFile
from graveyard_intent.about.lines import is_unfit
from graveyard_intent.about.names import telling_stems
from graveyard_intent.data_files import load

_FILES = 24
_HEAD = 12_000
_MOST_COMMITS = 300
_NAME = re.compile(r"\w+")
_ROUTE = re.compile(
    r"""(?m)^[ \t]*(?:@\w+\.(?:route|get|post)|@\w+Mapping|Route::\w+|\w+\.HandleFunc"""
    r"""|(?:app|server|\w*[rR]outer)\.(?:get|post|put|delete))\(\s*["'`]/(?:api/)?(?:v\d/)?([\w-]+)"""
)
_PROSE = re.compile(r"""(?:["'>]|[/#*-] )([A-Z][a-z]+(?: \w+)*|[a-z]+(?: \w+)+)""")
_HEADING = re.compile(r"<h[1-3](?: [^<>]{,200})?>\s*([^\W\d_][^<>{}%$@\"+\n]{3,40}?)\s*</h")


def find_deeds(project: Project, code: Sequence[TreeFile]) -> list[str]:
    """`plays sound`. Each takes two of its names, in a fair share of the files."""
    files = [set(_NAME.findall(text.lower())) for text in _heads(project, code)]
    every = set(chain.from_iterable(files))
    by_verb: dict[str, str] = {}
    for deed, names in _deeds().items():
        is_spread = sum(not names.isdisjoint(file) for file in files) > len(files) / 10
        if is_spread and len(names & every) > 1:
            by_verb.setdefault(deed.split()[0], deed)
    return list(by_verb.values())


def find_addresses(project: Project, code: Sequence[TreeFile]) -> list[str]:
    """The first part of each route's address, the commonest first."""
    found = Counter(chain.from_iterable(map(_ROUTE.findall, _heads(project, code))))
    return [address for address, _ in found.most_common()]


def find_headings(project: Project, files: Sequence[TreeFile]) -> list[str]:
    """Those that tell something, the first of each page before the second of any."""
    found: dict[str, int] = {}
    seen: set[str] = set()
    for text in _heads(project, files):
        for at, heading in enumerate(map(html.unescape, _HEADING.findall(text))):
            stems = telling_stems([heading])
            if stems - seen and not is_unfit(heading) and f"<title>{heading}" not in text:
                seen |= stems
                found[heading.rstrip(":.!")] = at
    return sorted(found, key=found.__getitem__)


def find_spoken(project: Project, code: Sequence[TreeFile]) -> set[str]:
    """The stems of what is written for people: in labels, messages, comments and commits."""
    said = [commit.subject for commit in project.history.commits[:_MOST_COMMITS]]
    said += chain.from_iterable(map(_PROSE.findall, _heads(project, code)))
    return telling_stems(word for word in " ".join(said).split() if word[1:].islower())


def _heads(project: Project, files: Sequence[TreeFile]) -> Iterator[str]:
    return ((project.read(file.path) or "")[:_HEAD] for file in files[:_FILES])


@cache
def _deeds() -> dict[str, frozenset[str]]:
    return {deed: frozenset(row.lower().split()) for deed, row in load("deeds").items()}
