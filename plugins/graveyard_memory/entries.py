"""The Markdown files of a memory folder, and the ways in which text names them."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath

from graveyard.api import decode_text
from graveyard_memory.index import INDEX, front_matter_length
from graveyard_memory.links import is_markdown
from graveyard_memory.timestamps import parse_timestamp

_SUFFIX = re.compile(r"\.md(?![^\W_])")
_TYPE_PREFIX = re.compile(r"(user|feedback)[_-]")


def fold(name: str) -> str:
    """A name as the most lenient file system sees it."""
    with suppress(UnicodeError):  # Outside a UTF-8 locale, names come from disk undecoded.
        name = os.fsencode(name).decode()
    return unicodedata.normalize("NFC", name).casefold()


@dataclass(frozen=True)
class Entry:
    name: str
    """Its path in the memory folder, with `/`."""
    data: bytes
    text: str
    types: tuple[str, ...]
    titles: tuple[str, ...]
    touched: datetime
    """The later of its file's time and its `modified` field."""
    link_target: Path | None


def entry_names(folder: Path) -> list[str]:
    """In subfolders too, but not in hidden or linked ones."""
    names = []
    for parent, subfolders, files in os.walk(folder, onerror=_raise):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        for path in (Path(parent, file) for file in files):
            name = path.relative_to(folder).as_posix()
            if is_entry_name(name) and (path.is_file() or path.is_symlink()):
                names.append(name)
    return sorted(names)


def is_entry_name(name: str) -> bool:
    is_hidden = any(part.startswith(".") for part in name.split("/"))
    return is_markdown(name) and not is_hidden and fold(name) != fold(INDEX)


def read_entry(folder: Path, name: str) -> Entry:
    path = folder / name
    data = path.read_bytes() if path.is_file() else b""
    text = decode_text(data) or data.replace(b"\0", b"").decode(errors="replace")
    lines = text.strip().splitlines()
    head = "\n".join(lines[: front_matter_length(lines) or _unclosed(lines)])
    types = [value.lower() for value in _values(head, "type")]
    dates = filter(None, map(parse_timestamp, _values(head, "modified")))
    return Entry(
        name=name,
        data=data,
        text=text,
        types=tuple(types or _TYPE_PREFIX.findall(path.name.lower()[:9])),
        titles=tuple(_values(head, "name")),
        touched=max([datetime.fromtimestamp(path.lstat().st_mtime, UTC), *dates]),
        link_target=Path(os.path.realpath(path)) if path.is_symlink() else None,
    )


def _unclosed(lines: list[str]) -> int:
    return len(lines) if lines and lines[0].strip() == "---" else 0


def _values(head: str, key: str) -> list[str]:
    """At any depth. Not by a YAML parser: one colon in a description would hide the type."""
    pattern = rf"""(?im)(?:^|[{{,])[ \t]*+["']?{key}["']?[ \t]*:[ \t\[]*+["']?([^"'\n,}}\]#]+)"""
    return [value.strip() for value in re.findall(pattern, head)]


def _raise(error: OSError) -> None:
    raise error


class Names:
    """Finds entries by name. It errs towards a match, since a match keeps a file."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._by_path: dict[str, list[str]] = defaultdict(list)
        self._by_file: dict[str, list[str]] = defaultdict(list)
        self._by_slug: dict[str, list[str]] = defaultdict(list)
        for entry in entries:
            file = PurePosixPath(entry.name).name
            self._by_path[fold(entry.name)].append(entry.name)
            self._by_file[fold(file)].append(entry.name)
            for slug in {_slug(name) for name in (entry.name, file, *entry.titles)}:
                self._by_slug[slug].append(entry.name)
        self._lengths = sorted({len(file) for file in self._by_file}, reverse=True)

    def at(self, path: str) -> list[str]:
        """The entries whose path differs from this one by case or Unicode form at most."""
        return self._by_path.get(fold(path), [])

    def called(self, name: str) -> list[str]:
        """The entries that `[[name]]` may mean: by path, file name or `name` field."""
        return self.at(name) or self._by_slug.get(_slug(name), [])

    def within(self, text: str) -> list[str]:
        """The entries whose file name stands anywhere in a text."""
        return list(dict.fromkeys(self._scan(fold(text))))

    def _scan(self, text: str) -> Iterator[str]:
        for suffix in _SUFFIX.finditer(text):
            for length in self._lengths:
                start = suffix.end() - length
                names = self._by_file.get(text[start : suffix.end()]) if start >= 0 else None
                if names and not re.search(r"[a-z0-9][_-]?\Z", text[max(start - 2, 0) : start]):
                    yield from names
                    break


def _slug(name: str) -> str:
    return re.sub(r"[\s_-]+", "-", fold(name).removesuffix(".md"))
