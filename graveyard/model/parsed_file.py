"""A file with its syntax tree."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from graveyard.model.base import Role
from graveyard.model.code import Outline
from graveyard.model.language import Language

if TYPE_CHECKING:
    from tree_sitter import Node, Tree


@dataclass(frozen=True)
class ParsedFile:
    """What a per-file detector gets. `text` is the code that was parsed, `source` its bytes."""

    path: str
    role: Role
    language: Language
    text: str
    source: bytes
    tree: Tree
    """Its tree-sitter syntax tree."""
    outline: Outline
    line_map: Sequence[int] | None = None
    """Set for code inside a page or a notebook. Use `line` to apply it."""

    def line(self, node: Node) -> int:
        """The line of the committed file on which a node starts."""
        row = node.start_point[0]
        return self.line_map[row] if self.line_map else row + 1
