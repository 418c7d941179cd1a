"""Runs of identical lines that hold logic: one smell for each file that they were first seen in."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graveyard.api import Hit, Project, listing
from graveyard_health.detectors.lines import SHELF, Source, comparable_sources
from graveyard_health.detectors.places import MOST_CITED
from graveyard_health.detectors.settings import CopySettings
from graveyard_health.detectors.versioned_copies import find_copies

_SEED = 6  # Equal lines in a row from which a match is grown.
_DECISION = re.compile(
    r"(?:\} ?)?(?:else )?(?:if|elif|elsif|unless|guard|for|foreach|while|switch|match|when|catch"
    r"|except|rescue)[ (:]"
)
_STEP = re.compile(r"await |[\w$. ]+ (?:[-+*:]?=) .*\w\(.*[^,]$")


class Place(NamedTuple):
    path: str
    first: int
    last: int

    def __str__(self) -> str:
        return f"{self.path}:{self.first}-{self.last}"


class Block(NamedTuple):
    """`lines` counts those that say something."""

    original: Place
    copy: Place
    lines: int


class _Text(NamedTuple):
    path: str
    numbers: list[int]
    lines: list[str]

    def place(self, start: int, length: int) -> Place:
        return Place(self.path, self.numbers[start], self.numbers[start + length - 1])


def detect(project: Project, settings: CopySettings) -> Iterator[Hit]:
    sources = comparable_sources(project)
    reported = find_copies(sources).paths
    by_original = defaultdict(list)
    live = [each for each in sources if each.path not in reported and not SHELF.search(each.path)]
    for block in find_blocks(live, settings.block_lines):
        by_original[block.original.path].append(block)
    for blocks in by_original.values():
        if sum(block.lines for block in blocks) >= settings.total_lines:
            yield _report(project, sorted(blocks, key=lambda block: -block.lines), settings)


def find_blocks(sources: Sequence[Source], fewest: int) -> Iterator[Block]:
    """Each copy, matched with the first place that has the same lines. Takes linear time."""
    first_seen: dict[tuple[str, ...], tuple[_Text, int]] = {}
    for source in sources:
        text = _Text(source.path, list(source.lines), list(source.lines.values()))
        resume = 0
        for start, seed in enumerate(zip(*(text.lines[i:] for i in range(_SEED)), strict=False)):
            other, other_start = first_seen.setdefault(seed, (text, start))
            if start < resume or (other is text and other_start == start):
                continue
            length = _common_length(other, other_start, text, start)
            lines = text.lines[start : start + length]
            if length >= fewest:
                resume = start + length
                if _is_logic(lines):
                    yield Block(other.place(other_start, length), text.place(start, length), length)


def _common_length(original: _Text, first: int, copy: _Text, start: int) -> int:
    """A block never runs into its own copy."""
    room = (start if original is copy else len(original.lines)) - first
    limit, length = min(room, len(copy.lines) - start), 0
    while length < limit and original.lines[first + length] == copy.lines[start + length]:
        length += 1
    return length


def _is_logic(lines: list[str]) -> bool:
    """Data, styles and declarations often have to repeat. Decisions and computations do not."""
    distinct = set(lines)
    decisions = sum(bool(_DECISION.match(line)) for line in distinct)
    return decisions >= 2 or sum(bool(_STEP.match(line)) for line in distinct) >= 8


def _report(project: Project, blocks: list[Block], settings: CopySettings) -> Hit:
    original, copy, longest = blocks[0]
    total = sum(block.lines for block in blocks)
    paths = list(dict.fromkeys(block.copy.path for block in blocks))
    message = f"{longest:,} lines of {original} are repeated at {copy}"
    if len(blocks) > 1:
        where = listing(["the same file" if path == original.path else path for path in paths])
        message += f", the longest of {len(blocks):,} copies ({total:,} lines) in {where}"
    return Hit(
        message=f"{message}.",
        path=original.path,
        line=original.first,
        related=tuple(project.cite(b.copy.path, b.copy.first) for b in blocks[:MOST_CITED]),
        key="copies",
        fix=f"Keep one copy of {original}, and use it from {copy.path}:{copy.first}.",
        severity="medium" if total >= 3 * settings.total_lines else "low",
        details={"lines": total, "blocks": len(blocks), "files": [*paths]},
    )
