"""Finding transcripts and reading their lines, in bounded memory."""

import json
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from graveyard_memory.timestamps import parse_timestamp

Record = dict[str, Any]

LONGEST_LINE = 2**21
"""Parsing takes up to ten times a line's size, so a longer line comes in pieces."""
BLOCK = 2**16
_OVERLAP = 4096  # Between the pieces of a line, so that no path is cut in two.
_STAMP = re.compile(rb'"timestamp":\s*"(\d{4}-[^"]{5,35})"')
_REPLY = re.compile(rb'"type":\s*"assistant"')
_ODD_ENDING = re.compile(rb"\n(?<!}\n)(?<!}\r\n)")


def transcripts_in(project: Path, on_error: Callable[[OSError], None] | None) -> Iterator[Path]:
    """Sessions and their subagents, at any depth."""
    for parent, subfolders, files in os.walk(project, onerror=on_error):
        subfolders.sort()
        paths = (Path(parent, name) for name in sorted(files) if name.endswith(".jsonl"))
        yield from filter(Path.is_file, paths)


def blocks(file: BinaryIO, on_oversized: Callable[[Iterator[bytes]], None]) -> Iterator[bytes]:
    """Runs of whole lines. `on_oversized` gets the pieces of a longer line, and must drain them."""
    while block := file.read(BLOCK):
        rest = file.readline(LONGEST_LINE)
        if len(rest) < LONGEST_LINE or rest.endswith(b"\n"):
            yield block + rest
        else:
            whole, end, start = block.rpartition(b"\n")
            yield whole + end
            on_oversized(_pieces(start + rest, file))


def _pieces(piece: bytes, file: BinaryIO) -> Iterator[bytes]:
    yield piece
    while not piece.endswith(b"\n") and (more := file.readline(LONGEST_LINE)):
        piece = piece[-_OVERLAP:] + more
        yield piece


def notable_lines(
    block: bytes, needles: Sequence[bytes], wants_next: Callable[[], bool]
) -> Iterator[tuple[bytes, bool]]:
    """The lines that end oddly or hold a needle, and whether they do hold one.

    The others are passed over without a step of Python each, except while `wants_next()`.
    """
    hits = _starts_with_needle(block.lower(), needles)
    odd = (block.rfind(b"\n", 0, found.start()) + 1 for found in _ODD_ENDING.finditer(block))
    at = 0
    for start in sorted({*hits, *odd, block.rfind(b"\n") + 1, len(block)}):
        while at <= start and at < len(block):
            at = at if wants_next() else start
            end = block.find(b"\n", at) + 1 or len(block)
            yield block[at:end], at in hits
            at = end


def _starts_with_needle(block: bytes, needles: Sequence[bytes]) -> set[int]:
    starts = set()
    for needle in needles:
        end = len(block)
        # Backwards, which CPython does twice as fast for a short needle.
        while end >= 0 and (found := block.rfind(needle, 0, end)) >= 0:
            end = block.rfind(b"\n", 0, found)
            starts.add(end + 1)
    return starts


class Activity:
    """When a transcript was written to, and whether a model was ever asked in it."""

    def __init__(self) -> None:
        self._latest: dict[bytes, bytes] = {}
        """By the hour."""
        self._has_reply = self._has_command = False

    def read(self, block: bytes) -> None:
        last = _STAMP.match(block, max(block.rfind(b'"timestamp"'), 0))
        # Most blocks end within an hour that is known already, and are not searched.
        is_known = last and last[1][:13] in self._latest
        for stamp in [last[1]] if last and is_known else _STAMP.findall(block):
            self._latest[stamp[:13]] = max(stamp, self._latest.get(stamp[:13], b""))
        if not self._has_reply:
            self._has_reply = bool(_REPLY.search(block))
            self._has_command |= b"<command-name>" in block

    @property
    def times(self) -> list[datetime]:
        stamps = (stamp.decode(errors="replace") for stamp in self._latest.values())
        return list(filter(None, map(parse_timestamp, stamps)))

    @property
    def is_idle(self) -> bool:
        """It ran only commands such as /clear."""
        return self._has_command and not self._has_reply


def is_whole(line: bytes) -> bool:
    return line.rstrip().endswith(b"}")


def parse_record(line: bytes) -> Record | None:
    try:
        record = json.loads(line.decode("utf-8-sig", "replace"))
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


def working_folders(project: Path) -> Iterator[str]:
    """Where each of a project's sessions began."""
    for path in transcripts_in(project, None):
        with suppress(OSError), path.open("rb") as file:
            records = filter(None, (parse_record(file.readline(LONGEST_LINE)) for _ in range(50)))
            yield from islice(filter(None, map(folder_of, records)), 1)


def folder_of(record: Record) -> str:
    folder = record.get("cwd")
    return folder if isinstance(folder, str) and "\0" not in folder else ""
