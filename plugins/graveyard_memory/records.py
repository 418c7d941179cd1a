"""What the records of one transcript say about the use of memories."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, Literal, NamedTuple

from graveyard_memory.logfiles import Record, folder_of, parse_record
from graveyard_memory.path_matching import PathMatcher, Target
from graveyard_memory.timestamps import parse_timestamp

Means = Literal["read", "edit", "search", "shell", "recall", "other"]

# These describe a session, and open nothing.
_BOOKKEEPING = ("summary", "system", "file-history-snapshot", "queue-operation", "last-prompt")
_PATH_KEYS = ("file_path", "filePath", "notebook_path", "path", "paths")
_MEANS: dict[str, Means] = {
    "Read": "read",
    "Edit": "edit",
    "MultiEdit": "edit",
    "Write": "edit",
    "Grep": "search",
    "Bash": "shell",
    "PowerShell": "shell",
}
_SEARCHES = re.compile(r"\b(?:[ef]?grep|rg|ag|ack|Select-String)\b")
_ANSWERED = re.compile(rb'"tool_use_id":\s*"([^"]*)"')


class Use(NamedTuple):
    target: Target
    when: datetime
    means: Means
    source: str
    """The id of the call or record. A resumed session repeats it."""
    failed: bool = False


class _Call(NamedTuple):
    targets: list[Target]
    when: datetime
    means: Means
    searched: str
    """What a search looked in. Its result names the entries that it found."""


class Session:
    """Pairs each tool call with its result."""

    def __init__(self, matcher: PathMatcher, undated: datetime) -> None:
        self._matcher = matcher
        self._undated = undated
        self._calls: dict[str, _Call] = {}
        self.began: datetime | None = None
        self.cwd = ""

    def wants_next(self) -> bool:
        """Whether the next line matters even if it names no memory folder."""
        return bool(self._calls) or not (self.began and self.cwd)

    def note_opening(self, line: bytes) -> None:
        """Learn when and where the session began."""
        if not (self.began and self.cwd) and b'"timestamp"' in line:
            record = parse_record(line) or {}
            self.began = self.began or parse_timestamp(record.get("timestamp"))
            self.cwd = self.cwd or folder_of(record)

    def awaits(self, line: bytes) -> bool:
        return any(id_.decode(errors="replace") in self._calls for id_ in _ANSWERED.findall(line))

    def read(self, record: Record) -> Iterable[Use] | None:
        """The uses that a record completes, or None if its kind is unknown."""
        when = parse_timestamp(record.get("timestamp")) or self._undated
        attachment = _mapping(record.get("attachment"))
        if attachment.get("type") == "relevant_memories":
            paths = [_mapping(memory).get("path") for memory in _items(attachment.get("memories"))]
            targets = self._at(paths, folder_of(record))
            return [Use(target, when, "recall", str(record.get("uuid"))) for target in targets]
        if record.get("type") in ("assistant", "user") and "message" in record:
            return self._message(record, when)
        return () if record.get("type") in _BOOKKEEPING else None

    def finish(self) -> Iterator[Use]:
        """A call whose result is lost still shows that the entry was wanted."""
        for id_, call in self._calls.items():
            yield from (Use(target, call.when, call.means, id_) for target in call.targets)

    def _message(self, record: Record, when: datetime) -> Iterator[Use]:
        for block in map(_mapping, _items(_mapping(record["message"]).get("content"))):
            if block.get("type") == "tool_use":
                call = self._call(block, folder_of(record), when)
                if call.targets or call.searched:
                    self._calls[str(block.get("id"))] = call
            elif block.get("type") == "tool_result":
                yield from self._result(block, record, when)

    def _call(self, block: Record, cwd: str, when: datetime) -> _Call:
        means = _MEANS.get(str(block.get("name")), "other")
        given = _mapping(block.get("input"))
        paths = [path for key in _PATH_KEYS for path in _strings(given.get(key))]
        targets = self._at(paths, cwd)
        text = " ".join(_strings(given.get("command", given)))
        # Glob only lists names, and a file tool's other arguments are content.
        if not paths and means != "search" and block.get("name") != "Glob":
            is_shell = "command" in given
            targets = list(
                (self._matcher.opened_by if is_shell else self._matcher.named_in)(text, cwd)
            )
        searches = means == "search" or (means == "shell" and _SEARCHES.search(text))
        return _Call(targets, when, means, f"{text} {cwd}" if searches else "")

    def _result(self, block: Record, record: Record, when: datetime) -> Iterator[Use]:
        id_ = str(block.get("tool_use_id"))
        call = self._calls.pop(id_, None) or self._infer_call(record, when)
        output = "\n".join(_strings(block.get("content")))
        # Only the flag tells: a file's own text may say anything. A shell sets it for any status.
        failed = block.get("is_error") is True
        failed &= call.means != "shell" or "No such file" in output
        found = self._matcher.named_in(output, call.searched) if call.searched else []
        for target in dict.fromkeys([*call.targets, *found]):
            yield Use(target, call.when, call.means, id_, failed)

    def _infer_call(self, record: Record, when: datetime) -> _Call:
        """For a call that was cut off, or a search that began above the memory folder."""
        result = _mapping(record.get("toolUseResult"))
        if "mode" in result and "filenames" in result:
            return _Call([], when, "search", folder_of(record) or ".")
        path = _mapping(result.get("file")).get("filePath")
        return _Call(self._at([path], folder_of(record)), when, "read", "")

    def _at(self, paths: list[Any], cwd: str) -> list[Target]:
        return [target for path in _strings(paths) for target in self._matcher.at(path, cwd)]


def _mapping(value: object) -> Record:
    return value if isinstance(value, dict) else {}


def _items(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def _strings(value: object) -> Iterator[str]:
    stack = [value]
    while stack:
        item = stack.pop()
        if isinstance(item, str):
            yield item
        else:
            stack += reversed([*_items(item), *_mapping(item).values()])
