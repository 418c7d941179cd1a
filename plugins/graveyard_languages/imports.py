"""Reads the imports that take more than a query: lists, trees and computed paths."""

import re
from collections.abc import Iterator, Sequence
from sys import intern

from tree_sitter import Node

from graveyard.api import Import, ImportKind

_PLAIN_STRING = re.compile(r"""(["'`])((?:(?!\1|[$#]\{)[^\n])+)\1""")
_PHP_PATH = re.compile(
    r"""\(?\s*(__DIR__\s*\.|dirname\(__FILE__\)\s*\.)?\s*(["'])([^"'$]+)\2\s*\)?"""
)
_COMMENT = re.compile(r"//.*|/\*[\s\S]*?\*/")


def read_python(node: Node) -> Iterator[Import]:
    names = [
        "".join(_text(name.child_by_field_name("name") or name).split())
        for name in node.children_by_field_name("name")
    ]
    if module := node.child_by_field_name("module_name"):
        yield _at(node, "".join(_text(module).split()), names or ["*"])
    else:
        yield from (_at(node, name) for name in names)


def read_javascript(node: Node) -> Iterator[Import]:
    if node.type == "call_expression":
        callee = _text(node.child_by_field_name("function"))
        module = _literal(next(iter(_arguments(node)), None))
        if module and callee in ("import", "require", "require.resolve"):
            yield _at(node, module, kind=_dynamic_kind(node) if callee == "import" else "static")
        return
    holder = next((each for each in node.children if each.type == "import_require_clause"), node)
    if module := _literal(holder.child_by_field_name("source")):
        bindings = list(_javascript_bindings(node))
        is_type = _has(node, "type") or (bindings and all(is_type for _, is_type in bindings))
        yield _at(node, module, [name for name, _ in bindings], "type" if is_type else "static")


def _dynamic_kind(call: Node) -> ImportKind:
    """TypeScript also writes `import("x")` in types, where it loads nothing."""
    types = ("type_annotation", "type_alias_declaration")
    return "type" if any(node.type in types for node in _ancestors(call)) else "lazy"


def _javascript_bindings(statement: Node) -> Iterator[tuple[str, bool]]:
    """Each name that a statement takes, and whether it takes only its type."""
    for child in statement.children:
        for part in child.children if child.type == "import_clause" else [child]:
            if part.type in ("named_imports", "export_clause"):
                for specifier in part.named_children:
                    if name := specifier.child_by_field_name("name"):
                        yield _text(name), _has(specifier, "type")
            elif part.type in ("namespace_import", "namespace_export", "*"):
                yield "*", False
            elif part.type == "identifier":
                yield "default", False


def read_jvm(node: Node) -> Iterator[Import]:
    for path in _leaves(_statement(node, r"import\s+(?:static\s+)?").replace("`", "")):
        module, _, last = path.rpartition(".")
        yield _at(node, module, ["*"]) if last in ("*", "_") else _at(node, path)


def read_rust(node: Node) -> Iterator[Import]:
    if node.type == "macro_invocation":
        if path := _literal(node.named_children[-1].named_child(0)):
            yield _at(node, path, ["<path>"])
        return
    attributes = " ".join(_rust_attributes(node))
    kind: ImportKind = "optional" if "#[cfg" in attributes else "static"
    inline = _inline_modules(node)
    name = _text(node.child_by_field_name("name")).removeprefix("r#")
    if node.type == "extern_crate_declaration":
        yield _at(node, name, kind=kind)
    elif node.type == "use_declaration":
        for leaf in _leaves(_COMMENT.sub("", _text(node.child_by_field_name("argument")))):
            module = _from_file_module(leaf.removesuffix("::*").removesuffix("::self"), inline)
            yield _at(node, module, ["*"] if leaf.endswith("*") else [], kind)
    elif explicit := re.search(r'\bpath\s*=\s*"([^"]+)"', attributes):
        yield _at(node, explicit[1], ["<path>"], kind)
    else:
        yield _at(node, "::".join([*inline, name]), ["<mod>"], kind)


def _rust_attributes(item: Node) -> Iterator[str]:
    node = item.prev_sibling
    while node and node.type in ("attribute_item", "line_comment", "block_comment"):
        if node.type == "attribute_item":
            yield _text(node)
        node = node.prev_sibling


