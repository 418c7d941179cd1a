"""A name defined twice in one block, in languages where the second silently wins."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from operator import attrgetter

from tree_sitter import Node

from graveyard.api import Definition, Hit, ParsedFile, listing

_HOISTS = ("javascript", "typescript", "tsx")
# Elsewhere a repeated name is an overload or another clause, or the compiler refuses it.
_LAST_ONE_WINS = (*_HOISTS, "python", "ruby", "lua", "shell")
_ONLY_TYPES = re.compile(r"(?m)^--- ?@meta\b|^--- ?@.*\nfunction .*\) end$")
_WRAPPERS = ("decorated_definition", "export_statement")
_MODIFIER = re.compile(r"\b(?:get|set|static|local)(?= )|\bself\.")
# Any other decorator may keep the first, as an overload, a setter, a route or a handler.
_PLAIN_DECORATORS = re.compile(rb"(?:@(?:staticmethod|classmethod|property|dataclass)\s*)*")


def detect(file: ParsedFile) -> Iterator[Hit]:
    # Only a notebook has a line map, and running a cell again with a new definition is its way.
    if file.language.name not in _LAST_ONE_WINS or file.line_map:
        return
    if file.language.name == "lua" and _ONLY_TYPES.search(file.text):
        return
    namesakes = defaultdict(list)
    for each in file.outline.definitions:
        if each.name != "_":
            namesakes[each.parent, each.name].append(each)
    repeated, blocks = (same for same in namesakes.values() if same[1:]), _Blocks(file)
    pairs = [pair for same in repeated for pair in _replacements(file, blocks, same)]
    if not pairs:
        return
    (first, second), *others = pairs
    name = f"{first.parent}.{first.name}" if first.kind == "method" else first.name
    more = listing(list(dict.fromkeys(old.name for old, _ in others if old.name != first.name)))
    yield Hit(
        message=f"{name} is defined at line {first.line} and again at line {second.line}, "
        f"which replaces it{more and '; the same goes for '}{more}.",
        line=first.line,
        key=name,
        fix=f"Merge {file.path}:{first.line}-{first.end_line} into the definition at line "
        f"{second.line}, and delete it.",
        details={"count": len(pairs), "lines": [[old.line, new.line] for old, new in pairs]},
    )


class _Blocks:
    """Lists the children of each node once, so that a long block costs no more for each name."""

    def __init__(self, file: ParsedFile) -> None:
        inert = (*_declaration_types(file), *_WRAPPERS, *file.language.nodes["comment"])
        self._children = cache(lambda node: node.named_children)
        self._steps = cache(lambda node: [c for c in self._children(node) if c.type not in inert])

    def on_row(self, node: Node, row: int) -> list[Node]:
        """The children that have a part on a row."""
        children: list[Node] = self._children(node)
        first = bisect_left(children, row, key=lambda child: child.end_point[0])
        return children[first : bisect_right(children, row, key=lambda child: child.start_point[0])]

    def steps_between(self, block: Node, old: Node, new: Node) -> list[Node]:
        """The statements between two children, other than declarations and comments."""
        steps, start = self._steps(block), attrgetter("start_byte")
        first = bisect_right(steps, old.start_byte, key=start)
        return steps[first : bisect_left(steps, new.start_byte, key=start)]


def _replacements(
    file: ParsedFile, blocks: _Blocks, namesakes: Sequence[Definition]
) -> Iterator[tuple[Definition, Definition]]:
    latest: dict[Hashable, tuple[Definition, Node]] = {}
    for definition in namesakes:
        found = _statement(file, blocks, definition)
        if found is None:
            continue
        statement, decorators = found
        block = statement.parent
        if block is None or block.has_error or not _PLAIN_DECORATORS.fullmatch(decorators):
            continue
        slot = (block.id, *_MODIFIER.findall(definition.signature.partition("(")[0]))
        if slot in latest:
            replaced, old = latest[slot]
            if not _is_used(file, definition, blocks.steps_between(block, old, statement)):
                yield replaced, definition
        latest[slot] = (definition, statement)


def _statement(
    file: ParsedFile, blocks: _Blocks, definition: Definition
) -> tuple[Node, bytes] | None:
    """The declaration with its decorators. None for an assignment, which may be meant to repeat."""
    row, wanted = definition.line - 1, definition.name.encode()
    types = _declaration_types(file)
    node: Node | None = file.tree.root_node
    while node is not None:
        name = node.child_by_field_name("name") if node.type in types else None
        if name and name.start_point[0] == row and (name.text or b"").endswith(wanted):
            outer = node.parent if node.parent and node.parent.type in _WRAPPERS else node
            prefix = file.source[outer.start_byte : node.start_byte]
            return outer, prefix.strip() if prefix.startswith(b"@") else b""
        spanning = blocks.on_row(node, row)
        node = max(spanning, key=lambda child: child.end_byte - child.start_byte, default=None)
    return None


def _declaration_types(file: ParsedFile) -> tuple[str, ...]:
    nodes = file.language.nodes
    # Ruby reopens a class rather than replacing it.
    return nodes["function"] + (() if file.language.name == "ruby" else nodes.get("class", ()))


def _is_used(file: ParsedFile, definition: Definition, steps: Sequence[Node]) -> bool:
    """Whether a statement between the two uses the first, as when a script redefines a step."""
    if file.language.name in _HOISTS or not steps:
        return False
    use = re.compile(rb"(?<!\w)%s(?!\w)" % re.escape(definition.name.encode()))
    return any(use.search(file.source, *step.byte_range) for step in steps)
