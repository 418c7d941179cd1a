"""Functions whose own text admits that they do not do what their name says."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graveyard.api import Citation, Project, TreeFile
from graveyard_intent.claims.words import key_words
from graveyard_intent.markdown import shorten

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
