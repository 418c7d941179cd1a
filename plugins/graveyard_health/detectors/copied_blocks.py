"""Runs of identical lines that hold logic: one smell for each file that they were first seen in."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from graveyard.api import Hit, Project, is_archive_or_exercise, listing
from graveyard_health.detectors.lines import Source, comparable_sources
from graveyard_health.detectors.places import MOST_CITED
from graveyard_health.detectors.settings import CopySettings
from graveyard_health.detectors.versioned_copies import find_copies

_SEED = 6  # Equal lines in a row from which a match is grown.
_TELLING_SHARE = 1 / 5
# A tool's hidden folder holds installed copies, and a shader or a sketch cannot import.
_HAS_TO_REPEAT = re.compile(r"(?:^|/)\.[^/]+/|\.(?:[gh]lsl|wgsl|frag|vert|shader|ino|pde)$")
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


def detect(project: Project, settings: CopySettings) -> Iterator[Hit]:
    sources = comparable_sources(project)
    reported = find_copies(sources).paths
    by_original = defaultdict(list)
    live = [
        each
        for each in sources
        if each.path not in reported and not is_archive_or_exercise(each.path)
    ]
    live = [each for each in live if not _HAS_TO_REPEAT.search(each.path)]
    everything = sum(len(each.lines.hashes) for each in sources)
    fewest = min(settings.total_lines, _TELLING_SHARE * everything)
    for block in find_blocks(live, settings.block_lines):
        by_original[block.original.path].append(block)
    for blocks in by_original.values():
        if sum(block.lines for block in blocks) >= fewest:
            yield _report(project, sorted(blocks, key=lambda block: -block.lines), settings)


def find_blocks(sources: Sequence[Source], fewest: int) -> Iterator[Block]:
    """Each copy, matched with the first place that has the same lines."""
    seeds = [_seeds(source) for source in sources]
    repeated = _maybe_repeated(seeds)
    first_seen: dict[int, tuple[Source, int]] = {}
    for source, own_seeds in zip(sources, seeds, strict=True):
        resume, text = 0, None
        for start, seed in enumerate(own_seeds):
            if seed not in repeated:
                continue
            other, first = first_seen.setdefault(seed, (source, start))
            if start < resume or (length := _common_length(other, first, source, start)) < fewest:
                continue
            resume, text = start + length, text or list(source.read_lines().values())
            if _is_logic(text[start:resume]):
                yield Block(_place(other, first, length), _place(source, start, length), length)


def _seeds(source: Source) -> Sequence[int]:
    """For each line, a hash of the few that begin with it."""
    hashes = list(source.lines.hashes)
    return array("q", map(hash, zip(*(hashes[skip:] for skip in range(_SEED)), strict=False)))


def _maybe_repeated(seeds: Sequence[Sequence[int]]) -> set[int]:
    """All that occur twice, and a few more. An index of every seed would be ten times as large."""
    size = 8 * sum(map(len, seeds))
    is_taken, repeated = bytearray(size), set()
    for seed in chain.from_iterable(seeds):
        if is_taken[seed % size]:
            repeated.add(seed)
        is_taken[seed % size] = True
    return repeated


def _place(source: Source, start: int, length: int) -> Place:
    numbers = source.lines.numbers
    return Place(source.path, numbers[start], numbers[start + length - 1])


def _common_length(original: Source, first: int, copy: Source, start: int) -> int:
    """A block never runs into its own copy."""
    ours, theirs = original.lines.hashes, copy.lines.hashes
    room = (start if original is copy else len(ours)) - first
    limit, length = min(room, len(theirs) - start), 0
    while length < limit and ours[first + length] == theirs[start + length]:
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
        severity="medium" if total >= settings.total_lines else "low",
        details={"lines": total, "blocks": len(blocks), "files": [*paths]},
    )
