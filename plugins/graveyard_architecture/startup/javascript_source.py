"""The sure faults of a JavaScript or TypeScript file, and the names that it nowhere binds.

Scopes are not told apart: one binding anywhere in the file settles a name.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import resources
from operator import attrgetter

import tree_sitter_javascript
import tree_sitter_typescript
from tree_sitter import Language, Node, Parser, Query, QueryCursor, Tree

from graveyard.api import FastPattern, HealthFacts, Outline, Project
from graveyard_architecture.startup.brackets import unpaired_brace
from graveyard_architecture.startup.readings import (
    Fault,
    Reading,
    Use,
    once_per_file,
    prepared_reading,
)

GRAMMARS = {
    "javascript": tree_sitter_javascript.language,
    "typescript": tree_sitter_typescript.language_typescript,
    "tsx": tree_sitter_typescript.language_tsx,
}
_QUERY = """
[(identifier) (shorthand_property_identifier) (shorthand_property_identifier_pattern)] @name
(await_expression) @await
"""
# tree-sitter finds a node's parent by walking down from the root, so depth is costly.
_DEEPEST = 400
_BINDING_FIELDS = ("name", "alias", "parameter", "pattern", "left")
_USERS = (
    *("call_expression", "member_expression", "arguments"),
    *("binary_expression", "augmented_assignment_expression"),
)
_BINDERS = (
    *("formal_parameters", "array_pattern", "rest_pattern", "pair_pattern", "import_clause"),
    *("namespace_import", "namespace_export", "import_require_clause", "import_alias"),
)
_NO_VALUE = re.compile(
    r"type_(?:annotation|query|arguments|alias|predicate)|nested_(?:type_)?identifier|asserts"
    r"|interface_|ambient_|enum_body|with_statement|jsx_namespace|implements_"
)
_EXCUSES = FastPattern(
    r"(?:class|interface|type|namespace|typeof)[ (]+[\w$]+"
    r"|(?:window|globalThis|self|global)\.[\w$]+"
    r"|[\w)]<[^`$/=()]{1,300}>`"  # The grammar takes a tagged template's types for comparisons.
    r"|/\* *globals? [^*]*|@ts-(?:ignore|expect-error).*\n.*|no-undef.*\n.*"
)
_CHECKS_TYPES = re.compile(r"\btsc\b|\b(?:next|nest|ng) build")
_FUNCTION = re.compile(r"(?:arrow_|generator_)?function|method_definition")
_DEFERRED = re.compile(r"function|method_definition|catch_clause|field_definition")
_WEB_FAMILY = re.compile(
    r"(?:HTML|SVG|CSS|DOM|RTC|XR|GPU|IDB|USB|HID|MIDI|WebGL|WebTransport|Bluetooth|Performance"
    r"|Media|Audio|Speech|File(?:System|Reader)|ReadableStream|WritableStream|GM_)\w*"
    r"|\w+(?:Event|Observer|Array|Node)|(?:on|webkit)[a-z]+|webkit\w+|__\w+"
)


@once_per_file
def read(project: Project, path: str) -> Reading:
    """A sure fault of syntax, or the first use of each name that no usual host gives."""
    outline = project.outlines[path]
    if outline.language != "javascript" and not outline.error_line and _is_compiled(project, path):
        return Reading()
    return prepared_reading(project, path) or read_text(project.read(path) or "", outline)


def read_text(text: str, outline: Outline, tree: Tree | None = None) -> Reading:
    """As `read`, with no project. The text's tree, if it is at hand, spares a second parse."""
    if outline.error_line and "&" not in text:
        return Reading(unpaired_brace(text, outline))
    # The grammars refuse a bare `&` in JSX, and `|` is valid wherever `&` is.
    source = text.replace("&", "|").encode("utf-8", "replace")
    if tree is None or outline.error_line:
        tree = Parser(_grammar(outline.language)).parse(source)
    root = tree.root_node
    if root.has_error:
        return Reading(unpaired_brace(text, outline))
    cursor = QueryCursor(_query(tree.language))
    cursor.set_max_start_depth(_DEEPEST)
    found = cursor.captures(root)
    if fault := _stray_await(found.get("await", ())) or _declared_twice(root):
        return Reading(fault)
    places: defaultdict[bytes, list[Node]] = defaultdict(list)
    for node in found.get("name", ()):
        places[source[node.start_byte : node.end_byte]].append(node)
    names = sorted(places.keys() - _given())
    uses = [use for name in names if (use := _first_use(name.decode(), places[name]))]
    excused = _excused(text) if uses else set()
    return Reading(unbound=tuple(use for use in uses if use.name not in excused))


