"""What a language's outline query found in one tree."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence

from tree_sitter import Node, QueryCursor, Tree

from graveyard.code.grammar import load_outline_query
from graveyard.model.language import Language

Span = tuple[int, int]
Match = dict[str, list[Node]]

# These captures come with others, such as a name. Of the rest, only the place matters.
_COMPOUND = frozenset(("function", "class", "test", "scope", "import"))


class Regions:
    """Says whether an offset lies in any of some spans, which may nest."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self._edges: list[int] = []
        for start, end in sorted(spans):
            if self._edges and start <= self._edges[-1]:
                self._edges[-1] = max(end, self._edges[-1])
            else:
                self._edges += (start, end)

    def __contains__(self, offset: int) -> bool:
        return bisect_right(self._edges, offset) % 2 == 1


class Captures:
    """The matches of one run of the query, by capture name and in the order of the source."""

    def __init__(
        self, language: Language, tree: Tree, source: bytes, line_map: Sequence[int] | None
    ) -> None:
        self.language = language
        self.root = tree.root_node
        self.source = source
        self._line_map = line_map
        self.matches: defaultdict[str, list[Match]] = defaultdict(list)
        self.nodes: defaultdict[str, list[Node]] = defaultdict(list)
        for _, match in QueryCursor(load_outline_query(language)).matches(self.root):
            for name, nodes in match.items():
                if name in _COMPOUND:
                    self.matches[name].append(match)
                else:
                    self.nodes[name] += nodes
        self._branches = sorted(node.start_byte for node in self.nodes["branch"])

    def spans(self, *names: str) -> list[Span]:
        """The byte ranges of some captures, outer ones before those that they hold."""
        spans = {node.byte_range for name in names for node in self.nodes[name]}
        return sorted(spans, key=lambda span: (span[0], -span[1]))

    def complexity(self, start: int, end: int) -> int:
        """One more than the decisions in a range of bytes."""
        return 1 + bisect_left(self._branches, end) - bisect_left(self._branches, start)

    def text(self, start: int, end: int) -> str:
        """A range of bytes, on one line."""
        return " ".join(self.source[start:end].decode("utf-8", "replace").split())

    def line(self, row: int) -> int:
        """The line of the committed file for a row of the tree."""
        return self._line_map[row] if self._line_map else row + 1

    def last_line(self, node: Node) -> int:
        """Some grammars end a node after its line break, which adds no line to it."""
        row, column = node.end_point
        return self.line(max(row - (column == 0), node.start_point[0]))
