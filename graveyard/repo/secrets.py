"""The one secret scanner: it finds the places of secrets, and masks their values."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from graveyard.model.errors import GraveyardError
from graveyard.repo.linear import Found, compiled, find_all, from_bytes, line_at, screen, to_bytes

# Letters alone are valid wherever a token was: in a string, a bare YAML value or a shell word.
MASK = b"REDACTED"

Condition = tuple[str, str]
"""A part of the match (`text`, `line`, `file` or a named group), and an expression."""


class SecretPattern(NamedTuple):
    """The group `secret`, or else the whole match, is masked whether or not it is reported."""

    rule: str | None
    """The rule to report, or None only to mask."""
    regex: str
    where: tuple[Condition, ...] = ()
    unless: tuple[Condition, ...] = ()


# What may not be in a credential, so that `f"https://{user}:{password}@..."` stays code.
_STOP = r"""\s/"'`<>{}\\"""
_URL_CREDENTIALS = (
    rf"://[^{_STOP}:@]*:(?P<secret>[^{_STOP}]+)@",
    rf"(?i:https?)://(?P<secret>[^{_STOP}:@?#]+(?::[^{_STOP}]*)?)@",
    r"[?&#](?i:(?:[a-z]+[_-]){0,2}(?:token|secret|password|passwd|pwd|signature|credential)"
    r"|(?:api|access|secret|app)[_-]?key|key|sig|auth|appid)=(?P<secret>[\w%+/.~=-]{8,})",
)
# A name proves no secret, so these are never reported, but a value with a digit is not passed on.
_NAME = r"(?i:secret|token|passw(?:or)?d|(?:api|access|secret|private|auth)[_-]?key)"
_VALUE = r"(?P<secret>[\w+/!@#%^&*-]*\d[\w+/=!@#%^&*-]{8,}|[\w+/!@#%^&*-]{8,}\d[\w+/=!@#%^&*-]*)"
_NAMED_CREDENTIALS = (
    rf"""{_NAME}(?:["']\]?)?[ \t]*(?::=|[:=]|\|\||\?\?)[ \t]*["']{_VALUE}["']""",
    rf"""(?:SECRET|TOKEN|PASSWORD|KEY)["'],[ \t]*["']{_VALUE}["']\)""",
    rf"(?:SECRET|TOKEN|PASS(?:WORD)?|_KEY)(?:=|: ){_VALUE}$",
    rf"Bearer {_VALUE}[\"']",
)
_ALWAYS_MASKED = (*_URL_CREDENTIALS, *_NAMED_CREDENTIALS)
_PLACEHOLDER = re.compile(
    rb"(?i)(.)\1{6}|x{5}|\*{3}|\.{3}|12345678|abcdefgh|example|placeholder|redacted|changeme"
    rb"|(?<![a-z0-9])(?:your|dummy|sample|insert|replace|paste|here)(?![a-z0-9])"
)
_WORD = re.compile(rb"(\\.)|[\w+/=-]+")
_SYNTAX = re.compile(rb"""[\s"'`\\]""")


class SecretScanner:
    """Masks what its patterns match, and credentials in URLs whatever the patterns are."""

    def __init__(self, patterns: Sequence[SecretPattern]) -> None:
        self._patterns = [*patterns, *(SecretPattern(None, regex) for regex in _ALWAYS_MASKED)]

    @cached_property
    def _screen(self) -> Callable[[bytes], frozenset[str]]:
        return screen(tuple(pattern.regex for pattern in self._patterns), by_keywords=False)

    def mask(self, text: str) -> tuple[str, list[tuple[int, str]]]:
        """The masked text with its lines kept, and the line and rule of each secret."""
        data = to_bytes(text)
        if not (possible := self._screen(data)):
            return text, []
        spans: list[tuple[int, int]] = []
        reported: dict[int, str] = {}
        for pattern in self._patterns:
            if pattern.regex in possible:
                for span, is_reported in _find(pattern, data):
                    spans.append(span)
                    if is_reported and pattern.rule:
                        reported.setdefault(span[0], pattern.rule)
        if not spans:
            return text, []
        return from_bytes(_masked(data, spans)), _places(data, reported)


def _find(pattern: SecretPattern, data: bytes) -> Iterator[tuple[tuple[int, int], bool]]:
    in_file = cache(lambda regex: compiled(regex).search(data) is not None)
    try:
        for found in find_all(pattern.regex, data):
            start, end = found.groups.get("secret", (found.start, found.end))
            is_real = not _is_placeholder(data[start:end])
            yield (start, end), is_real and _passes(pattern, data, found, in_file)
    except TimeoutError:
        # Text that may still hold a secret must not be handed on.
        name = f"rule {pattern.rule}" if pattern.rule else "masking"
        raise GraveyardError(f"The search of {name} was too slow, and was stopped.") from None


def _is_placeholder(value: bytes) -> bool:
    # Some key formats have long runs of zeros, so only the filler of short values tells.
    return len(value) < 200 and _PLACEHOLDER.search(value) is not None


def _passes(
    pattern: SecretPattern, data: bytes, found: Found, in_file: Callable[[str], bool]
) -> bool:
    def holds(part: str, regex: str) -> bool:
        if part == "file":
            return in_file(regex)
        start, end = (found.start, found.end) if part == "text" else found.groups.get(part, (0, 0))
        piece = line_at(data, found.start) if part == "line" else data[start:end]
        return compiled(regex).search(piece) is not None

    return all(holds(*c) for c in pattern.where) and not any(holds(*c) for c in pattern.unless)


def _masked(data: bytes, spans: list[tuple[int, int]]) -> bytes:
    merged: list[list[int]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1][1] = max(merged[-1][1], end)
        else:
            merged.append([start, end])
    pieces, position = [], 0
    for start, end in merged:
        pieces += [data[position:start], _mask_value(data[start:end])]
        position = end
    return b"".join([*pieces, data[position:]])


def _mask_value(value: bytes) -> bytes:
    """A value that spans lines or string literals keeps its quotes, escapes and operators."""
    if not _SYNTAX.search(value):
        return MASK
    return _WORD.sub(lambda word: word[0] if word[1] or not word[0].strip(b"+=") else MASK, value)


def _places(data: bytes, reported: dict[int, str]) -> list[tuple[int, str]]:
    places, line, position = [], 1, 0
    for offset, rule in sorted(reported.items()):
        line += data.count(b"\n", position, offset)
        position = offset
        places.append((line, rule))
    return list(dict.fromkeys(places))
