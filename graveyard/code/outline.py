"""Builds a file's outline from its captures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from graveyard.code.captures import Captures, Match, Regions, Span
from graveyard.code.definitions import QUOTES, Definitions
from graveyard.model.base import Role
from graveyard.model.code import Import, ImportKind, Outline
from graveyard.model.component import load


def build_outline(found: Captures, role: Role, outer_imports: Sequence[Import]) -> Outline:
    """`outer_imports` are those of the format that the code was taken out of."""
    definitions = Definitions(found, role)
    imports = [*outer_imports, *_imports(found, definitions.function_spans)]
    namespaces = (found.text(*span) for span in found.spans("namespace"))
    return Outline(
        language=found.language.name,
        code_lines=_count_code_lines(found),
        definitions=tuple(definitions),
        imports=tuple(sorted(imports, key=lambda each: each.line)),
        namespaces=tuple(dict.fromkeys(namespaces)),
        test_spans=tuple(definitions.test_spans()),
        complexity=found.complexity(0, len(found.source)),
        error_line=_first_error(found),
    )


def _imports(found: Captures, functions: Sequence[Span]) -> Iterator[Import]:
    if not found.matches["import"]:
        return
    regions: dict[ImportKind, Regions] = {
        "type": Regions(found.spans("type")),
        "optional": Regions(found.spans("optional", "nest")),
        "lazy": Regions([*found.spans("lazy"), *functions]),
    }
    reader = load(found.language.read_import) if found.language.read_import else None
    for match in found.matches["import"]:
        node = match["import"][0]
        start = node.start_byte
        for each in reader(node) if reader and "module" not in match else _captured(found, match):
            kinds = (kind for kind, spans in regions.items() if kind == each.kind or start in spans)
            kind: ImportKind = next(kinds, "static")
            line = found.line(each.line - 1)
            if (kind, line) == (each.kind, each.line):
                yield each
            else:
                yield replace(each, kind=kind, line=line)


def _captured(found: Captures, match: Match) -> Iterator[Import]:
    if "module" in match:
        module = found.text(*match["module"][0].byte_range).strip(QUOTES)
        yield Import(module=module, line=match["import"][0].start_point[0] + 1)


def _count_code_lines(found: Captures) -> int:
    pieces, position = [], 0
    for start, end in found.spans("comment"):
        if start >= position:
            pieces.append(found.source[position:start])
            if found.source.find(b"\n", start, end) >= 0:
                pieces.append(b"\n")
            position = end
    pieces.append(found.source[position:])
    lines = b"".join(pieces).translate(None, b" \t\r\f").split(b"\n")
    return len(lines) - lines.count(b"")


def _first_error(found: Captures) -> int | None:
    node = found.root
    if not node.has_error:
        return None
    while not node.is_error:
        child = next((child for child in node.children if child.has_error), None)
        if child is None:
            break
        node = child
    return found.line(node.start_point[0])
