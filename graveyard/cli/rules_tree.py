"""`graveyard rules tree`."""

from collections.abc import Iterator
from pathlib import Path

import click
from tree_sitter import Node

from graveyard.cli.main import config_option, disable_plugin_option, with_flags
from graveyard.model.disk import real_path
from graveyard.model.errors import GraveyardError
from graveyard.model.parsed_file import ParsedFile
from graveyard.model.text import printable
from graveyard.pipeline.host import Graveyard

_DEEPEST_INDENT = 80
_WIDEST_TEXT = 50


@click.command("tree")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--line", type=click.IntRange(1), metavar="N", help="Only the nodes on this line.")
@config_option
@disable_plugin_option
def command(file: Path, line: int | None, **flags: object) -> None:
    """Print a file's syntax tree, with its fields, and its shared node names in brackets."""
    parsed = _parse(with_flags(**flags), file)
    click.echo(printable(f"language: {parsed.language.name}"))
    for row in _rows(parsed, line):
        click.echo(printable(row))


def _parse(host: Graveyard, path: Path) -> ParsedFile:
    if real_path(path).is_dir():
        raise GraveyardError(f"{path} is a folder. Give one source file.")
    # Opening it parses it in a worker first, where a grammar may crash without harm.
    with host.open(path) as project:
        for problem in project.guard.problems:
            if problem.stage in ("parse", "read"):
                raise GraveyardError(f"{path}: {problem.message}")
        file = next(iter(project.files.values()), None)
        text = project.read(file.path) if file else None
    if file is None or text is None:
        raise GraveyardError(f"{path} is not a text file.")
    language = host.toolkit.languages.detect(file.path, text)
    if language is None or not language.is_parsed:
        raise GraveyardError(f"There is no grammar for {path}. A plugin can add one.")
    if file.path not in project.outlines and file.reason:
        raise GraveyardError(f"{path} is not parsed, as its role is {file.role} ({file.reason}).")
    if (parsed := host.toolkit.parser.parse(file.path, text, language, file.role)) is None:
        raise GraveyardError(f"{path} has no script in it to parse.")
    return parsed


def _rows(parsed: ParsedFile, line: int | None) -> Iterator[str]:
    pending: list[tuple[Node, str | None, int]] = [(parsed.tree.root_node, None, 0)]
    while pending:
        node, field, depth = pending.pop()
        first = parsed.line(node)
        if line and not first <= line <= first + node.end_point[0] - node.start_point[0]:
            continue
        shared = [name for name, types in parsed.language.nodes.items() if node.type in types]
        words = [f"{field}:" if field else "", node.type if node.is_named else f'"{node.type}"']
        if node.is_named:
            words += [f"[{', '.join(shared)}]" if shared else "", _leaf_text(node)]
        yield f"{first:>4}  {'  ' * min(depth, _DEEPEST_INDENT)}{' '.join(filter(None, words))}"
        children = [(c, node.field_name_for_child(i)) for i, c in enumerate(node.children)]
        pending += ((c, name, depth + 1) for c, name in reversed(children) if c.is_named or name)


def _leaf_text(node: Node) -> str:
    if node.named_child_count:
        return ""
    text = (node.text or b"").decode(errors="replace")
    return f"`{text[:_WIDEST_TEXT]}{'...' if len(text) > _WIDEST_TEXT else ''}`"
