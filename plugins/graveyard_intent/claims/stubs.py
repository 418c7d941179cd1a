"""Code that does not do what its name says."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graveyard.api import Citation, Definition, FastPattern, Project, TreeFile
from graveyard_intent.claims.words import key_words
from graveyard_intent.markdown import line_at, shorten

_HINTS = (" real ", "mock", "simulated", "stub", "placeholder", "todo", "unimpl", "dummy", "fake")
_ADMISSION = re.compile(
    r"""(?:\#|//|;|\*)\ *(?:
          (?:this\ is\ a\ )?placeholder(?:\ \w+)?\ *(?:$|-|for)
        | (?:for\ now,?\ )?(?:we'll\ |just\ )*(?:return|use)\ (?:\w+\ )?(?:mock|dummy|fake)\b
        | (?:this\ is\ a\ )?(?:mock|simulated|stub)\ (?:implementation|response|result)
        | .{,60}\bin\ (?:a\ )?real\ (?:implementation|app|application|system|version)
      )
      | (?P<todo>(?:\#|//|;)\ *todo\b|\b(?:todo|unimplemented)!\()""",
    re.MULTILINE | re.VERBOSE,
)
# In a longer function the remark is about one of its steps, and a TODO nearly always is.
_LONGEST_STUB = 40
_LONGEST_TODO = 5
# These only withhold support from a claim, so they are wider than the admissions that deny one.
_FAKE_FILE = re.compile(r"(?i)(?:^|[/_.-])(?:mock|fake|dummy|stub)")
_FAKING = FastPattern(
    r"""(?:\b|_|(?-i:(?=[A-Z])))(?:mock|fake|dummy)(?:ed)?(?:[_.:]\w|(?-i:[A-Z])|\ (?:data|res))
      | in\ (?:a\ |the\ )?(?:real|full|actual)[\ -](?:implementation|app|system|version|world)
      | real\ implementation | (?:placeholder|stub)\ (?:implementation|logic)
      | in\ production,?\ (?:this|we|you)\ would | replace\ (?:this\ )?with\ (?:real|actual)
      | (?:\#|//)\ *(?:for\ now,?\ )?(?:just\ )?
        (?:simulated?\ |pretend\ |placeholder\ *(?:$|[-:])|return\ hard-?coded)
      | (?:confidence|sentiment|similarity|prediction|relevance|usage|score|is_?(?:fake|real))
        ["']?\ *[:=][^\n;]{,40}rand(?:om)?\b""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_REMARK = re.compile(r'(?s:""".*?"""|/\*.*?\*/)|(?:^|\s)(?:#|//).*')
_SIGNATURE = re.compile(r"(?s).*?(?:\{\s|\{(?=\})|:\s*\n|\): |=>(?!\s*\{)|\n(?!\s*\{)|\Z)")
_IDLE = re.compile(
    r"""(?:[\s;}]|pass\b|end\b|\.\.\.|(?:print\w*!?|console\.\w+|log\w*\.\w+|alert)\(.*
      | (?:raise|throw|panic|todo!|unimplemented!|fatalError)\W.*
      | return\b\ *(?:none|null|nil|true|false|[\d.]+|"[^"\n]*"|'[^'\n]*'|\[\]|\{\})?)*+""",
    re.IGNORECASE | re.VERBOSE,
)
_CALL = re.compile(r"\b(\w++)\(")
_LONGEST_IDLE = 15


class Stub(NamedTuple):
    name: str
    words: frozenset[str]
    """The stems of its name."""
    context: frozenset[str]
    """The stems of its class and its file."""
    admission: str
    citation: Citation


def _admissions(text: str) -> Iterator[tuple[int, str, re.Match[str]]]:
    lower = text.lower()
    hints = [hint for hint in _HINTS if hint in lower]
    for number, line in enumerate(text.split("\n"), 1) if hints else ():
        said = line[:200].lower()
        for hint in hints:
            if hint in said and (found := _ADMISSION.search(said)):
                yield number, line, found
                break


def find_stubs(project: Project, file: TreeFile) -> Iterator[Stub]:
    outline = project.outlines.get(file.path)
    if outline is None or "mock" in file.path.lower():
        return
    for line, text, found in _admissions(project.read(file.path) or ""):
        if outline.is_test_line(line):
            continue
        around = (each for each in outline.definitions if each.line <= line <= each.end_line)
        inner = max(around, key=lambda each: each.line, default=None)
        longest = _LONGEST_TODO if found["todo"] else _LONGEST_STUB
        if inner and inner.kind != "class" and inner.end_line - inner.line <= longest:
            stem = file.path.rpartition("/")[2].partition(".")[0]
            yield Stub(
                name=inner.name,
                words=frozenset(key_words(inner.name)),
                context=frozenset(key_words(f"{inner.parent or ''} {stem}")),
                admission=shorten(text.strip(" \t#/;*"), 80),
                citation=project.cite(file.path, line),
            )


def find_fake(project: Project, path: str, definition: Definition | None) -> Citation | None:
    """Where a file fakes a result, or the code traced in it is idle or calls a stand-in."""
    text = project.read(path) or ""
    if _FAKE_FILE.search(path):
        return project.cite(path)
    outline = project.outlines.get(path)
    for found in _FAKING.finditer(text):
        line = line_at(text, found.start())
        if not (outline and outline.is_test_line(line)):
            return project.cite(path, line)
    lines = text.split("\n")
    first, last = (definition.line, definition.end_line) if definition else (1, len(lines))
    inside = [each for each in _functions(project, path) if first <= each.line <= last]
    idle = [each for each in inside if _is_idle(_body(lines, each))]
    if len(idle) > len(inside) / 2:
        return project.cite(path, idle[0].line)
    called = set(_CALL.findall("\n".join(lines[first - 1 : last])))
    for other in (path, *sorted(project.graph.imports.get(path, ()))):
        if callees := [each for each in _functions(project, other) if each.name in called]:
            lines = (project.read(other) or "").split("\n")
            for callee in callees:
                body = _body(lines, callee)
                is_unwritten = _is_idle(body) and re.search("(?i)todo|implemented", body)
                if is_unwritten or (other != path and _FAKING.search(body)):
                    return project.cite(other, callee.line)
    return None


def _functions(project: Project, path: str) -> list[Definition]:
    outline = project.outlines.get(path)
    definitions = outline.definitions if outline else ()
    return [each for each in definitions if each.kind != "class" and not each.is_test]


def _body(lines: list[str], function: Definition) -> str:
    return "\n".join(lines[function.line - 1 : function.end_line])


def _is_idle(function: str) -> bool:
    """Whether it at most logs, throws or returns a constant."""
    code = _REMARK.sub("", function)
    if code.count("\n") > _LONGEST_IDLE:
        return False
    return bool(_IDLE.fullmatch(_SIGNATURE.sub("", code, count=1)))
