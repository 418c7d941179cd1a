"""Finding the matches of node, query and regex patterns in one file."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from graveyard.repo.safe_regex import Found, compiled, find_all, next_boundary
from graveyard.rules.clock import Clock
from graveyard.rules.parts import Match, Source
from graveyard.rules.schema import Pattern

if TYPE_CHECKING:
    from tree_sitter import Node

    from graveyard.rules.queries import Captures


class Search:
    """One rule's search of one source. Raises TimeoutError when it has had its time."""

    def __init__(
        self,
        source: Source,
        captures: Callable[[Pattern], Sequence[Captures]],
        applies: Callable[[Pattern], bool],
    ) -> None:
        self._source = source
        self._captures = captures
        self._applies = applies
        self._clock = Clock()
        self._encloses: dict[tuple[int, int], bool] = {}
        self._by_node: dict[int, dict[int, list[Match]]] = {}

    def matches(self, pattern: Pattern) -> Iterator[Match]:
        """Those of a pattern, with all of its conditions applied."""
        candidates = self._in_text(pattern) if pattern.regex else self._in_tree(pattern)
        return (match for match in candidates if self._accepts(pattern, match))

    def _accepts(self, pattern: Pattern, match: Match) -> bool:
        self._clock.check()
        return (
            match.passes(pattern)
            and (not pattern.inside or self._is_inside(pattern.inside, match))
            and not (pattern.not_inside and self._is_inside(pattern.not_inside, match))
        )

    def _in_tree(self, pattern: Pattern) -> Iterator[Match]:
        for captures in self._captures(pattern):
            groups = {
                name: (min(n.start_byte for n in nodes), max(n.end_byte for n in nodes))
                for name, nodes in captures.items()
            }
            yield Match.of(self._source, captures["match"][0], groups)

    def _in_text(self, pattern: Pattern) -> Iterator[Match]:
        assert pattern.regex
        data = self._source.data
        anywhere = pattern.in_ == "anywhere"
        for found in find_all(pattern.regex, data) if anywhere else self._confined(pattern):
            yield Match(self._source, _first_mark(data, found), found.end, groups=found.groups)

    def _confined(self, pattern: Pattern) -> Iterator[Found]:
        """Matches that start in code, or that lie within one comment or string."""
        assert pattern.regex
        regex, data, position = compiled(pattern.regex), self._source.data, 0
        while position < len(data) and (found := regex.search(data, position)):
            self._clock.check()
            start = _first_mark(data, found)
            region, end = self._region(start)
            if region == pattern.in_ != "code" and found.end > end:
                found = regex.search(data, found.start, end)
            if found and found.end > found.start and region == pattern.in_:
                yield found
                end = found.end
            elif region == "strings":
                end = start  # An interpolation further on in it may still match.
            position = next_boundary(data, max(end, start + 1))

    def _region(self, offset: int) -> tuple[str, int]:
        """What an offset lies in, and where that ends. Interpolations in a string are code."""
        region = ("code", offset)
        for node in self._source.nodes_around(offset, offset + 1):
            if node.type in self._source.types("comment"):
                return "comments", node.end_byte
            if node.type in self._source.types("string"):
                region = ("strings", node.end_byte)
            elif _is_interpolation(node):
                region = ("code", offset)
        return region

    def _is_inside(self, patterns: Sequence[Pattern], match: Match) -> bool:
        patterns = [pattern for pattern in patterns if self._applies(pattern)]
        for node in self._source.nodes_around(match.start, match.end):
            if node == match.node:
                break
            owners = [node, *self._signature_of(node)]
            if any(self._is_match(pattern, owner) for owner in owners for pattern in patterns):
                return True
        return False

    def _signature_of(self, node: Node) -> list[Node]:
        """The function or catch clause that this is the body of, where they are siblings."""
        if not (node.type.endswith("_body") or node.type in self._source.types("block")):
            return []
        before = node.prev_named_sibling
        if before is None:
            return []
        inner = before.named_children if before.type.endswith("_signature") else []
        return [
            one for one in (before, *inner) if one.type in self._source.types("function", "catch")
        ]

    def _is_match(self, pattern: Pattern, node: Node) -> bool:
        key = (id(pattern), node.id)
        if key not in self._encloses:
            candidates = self._candidates(pattern, node)
            self._encloses[key] = any(self._accepts(pattern, match) for match in candidates)
        return self._encloses[key]

    def _candidates(self, pattern: Pattern, node: Node) -> Sequence[Match]:
        if pattern.node:
            is_named = node.type in self._source.types(*pattern.node)
            return [Match.of(self._source, node, {})] if is_named else []
        if id(pattern) not in self._by_node:
            by_node = self._by_node[id(pattern)] = {}
            for match in self._in_tree(pattern):
                assert match.node
                by_node.setdefault(match.node.id, []).append(match)
        return self._by_node[id(pattern)].get(node.id, ())


def _is_interpolation(node: Node) -> bool:
    return node.type.endswith(("interpolation", "substitution", "interpolated_expression"))


def _first_mark(data: bytes, found: Found) -> int:
    """Where a match starts, not counting the blank space that `^\\s*` takes in."""
    text = data[found.start : found.end]
    return found.end - len(text.lstrip() or text)
