"""Telling the hits that are new from those that an older commit has too."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple, get_args

from graveyard.model.base import Severity
from graveyard.model.smell import Hit
from graveyard.pipeline.s2_files.texts import Texts
from graveyard.pipeline.s3_facts.project import LoadedProject
from graveyard.pipeline.s4_smells.hits import line_text
from graveyard.pipeline.shared.toolkit import Toolkit

_LINES_AROUND = 3


class Marked(NamedTuple):
    """A hit before any folding, with the ways to recognise it, surest first."""

    rule: str
    hit: Hit
    rank: int
    marks: tuple[Hashable, Hashable, Hashable]


def mark(
    hits: Sequence[tuple[str, Hit]], toolkit: Toolkit, project: LoadedProject, texts: Texts
) -> list[Marked]:
    """Each by its fingerprint and its neighbours, by its fingerprint, and by its text alone."""
    marked = []
    for rule, hit in sorted(hits, key=lambda each: (each[1].path or "", each[1].line or 0)):
        text, line = line_text(hit, project.silencer), hit.line or 0
        lines = project.silencer.lines(hit.path) if hit.path and line else []
        around = "".join(lines[max(0, line - 1 - _LINES_AROUND) : line + _LINES_AROUND]).split()
        # Masked, a new token in the place of an old one would look the same.
        value = texts.values_at(rule, hit.path, line)
        fingerprint = (rule, hit.path, hit.key or text, value)
        anywhere = (rule, hit.key, text, str(hit.details.get("name")), value)
        rank = get_args(Severity).index(hit.severity or toolkit.rule_info[rule].severity)
        marks = ((fingerprint, hash(tuple(around))), fingerprint, anywhere)
        marked.append(Marked(rule, hit, rank, marks))
    return marked


def only_new(now: Sequence[Marked], before: Sequence[Marked]) -> list[tuple[str, Hit]]:
    """Each old hit excuses one hit, wherever that has moved, unless it has become more severe."""
    for level in range(3):
        old: defaultdict[Hashable, list[Marked]] = defaultdict(list)
        for each in before:
            old[each.marks[level]].append(each)
        unmatched = []
        for each in now:
            twins = old[each.marks[level]]
            if twins and twins[-1].rank <= each.rank:
                twins.pop()
            else:
                unmatched.append(each)
        now, before = unmatched, [each for twins in old.values() for each in twins]
    return [(each.rule, each.hit) for each in now]
