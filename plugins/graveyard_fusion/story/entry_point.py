"""Where a project starts, of the many files that could be run."""

import re
from typing import NamedTuple

from graveyard.api import Citation
from graveyard_fusion.story.known_facts import Known

_MOST_TRIED = 10
_USUAL_NAME = re.compile(
    r"(?i)(?:^|/)(?:_*main_*|index|program|server|lib|\+?page|\w*app(?:lication|delegate)?)\.\w+$"
)


class Start(NamedTuple):
    """`reached` has its own file, and what its imports were followed to."""

    kind: str
    place: Citation
    reached: set[str]
    is_sole: bool


def find_start(known: Known) -> Start | None:
    """One that is named as entry points are, or else the only one, if it leads to most of it."""
    own = {file.path for file in known.worked_on}
    found = [e for e in known.layout.entry_points if e.citation.path in own and e.kind != "script"]
    starts = [
        Start(e.kind, e.citation, own & _reached_from(known, e.citation.path or ""), not found[1:])
        for e in found[:_MOST_TRIED]
    ]
    usual = [each for each in starts if _USUAL_NAME.search(each.place.path or "")]
    central = [each for each in starts if each.is_sole and 2 * len(each.reached) > len(own)]
    return max(usual or central, key=lambda each: len(each.reached), default=None)


def _reached_from(known: Known, path: str) -> set[str]:
    reached, pending = {path}, [path]
    while pending:
        new = set(known.layout.imports.get(pending.pop(), ())) - reached
        reached |= new
        pending += new
    return reached
