"""Takes the code cells out of a notebook, with the line of the JSON on which each line stands."""

import json
import re
from collections.abc import Iterator
from typing import Any

from graveyard.api import Embedded, GraveyardError

# Inside a JSON string every quote is escaped, so only a real key can match.
_SOURCE_KEY = re.compile(r'"(source|input)"\s*:\s*(?=["\[])')
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_MAGIC = re.compile(r"(\s*)(?:[\w, ]++=\s*+)?(?:%{1,2}[A-Za-z]|![^=])|(\s*)(?:pip|conda) install ")
_MAGICS_AROUND_CODE = re.compile(r"\s*%%(?:time|timeit|capture|prun|writefile \S+\.py)\b")


def cells(text: str) -> Embedded | None:
    """The code that a notebook runs. Its outputs and prose are left out."""
    try:
        notebook = json.loads(text)
        language = _kernel_language(notebook.get("metadata", {}))
        numbered = list(_code_lines(text, _cells(notebook), is_python=language == "python"))
    except (ValueError, RecursionError, AttributeError, TypeError, KeyError) as error:
        raise GraveyardError(
            f"It is not a notebook that Jupyter could open ({error}), so its code was not read."
        ) from error
    line_map = [line for line, _ in numbered]
    code = "".join(f"{line}\n" for _, line in numbered)
    return Embedded(language, code, [*line_map, line_map[-1] if line_map else 1])


def _kernel_language(metadata: dict[str, Any]) -> str:
    declared = metadata.get("kernelspec", {}).get("language")
    name = str(declared or metadata.get("language_info", {}).get("name") or "python").lower()
    return "python" if "python" in name else name


def _cells(notebook: dict[str, Any]) -> list[dict[str, Any]]:
    # Before version 4 of the format, cells were grouped in worksheets.
    sheets = notebook.get("worksheets", [notebook])
    return [cell for sheet in sheets for cell in sheet["cells"]]


def _code_lines(
    text: str, cells: list[dict[str, Any]], *, is_python: bool
) -> Iterator[tuple[int, str]]:
    sources = _sources(text)
    for cell in cells:
        source = cell.get("source", cell.get("input"))
        if source is None:
            continue
        # A cell's metadata or outputs may have keys of the same name, with other values.
        pieces = next((pieces for value, pieces in sources if value == source), [])
        if cell.get("cell_type") == "code":
            lines = _join(pieces)
            yield from _without_magics(lines) if is_python else lines


def _sources(text: str) -> Iterator[tuple[object, list[tuple[int, str]]]]:
    """Each value that may be a cell's source, with the line of each string in it."""
    decoder = json.JSONDecoder()
    line, position = 1, 0
    while key := _SOURCE_KEY.search(text, position):
        value, end = decoder.raw_decode(text, key.end())
        pieces = []
        for string in _STRING.finditer(text, key.end(), end):
            line += text.count("\n", position, string.start())
            position = string.start()
            pieces.append((line, json.loads(string[0])))
        line += text.count("\n", position, end)
        position = end
        yield value, pieces


def _join(pieces: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A string may hold several lines of code, or only part of one."""
    lines: list[tuple[int, str]] = []
    is_open = False
    for number, piece in pieces:
        parts = piece.replace("\r\n", "\n").split("\n")
        if is_open:
            lines[-1] = (lines[-1][0], lines[-1][1] + parts[0])
        lines += ((number, part) for part in parts[is_open:])
        is_open = bool(lines[-1][1])
        if not is_open:
            lines.pop()
    return lines


def _without_magics(lines: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """IPython's own syntax is not Python. Inside a block it leaves a `pass` in its place."""
    first = next((line for _, line in lines if line.strip()), "")
    if first.lstrip().startswith("%%") and not _MAGICS_AROUND_CODE.match(first):
        return
    is_continued = False
    for number, line in lines:
        magic = _MAGIC.match(line)
        if not magic and not is_continued:
            yield number, line
        elif magic and not is_continued and (indent := magic[1] or magic[2]):
            yield number, f"{indent}pass"
        is_continued = bool(magic or is_continued) and line.endswith("\\")
