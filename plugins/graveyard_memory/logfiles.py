"""Finding transcripts and reading their lines, in bounded memory."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

Record = dict[str, Any]

LONGEST_LINE = 2**21
"""Parsing takes up to ten times a line's size, so a longer line comes in pieces."""


def transcripts_in(project: Path, on_error: Callable[[OSError], None] | None) -> Iterator[Path]:
    """Sessions and their subagents, at any depth."""
    for parent, subfolders, files in os.walk(project, onerror=on_error):
        subfolders.sort()
        paths = (Path(parent, name) for name in sorted(files) if name.endswith(".jsonl"))
        yield from filter(Path.is_file, paths)


def pieces(file: BinaryIO) -> Iterator[bytes]:
    """Lines, or parts of overlong ones."""
    return iter(lambda: file.readline(LONGEST_LINE), b"")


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
            records = filter(None, map(parse_record, islice(pieces(file), 50)))
            yield from islice(filter(None, map(folder_of, records)), 1)


def folder_of(record: Record) -> str:
    folder = record.get("cwd")
    return folder if isinstance(folder, str) and "\0" not in folder else ""
