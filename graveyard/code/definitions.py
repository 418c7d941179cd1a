"""Turns captures into definitions. Nothing here recurses, so no nesting is too deep."""

import re
import string
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from tree_sitter import Node

from graveyard.code.captures import Captures, Match, Span
from graveyard.model.base import Role
from graveyard.model.code import Definition

QUOTES = "\"'`"
_LONGEST_TEXT = 200
_KEYWORD_BYTES = (string.ascii_letters + " ").encode()
_QUALIFIED = re.compile(r"(?:\w+(?:::|\.))*(\w+)(?:<.*>)?(?:::|[.:])([^.:]+)")


class _Site(NamedTuple):
    """Where something is defined. `capture` is function, class, test or scope."""

    start: int
    end: int
    capture: str
    name: str
    owner: str | None
    name_node: Node
    body: Node | None
    last: Node
    members_are_public: bool | None = None
    """What the latest label, such as `private:`, says of the members that follow it."""


class Definitions:
    """The definitions of one file, in order."""

    def __init__(self, found: Captures, role: Role) -> None:
        self._found = found
        self._language = found.language
        self._in_test_file = role == "test"
        self._sites = _sites(found)
        self._nest_starts, self._nest_depths = _nests(found)
        self._preambles = found.spans("decorator", "comment") if found.nodes["decorator"] else []
        self._decorators = frozenset(found.spans("decorator"))
        self._exported = {found.text(*span) for span in found.spans("exported")}

    @property
    def function_spans(self) -> list[Span]:
        """Where code runs only when it is called."""
        return [site[:2] for site in self._sites if site.capture in ("function", "test")]

    def test_spans(self) -> Iterator[tuple[int, int]]:
        """The lines of each group that is marked as holding tests."""
        for node in sorted(self._found.nodes["group"], key=lambda node: node.start_byte):
            decorators, _ = self._decorators_before(node.start_byte, node.start_byte)
            if _finds(self._language.test_marker, decorators):
                yield self._found.line(node.start_point[0]), self._found.last_line(node)

    def __iter__(self) -> Iterator[Definition]:
        events: list[tuple[int, _Site | bool]] = [(site.start, site) for site in self._sites]
        for label in ("public", "private"):
            events += ((node.start_byte, label == "public") for node in self._found.nodes[label])
        enclosing: list[_Site] = []
        for offset, event in sorted(events, key=itemgetter(0)):
            while enclosing and enclosing[-1].end <= offset:
                enclosing.pop()
            if isinstance(event, _Site):
                if event.capture != "scope":
                    yield self._define(event, enclosing[-1] if enclosing else None)
                enclosing.append(event)
            elif enclosing:
                enclosing[-1] = enclosing[-1]._replace(members_are_public=event)

    def _define(self, site: _Site, outer: _Site | None) -> Definition:
        decorators, signature = self._header(site)
        is_member = outer is not None and outer.capture in ("class", "scope")
        is_method = site.capture == "function" and (is_member or site.owner is not None)
        return Definition(
            name=site.name,
            kind="class" if site.capture == "class" else "method" if is_method else "function",
            line=self._found.line(site.name_node.start_point[0]),
            end_line=self._found.last_line(site.last),
            parent=site.owner or (outer.name if outer else None),
            signature=signature,
            complexity=self._found.complexity(site.start, site.end),
            nesting=self._nesting(site),
            is_public=(outer is None or is_member) and self._is_public(site, outer, signature),
            is_test=self._is_test(site, f"{decorators} {signature}"),
        )

    def _header(self, site: _Site) -> tuple[str, str]:
        """The decorators, and the signature with any keywords that stand just before the node."""
        source, name = self._found.source, site.name_node
        decorators, start = self._decorators_before(site.start, name.start_byte)
        if start == site.start:
            before = source[max(0, start - 40) : start]
            start -= len(before) - len(before.rstrip(_KEYWORD_BYTES))
        limit = min(site.end, start + 4 * _LONGEST_TEXT)
        if site.body and site.body.start_byte >= name.end_byte:
            end = min(site.body.start_byte, limit)
        else:
            end = limit if (newline := source.find(b"\n", name.end_byte, limit)) < 0 else newline
        signature = self._found.text(start, end)[:_LONGEST_TEXT]
        return decorators, signature.removesuffix("=>").rstrip(" {:;=")

    def _decorators_before(self, start: int, name: int) -> tuple[str, int]:
        """Those in a node before its name or just above it, and the offset at which they end."""
        texts, edge, after = [], start, start
        for index in range(bisect_left(self._preambles, (name,)) - 1, -1, -1):
            first, last = span = self._preambles[index]
            if first < start and self._found.source[last:edge].strip():
                break
            edge = min(edge, first)
            if span in self._decorators:
                after = max(after, last)
                texts.append(self._found.text(first, last))
        return " ".join(reversed(texts)), after

    def _nesting(self, site: _Site) -> int:
        first = bisect_left(self._nest_starts, site.start)
        depths = self._nest_depths[first : bisect_left(self._nest_starts, site.end)]
        return max(depths) - depths[0] + 1 if depths else 0

    def _is_public(self, site: _Site, outer: _Site | None, signature: str) -> bool:
        if outer is None and site.name in self._exported:
            return True
        if outer and outer.members_are_public is not None:
            return outer.members_are_public
        return site.capture != "test" and not _finds(self._language.private, signature)

    def _is_test(self, site: _Site, header: str) -> bool:
        if site.capture != "function":
            return site.capture == "test"
        pattern = self._language.test_name
        is_named = self._in_test_file and pattern is not None and re.match(pattern, site.name)
        return bool(is_named) or _finds(self._language.test_marker, header)


