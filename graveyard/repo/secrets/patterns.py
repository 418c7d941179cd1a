"""What a rule's secret pattern finds in a text, and which of that is to be reported."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from graveyard.repo.regex_syntax import without_edges
from graveyard.repo.safe_regex import Found, compiled, find_all, next_boundary
from graveyard.repo.secrets.masking import Span
from graveyard.repo.secrets.surroundings import name_words, server
from graveyard.repo.secrets.values import is_key, is_password, is_placeholder, is_random

Condition = tuple[str, str]
"""One of `PARTS` or a named group, and an expression."""

PARTS = ("text", "line", "before", "lead", "near", "words", "server", "file")

_LOOKS = {"key": is_key, "password": is_password}
# A minified file is one line, and what is far along it says nothing of a match.
_REACH = 500
_OF_A_SETTING: dict[str, Callable[[bytes, int], bytes]] = {
    "words": name_words,
    "server": partial(server, reach=_REACH),
}
# One name with more values than this is a column of data: page tokens, or seeded accounts.
_MOST_UNDER_A_NAME = 4
_LONGEST_NAME = 80
_ESCAPE_AT_END = re.compile(rb"(?:\\[nrt]|%[0-9A-Fa-f]{2}|\\u[0-9A-Fa-f]{4}|\[[\d;]*m)\Z")
_NAME = re.compile(rb"[\w.-]*")


class SecretPattern(NamedTuple):
    """The group `secret`, or else the whole match, is masked whether or not it is reported."""

    rule: str | None
    """The rule to report, or None only to mask."""
    regex: str
    where: tuple[Condition, ...] = ()
    unless: tuple[Condition, ...] = ()
    looks: Literal["key", "password"] | None = None
    """For a pattern that knows the place and not the format: other values do not match."""


class Finding(NamedTuple):
    """A value to mask, and the rule to report it under, if any."""

    span: Span
    rule: str | None = None
    is_guess: bool = False
    """It was found by its place, and not by its format."""


class Search:
    """Runs patterns over one text. Those that differ only in their conditions share the work."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._by_place: dict[tuple[str, str], list[tuple[Found, bool]]] = {}
        self._in_file: dict[str, bool] = {}
        self._settings: dict[tuple[str, int], bytes] = {}

    def find(self, pattern: SecretPattern) -> Iterator[Finding]:
        """Raises TimeoutError if the search was given up."""
        passes = partial(self._passes, pattern)
        if not pattern.looks:
            yield from _by_format(pattern, self._data, passes)
            return
        key = (pattern.regex, pattern.looks)
        if key not in self._by_place:
            self._by_place[key] = _by_place(pattern.regex, self._data, _LOOKS[pattern.looks])
        for found, is_data in self._by_place[key]:
            is_real = not is_data and passes(found)
            yield Finding(_secret(found), pattern.rule if is_real else None, is_guess=True)

    def _passes(self, pattern: SecretPattern, found: Found) -> bool:
        return all(self._holds(found, *each) for each in pattern.where) and not any(
            self._holds(found, *each) for each in pattern.unless
        )

    def _holds(self, found: Found, part: str, regex: str) -> bool:
        if part == "file":
            if regex not in self._in_file:
                self._in_file[regex] = compiled(regex).search(self._data) is not None
            return self._in_file[regex]
        if part in _OF_A_SETTING and part not in found.groups:
            key = (part, _secret(found)[0])
            if key not in self._settings:
                self._settings[key] = _OF_A_SETTING[part](self._data, key[1])
            text = self._settings[key]
        else:
            text = _part(self._data, found, part)
        return compiled(regex).search(text) is not None


def _by_format(
    pattern: SecretPattern, data: bytes, passes: Callable[[Found], bool]
) -> Iterator[Finding]:
    regex, starts_word, ends_word = without_edges(pattern.regex)
    for found in find_all(regex, data):
        span = _secret(found)
        value = data[slice(*span)]
        is_glued = (starts_word and _continues_word(data, found.start)) or (
            ends_word and data[found.end : found.end + 1].isalnum()
        )
        if not is_glued:
            is_real = not is_placeholder(value) and passes(found)
            yield Finding(span, pattern.rule if is_real else None)
        elif is_random(value):
            yield Finding(span)


def _by_place(
    source: str, data: bytes, looks_real: Callable[[bytes], bool]
) -> list[tuple[Found, bool]]:
    """The matches whose values look real, each with whether it is one of a column of data."""
    matches = []
    values: defaultdict[bytes, set[bytes]] = defaultdict(set)
    regex, position = compiled(source), 0
    while position < len(data) and (found := regex.search(data, position)):
        start, end = _secret(found)
        position = next_boundary(data, max(found.end, found.start + 1))
        name, value = _name(data, found.start, start), data[start:end]
        if len(values[name]) > _MOST_UNDER_A_NAME or looks_real(value):
            values[name].add(value)
            matches.append((found, name))
        elif found.start < start and len(value) <= _LONGEST_NAME:
            position = start  # It may name the next value: `key = getenv("API_KEY", "...")`.
    return [(found, len(values[name]) > _MOST_UNDER_A_NAME) for found, name in matches]


def _secret(found: Found) -> Span:
    return found.groups.get("secret", (found.start, found.end))


def _continues_word(data: bytes, offset: int) -> bool:
    """`_` ends a word here, and so does an escape such as `\\n` or `%20`."""
    before = data[max(0, offset - 12) : offset]
    return before[-1:].isalnum() and not _ESCAPE_AT_END.search(before)


def _name(data: bytes, match: int, value: int) -> bytes:
    """What tells one setting from another, though not in the order in which it is written."""
    lead = _NAME.match(data[max(0, match - 40) : match][::-1])
    return (lead[0] if lead else b"") + data[match:value]


def _part(data: bytes, found: Found, part: str) -> bytes:
    if part == "text" or part in found.groups:
        return data[slice(*found.groups.get(part, (found.start, found.end)))]
    start = _secret(found)[0]
    if part in ("lead", "near"):
        end = start + _REACH if part == "near" else start
        return _whole_characters(data[max(0, start - _REACH) : end])
    if part not in ("line", "before"):
        return b""
    before = data[max(0, found.start - _REACH) : found.start].rpartition(b"\n")[2]
    after = data[found.start : found.end + _REACH].partition(b"\n")[0]
    return _whole_characters(before if part == "before" else before + after)


def _whole_characters(cut: bytes) -> bytes:
    return cut.decode(errors="ignore").encode()