def _is_compiled(project: Project, path: str) -> bool:
    """A build that checks types has told its owner all of this, so a second parse is spared."""
    manifests = (project.facts.health or HealthFacts()).manifests
    return any(
        _CHECKS_TYPES.search(item.scripts.get("build", ""))
        and path.startswith(item.path.removesuffix("package.json"))
        for item in manifests
    )


def _stray_await(awaits: Iterable[Node]) -> Fault | None:
    for node in sorted(awaits, key=attrgetter("start_byte")):
        function = next((each for each in _ancestors(node) if _FUNCTION.match(each.type)), None)
        is_plain = function and not any(child.type == "async" for child in function.children)
        # In a script, `await (x)` may be the call of a function of that name.
        if is_plain and re.match(rb"await\s+\w", node.text or b""):
            return Fault(node.start_point[0] + 1, "it has await in a function that is not async")
    return None


def _declared_twice(root: Node) -> Fault | None:
    seen = set()
    for statement in root.named_children:
        declaration = statement.child_by_field_name("declaration") or statement
        for item in declaration.named_children if declaration.type == "lexical_declaration" else ():
            name = item.child_by_field_name("name")
            if name and name.type == "identifier" and b"REDACTED" not in (name.text or b""):
                if name.text in seen:
                    cause = f"it declares {(name.text or b'').decode()} twice"
                    return Fault(name.start_point[0] + 1, cause)
                seen.add(name.text)
    return None


def _first_use(name: str, nodes: list[Node]) -> Use | None:
    nodes.sort(key=attrgetter("start_byte"))  # A binding usually comes first.
    if any(map(_binds, nodes)) or _WEB_FAMILY.fullmatch(name):
        return None
    first = next(filter(_is_evaluated, nodes), None)
    if first is None:
        return None
    at_load = not any(_DEFERRED.search(outer.type) for outer in _ancestors(first))
    return Use(name, first.start_point[0] + 1, at_load)


def _binds(node: Node) -> bool:
    """An assignment counts, because outside strict mode it makes a global."""
    parent = node.parent
    if parent is None or node.type == "shorthand_property_identifier_pattern":
        return True
    kind = parent.type
    if kind in _USERS or kind.startswith("jsx_"):
        return False
    return kind in _BINDERS or any(parent.child_by_field_name(f) == node for f in _BINDING_FIELDS)


def _is_evaluated(node: Node) -> bool:
    is_tag = node.parent is not None and node.parent.type.endswith("_element")
    if is_tag and not (node.text or b"")[:1].isupper():
        return False
    return not any(_NO_VALUE.match(outer.type) for outer in _ancestors(node))


def _excused(text: str) -> set[str]:
    """TypeScript types, and the names that the code asks about or a comment declares."""
    return {name for found in _EXCUSES.finditer(text) for name in re.findall(r"[\w$]+", found[0])}


def _ancestors(node: Node) -> Iterator[Node]:
    outer = node.parent
    while outer is not None:
        yield outer
        outer = outer.parent


@cache
def _grammar(language: str) -> Language:
    return Language(GRAMMARS[language]())


@cache
def _query(grammar: Language) -> Query:
    return Query(grammar, _QUERY)


@cache
def _given() -> frozenset[bytes]:
    lines = (
        resources.files(__package__).joinpath("javascript_globals.txt").read_bytes().split(b"\n")
    )
    return frozenset(name for line in lines if not line.startswith(b"#") for name in line.split())
