"""Takes the scripts out of a page or a component, and keeps them on their lines."""

import re
from collections.abc import Iterator

from graveyard.api import Embedded, Import

_OPENING = re.compile(r"<!--|<script(?=[\s>])", re.IGNORECASE)
# An attribute's value may hold `>`, as in Vue's generic="T extends Map<string, number>".
_REST_OF_TAG = re.compile(r"""(?:[^<>"']++|"[^"]*+"|'[^']*+')*+>""")
_CLOSING = re.compile(r"</script\s*>|\Z", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""([\w:-]++)(?:\s*+=\s*+(?:"([^"]*)"|'([^']*)'|([^\s>]+)))?""")
_CODE_TYPE = re.compile(r"|module|(?:text|application)/(?:(?:java|ecma|type)script|babel|jsx)")
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^---", re.DOTALL | re.MULTILINE)
_DIALECTS = {"ts": "typescript", "typescript": "typescript", "tsx": "tsx"}


def scripts(text: str) -> Embedded | None:
    """The scripts of an HTML, Vue or Svelte file."""
    return _gather(text, "javascript", [])


def astro(text: str) -> Embedded | None:
    """The front matter and scripts of an Astro component, which are all TypeScript."""
    front = _FRONT_MATTER.match(text)
    return _gather(text, "typescript", [front.span(1)] if front else [])


def _gather(text: str, language: str, spans: list[tuple[int, int]]) -> Embedded | None:
    imports = []
    line, counted = 1, 0
    for attributes, tag, start, end in _script_elements(text, spans[-1][1] if spans else 0):
        if not _CODE_TYPE.fullmatch(attributes.get("type", "").lower()):
            continue
        if source := attributes.get("src"):
            line, counted = line + text.count("\n", counted, tag), tag
            imports.append(Import(module=source, line=line, names=("<script>",)))
        if text[start:end].strip():
            spans.append((start, end))
            language = _DIALECTS.get(attributes.get("lang", ""), language)
    if not spans and not imports:
        return None
    return Embedded(language, _keep_only(text, spans), imports=imports)


def _script_elements(text: str, position: int) -> Iterator[tuple[dict[str, str], int, int, int]]:
    """The attributes of each, with the offsets of its tag and of its content's start and end."""
    while opening := _OPENING.search(text, position):
        position = opening.end()
        if opening[0] == "<!--":
            position = text.find("-->", opening.start())
            if position < 0:
                return
        elif tag := _REST_OF_TAG.match(text, position):
            closing = None if tag[0].endswith("/>") else _CLOSING.search(text, tag.end())
            position = closing.start() if closing else tag.end()
            found = _ATTRIBUTE.findall(tag[0])
            attributes = {name.lower(): "".join(values).strip() for name, *values in found}
            yield attributes, opening.start(), tag.end(), position


def _keep_only(text: str, spans: list[tuple[int, int]]) -> str:
    pieces: list[str] = []
    position = 0
    for start, end in spans:
        breaks = text.count("\n", position, start)
        # Two scripts on one line must not run together.
        pieces += ("\n" * breaks or (";" if pieces else ""), text[start:end])
        position = end
    return "".join(pieces)
