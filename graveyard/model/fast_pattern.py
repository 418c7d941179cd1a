"""Python's regular expressions, made quick over long texts in which they seldom match.

`re` tries every alternative at every offset. RE2 is a hundred times as fast, but lacks look-around
and back-references. So RE2 runs a looser expression, and tells `re` how far it may skip.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from importlib import import_module
from typing import Any

_PARSER, _COMPILER = import_module("re._parser"), import_module("re._compiler")
_ASCII = "".join(map(chr, range(128)))
# With IGNORECASE, the only ASCII letters that match others, such as the Kelvin sign.
_HAVE_FOREIGN_TWINS = frozenset("iks")
_LINE_EDGES = {"AT_BEGINNING": "(?m:^)", "AT_END": "(?m:$)"}
# Counting further multiplies the states of RE2's automaton.
_LONGEST_COUNT = 3
# Where the looser expression is often wrong, `re` alone is faster.
_MOST_MISSES = 100


class FastPattern:
    """As `re.compile(source, flags)`, with the same matches, for searches of whole files."""

    def __init__(self, source: str, flags: int = 0) -> None:
        self._source = source
        self._flags = flags

    def search(self, text: str) -> re.Match[str] | None:
        """The first match."""
        return next(self.finditer(text), None)

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        """The matches that do not overlap, in order."""
        if self._loose is None:
            yield from self._exact.finditer(text)
            return
        data, position = text.encode("ascii", "replace"), 0  # One byte for each character.
        misses = 0
        while hint := self._loose.search(data, position):
            if found := self._exact.match(text, hint.start()):
                yield found
            elif (misses := misses + 1) > _MOST_MISSES:
                yield from self._exact.finditer(text, hint.start())
                return
            position = found.end() if found else hint.start() + 1

    def sub(self, replace: Callable[[re.Match[str]], str], text: str) -> str:
        """The text with each match replaced."""
        pieces, position = [], 0
        for found in self.finditer(text):
            pieces += [text[position : found.start()], replace(found)]
            position = found.end()
        return "".join([*pieces, text[position:]])

    @cached_property
    def _exact(self) -> re.Pattern[str]:
        return re.compile(self._source, self._flags)

    @cached_property
    def _loose(self) -> Any:
        """None without RE2, or if a match may be empty, so that nothing can be skipped."""
        try:
            re2 = import_module("re2")
        except ImportError:
            return None
        items = _PARSER.parse(self._source, self._flags)
        if not items.getwidth()[0]:
            return None
        options = re2.Options()
        options.log_errors, options.encoding = False, re2.Options.Encoding.LATIN1
        try:
            return re2.compile(_loosened(items, items.state.flags).encode(), options)
        except re2.error:
            return None


def _loosened(items: Any, flags: int) -> str:
    """An expression that matches wherever the items do, once all but ASCII has become `?`."""
    return "".join(_loosened_item(kind, value, flags) for kind, value in items)


def _loosened_item(kind: Any, value: Any, flags: int) -> str:
    match kind.name:
        case "LITERAL" | "NOT_LITERAL" | "ANY" | "IN":
            return _characters(kind, tuple(value) if kind.name == "IN" else value, flags)
        case "BRANCH":
            return f"(?:{'|'.join(_loosened(each, flags) for each in value[1])})"
        case "SUBPATTERN":
            _, added, removed, items = value
            return _loosened(items, _COMPILER._combine_flags(flags, added, removed))
        case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
            least, most, items = value
            limit = most if most <= _LONGEST_COUNT else ""
            return f"(?:{_loosened(items, flags)}){{{min(least, _LONGEST_COUNT)},{limit}}}?"
        case "AT":
            return _LINE_EDGES.get(value.name, "")
        case "ASSERT" | "ASSERT_NOT":
            return ""
    return "(?s:.*?)"


@cache
def _characters(kind: Any, value: Any, flags: int) -> str:
    """The class of what one item matches. `re` itself is asked, so no flag is misread."""
    item = _PARSER.SubPattern(_PARSER.State(), [(kind, value)])
    members = _COMPILER.compile(item, flags).findall(_ASCII)
    has_twin = flags & re.IGNORECASE and not _HAVE_FOREIGN_TWINS.isdisjoint(members)
    if kind.name != "LITERAL" or value >= len(_ASCII) or has_twin:
        members.append("?")
    return "[{}]".format("".join(f"\\x{ord(each):02x}" for each in members))