def _finds(pattern: str | None, text: str) -> bool:
    return pattern is not None and re.search(pattern, text) is not None


def _sites(found: Captures) -> list[_Site]:
    """One site for each node, even if several patterns match it. Later kinds win."""
    by_node: dict[int, _Site] = {}
    for capture in ("scope", "class", "function", "test"):
        for match in found.matches[capture]:
            if site := _site(found, capture, match):
                by_node[match[capture][0].id] = site
    return sorted(by_node.values(), key=lambda site: (site.start, -site.end))


def _site(found: Captures, capture: str, match: Match) -> _Site | None:
    node = match[capture][0]
    name_node = match["name"][0] if "name" in match else node.child_by_field_name("name")
    if name_node is None:
        return None
    value = match["value"][0] if "value" in match else node
    body = match["body"][0] if "body" in match else value.child_by_field_name("body")
    last = body if body and body.end_byte > node.end_byte else node
    name = found.text(*name_node.byte_range)[:_LONGEST_TEXT]
    owner = found.text(*match["parent"][0].byte_range) if "parent" in match else None
    if capture == "function" and (qualified := _QUALIFIED.fullmatch(name)):
        owner, name = qualified.groups()
    name = name.strip(QUOTES)
    return _Site(node.start_byte, last.end_byte, capture, name, owner, name_node, body, last)


def _nests(found: Captures) -> tuple[list[int], list[int]]:
    """The starts and depths of conditions and loops. An `else if` stays at its `if`'s depth."""
    else_ends = [end for _, end in found.spans("else")]
    starts, depths = [], []
    enclosing: list[tuple[int, int]] = []
    for start, end in found.spans("nest"):
        while enclosing and enclosing[-1][0] <= start:
            enclosing.pop()
        index = bisect_right(else_ends, start)
        gap = else_ends[index - 1] if index else -1
        is_chained = gap >= 0 and start - gap < 80 and not found.source[gap:start].strip()
        depth = enclosing[-1][1] + (not is_chained) if enclosing else 1
        enclosing.append((end, depth))
        starts.append(start)
        depths.append(depth)
    return starts, depths
