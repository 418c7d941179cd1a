"""A match in a file, and the parts of it that `where` and `unless` can test."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

from graveyard.model.code import Definition
from graveyard.model.parsed_file import ParsedFile
from graveyard.repo.safe_regex import compiled, line_at
from graveyard.rules.schema import Pattern

if TYPE_CHECKING:
    from tree_sitter import Node

TEXT_PARTS = ("text", "line", "file", "name")
NODE_PARTS = (*TEXT_PARTS, "header", "body")
_DECORATIONS = ("decorator", "attribute_item", "annotation")


class Source:
    """The text that a pattern is matched against, with its tree if it has one."""

    def __init__(self, data: bytes, parsed: ParsedFile | None = None) -> None:
        self.data = data
        self.parsed = parsed
        self._contains: dict[str, bool] = {}

    @cached_property
    def _line_ends(self) -> list[int]:
        return list(accumulate(len(line) + 1 for line in self.data.split(b"\n")))

    def line(self, offset: int) -> int:
        """The line of the committed file that holds an offset."""
        row = bisect_right(self._line_ends, offset)
        lines = self.parsed.line_map if self.parsed else None
        return lines[min(row, len(lines) - 1)] if lines else row + 1

    @cached_property
    def _definitions(self) -> tuple[list[Definition], list[int]]:
        """Outer ones first, and the last line that any so far has reached."""
        every = self.parsed.outline.definitions if self.parsed else ()
        ordered = sorted(every, key=lambda one: (-one.line, one.end_line))[::-1]
        return ordered, list(accumulate((one.end_line for one in ordered), max))

    def innermost(self, starts_by: int, reaches: int) -> str:
        """The name of the innermost definition that starts by one line and reaches another."""
        ordered, reached = self._definitions
        index = bisect_right(ordered, starts_by, key=lambda one: one.line) - 1
        while index >= 0 and reached[index] >= reaches:
            if ordered[index].end_line >= reaches:
                return ordered[index].name
            index -= 1
        return ""

    def contains(self, regex: str) -> bool:
        """Whether an expression is anywhere in the text."""
        if regex not in self._contains:
            self._contains[regex] = compiled(regex).search(self.data) is not None
        return self._contains[regex]

    def types(self, *names: str) -> list[str]:
        """The grammar's node types for some shared names."""
        nodes = self.parsed.language.nodes if self.parsed else {}
        return [kind for name in names for kind in nodes.get(name, ())]

    def nodes_around(self, start: int, end: int) -> Iterator[Node]:
        """The nodes that hold a range, outermost first. Asking a node for its parent is slow."""
        node = self.parsed.tree.root_node if self.parsed else None
        target = node.descendant_for_byte_range(start, end) if node else None
        while node is not None and target is not None:
            yield node
            node = None if node == target else node.child_with_descendant(target)


@dataclass
class Match:
    """A range of a source. `groups` are the captures of a query, or the groups of a regex."""

    source: Source
    start: int
    end: int
    node: Node | None = None
    groups: Mapping[str, tuple[int, int]] = field(default_factory=dict)

    @classmethod
    def of(cls, source: Source, node: Node, groups: Mapping[str, tuple[int, int]]) -> Match:
        """The match of a whole node."""
        return cls(source, node.start_byte, node.end_byte, node, groups)

    @property
    def line(self) -> int:
        """The line on which it starts."""
        return self.source.line(self.start)

    def passes(self, pattern: Pattern) -> bool:
        """Whether all of `where` holds, and none of `unless`."""
        return all(
            self._contains(part, regex) == is_wanted
            for conditions, is_wanted in ((pattern.where, True), (pattern.unless, False))
            for part, expressions in conditions.items()
            for regex in expressions
        )

    def _contains(self, part: str, regex: str) -> bool:
        if part == "file" and part not in self.groups:
            return self.source.contains(regex)
        return compiled(regex).search(self.part(part)) is not None

    def part(self, name: str) -> bytes:
        """The text of a part. One that this match lacks is empty."""
        data = self.source.data
        if name in self.groups:
            return data[slice(*self.groups[name])]
        match name:
            case "text":
                body = self._body
                return data[self.start : max(self.end, body.end_byte if body else 0)]
            case "line":
                return line_at(data, self.start)
            case "name":
                return self._definition().encode()
            case "header":
                return data[self._top() : self._body.start_byte if self._body else self.end]
            case "body":
                return self._statements
        return b""

    def _definition(self) -> str:
        """The name of the innermost function or class at the match."""
        if not self.source.parsed:
            return ""
        if (
            self._is("function", "class")
            and self.node
            and (name := self.node.child_by_field_name("name"))
        ):
            return (name.text or b"").decode(errors="replace")
        # A decorated node starts above the line of its definition, and so its body tells better.
        line = self.source.line(self._body.start_byte) if self._body else self.line
        return self.source.innermost(line, self.line)

    def _is(self, *names: str) -> bool:
        return self.node is not None and self.node.type in self.source.types(*names)

    @cached_property
    def _body(self) -> Node | None:
        if self.node is None:
            return None
        if body := self.node.child_by_field_name("body"):
            return body
        blocks = self.source.types("block")
        candidates = self.node.named_children[::-1]
        if self._is("function", "catch"):
            candidates += filter(None, [_whole_signature(self.node).next_named_sibling])
        return next((c for c in candidates if c.type in blocks or c.type.endswith("_body")), None)

    def _top(self) -> int:
        """Where the decorators or attributes before the node start."""
        node = self.node and _whole_signature(self.node)
        while node and (above := node.prev_named_sibling) and above.type.endswith(_DECORATIONS):
            node = above
        return node.start_byte if node else self.start

    @cached_property
    def _statements(self) -> bytes:
        """The body, less its braces, its comments and its docstring."""
        if self._body is None:
            return b""
        data, pieces, position = self.source.data, [], self._body.start_byte
        for node in self._prose(self._body):
            pieces.append(data[position : node.start_byte])
            position = node.end_byte
        code = b"".join([*pieces, data[position : self._body.end_byte]]).strip()
        return code[1:-1].strip() if code.startswith(b"{") and code.endswith(b"}") else code

    def _prose(self, body: Node) -> Iterator[Node]:
        comments, pending = self.source.types("comment"), [body]
        first = body.child(0) if body.child_count else None
        is_docstring = (
            first is not None
            and first.type == "expression_statement"
            and [child.type in self.source.types("string") for child in first.children] == [True]
        )
        while pending:
            node = pending.pop()
            if node.type in comments or (is_docstring and node == first):
                yield node
            else:
                pending += reversed(node.named_children)


def _whole_signature(node: Node) -> Node:
    """Some grammars put a body after its signature, which they wrap again for a method."""
    parent = node.parent if node.type.endswith("_signature") else None
    return parent if parent and parent.type.endswith("_signature") else node