def _inline_modules(item: Node) -> list[str]:
    """The names of the `mod name { ... }` blocks around an item, outermost first."""
    modules = [node for node in _ancestors(item) if node.type == "mod_item"]
    return [_text(module.child_by_field_name("name")) for module in reversed(modules)]


def _from_file_module(path: str, inline: list[str]) -> str:
    """A path as it would be written outside the inline modules that it stands in."""
    parts = path.removeprefix("::").split("::")
    if not inline or parts[0] not in ("self", "super"):
        return "::".join(parts)
    base, parts = list(inline), parts[parts[0] == "self" :]
    while base and parts[:1] == ["super"]:
        base, parts = base[:-1], parts[1:]
    return "::".join(parts if parts[:1] == ["super"] else ["self", *base, *parts])


def read_php(node: Node) -> Iterator[Import]:
    if node.type == "namespace_use_declaration":
        text = re.sub(r"\b(?:function|const)\s", "", _statement(node, r"(?i)use\s+"))
        yield from (_at(node, leaf.lstrip("\\"), ["<use>"]) for leaf in _leaves(text))
    elif path := _PHP_PATH.fullmatch(_text(node.named_child(0))):
        yield _at(node, f"./{path[3].lstrip('/')}" if path[1] else path[3])


def read_ruby(node: Node) -> Iterator[Import]:
    arguments = _arguments(node)
    if arguments and (module := _literal(arguments[-1])):
        loader = _text(node.child_by_field_name("method"))
        if loader == "require_relative" and not module.startswith(("./", "../")):
            module = f"./{module}"
        yield _at(node, module, kind="lazy" if loader == "autoload" else "static")


def read_lua(node: Node) -> Iterator[Import]:
    loader, arguments = _text(node.child_by_field_name("name")), _arguments(node)
    kind: ImportKind = "static"
    if loader == "pcall" and arguments:
        loader, arguments, kind = _text(arguments[0]), arguments[1:], "optional"
    module = _literal(arguments[0]) if arguments else None
    if module and loader in ("require", "dofile", "loadfile"):
        yield _at(node, module, [] if loader == "require" else ["<path>"], kind)


def read_shell(node: Node) -> Iterator[Import]:
    argument = node.child_by_field_name("argument")
    if argument and argument.type != "process_substitution":
        yield _at(node, re.sub("[\"']", "", _text(argument)))


def _leaves(tree: str) -> Iterator[str]:
    """Multiplies out `a.{b, c.{d as e}}` to `a.b` and `a.c.d`."""
    prefixes = [""]
    for text, mark in re.findall(r"([^{},]*)([{},]|$)", tree):
        path = "".join(re.split(r"\sas\s|=>", text)[0].split())
        if mark == "{":
            prefixes.append(prefixes[-1] + path)
        elif path:
            yield prefixes[-1] + path
        if mark == "}" and len(prefixes) > 1:
            prefixes.pop()


def _statement(node: Node, keywords: str) -> str:
    """A statement without its opening keywords, its comments and its semicolon."""
    return re.sub(keywords, "", _COMMENT.sub("", _text(node)), count=1).strip().rstrip(";")


def _at(node: Node, module: str, names: Sequence[str] = (), kind: ImportKind = "static") -> Import:
    """Many files import the same things, so they share the strings."""
    line = node.start_point[0] + 1
    return Import(module=intern(module), line=line, names=tuple(map(intern, names)), kind=kind)


def _text(node: Node | None) -> str:
    return node.text.decode("utf-8", "replace") if node and node.text else ""


def _literal(node: Node | None) -> str | None:
    """The content of a string with nothing interpolated."""
    string = _PLAIN_STRING.fullmatch(_text(node))
    return string[2] if string else None


def _arguments(call: Node) -> list[Node]:
    arguments = call.child_by_field_name("arguments")
    return [each for each in arguments.named_children if not each.is_extra] if arguments else []


def _ancestors(node: Node) -> Iterator[Node]:
    while parent := node.parent:
        yield (node := parent)


def _has(node: Node, keyword: str) -> bool:
    return any(child.type == keyword for child in node.children)
