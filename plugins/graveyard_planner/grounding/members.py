"""The methods and attributes of a project's classes, inherited ones included."""

import re
from collections import defaultdict
from typing import NamedTuple

from graveyard.api import Definition
from graveyard_planner.grounding import lexing, standard
from graveyard_planner.grounding.index import Index

_OWN_MEMBER = re.compile(r"(?:\b(?:self|this|cls)(?:\??\.|->)|@)(\w+)")
_CONSTRUCTORS = ("constructor", "__construct")
# Ruby's `include Auth`, PHP's `use Auth;` and a struct embedded in Go.
_MIXED_IN = re.compile(
    r"^\s*(?:include |extend |use |\*|(?=\w+\.))(?:\w+[.:\\]+)*([A-Z]\w*);?$", re.M
)
_DYNAMIC = re.compile(
    r"__getattr__|setattr\(self|__dict__\.update|method_missing|__get\b|__call\b|assign\(this"
    r"|\[\w+: string\]|@(?:Data|Getter|Setter|Builder|Value)\b|\bDeref\b"
)


class Members(NamedTuple):
    names: set[str]
    is_whole: bool
    """False when a library's base class, or some trick, may add more."""


class Classes:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._known: dict[str, Members] = {}
        # By parent, not by place: Go, Rust and C++ define methods outside their type.
        self._methods: dict[str, set[str]] = defaultdict(set)
        self._heirs: dict[str, list[str]] = defaultdict(list)
        for name, places in index.definitions.items():
            for _, definition in places:
                self._methods[definition.parent or ""].add(name)
                for base in _bases(definition) if definition.kind == "class" else ():
                    self._heirs[base].append(name)

    def members(self, name: str) -> Members:
        if name not in self._known:
            self._known[name] = Members(set(), True)  # A class may share its base's name.
            self._known[name] = self._gather(name)
        return self._known[name]

    def members_of_instance(self, name: str) -> Members:
        """A variable of one class may hold any of its subclasses."""
        return _united([self.members(each) for each in (name, *self._heirs[name])])

    def _gather(self, name: str) -> Members:
        if not self._index.is_class(name):
            return Members(set(standard.PLAIN_BASES.get(name, ())), name in standard.PLAIN_BASES)
        found = [Members(self._methods[name], True)]
        for path, definition in self._index.definitions[name]:
            if definition.kind == "class":
                found += self._read(path, definition)
        return _united(found)

    def _read(self, path: str, owner: Definition) -> list[Members]:
        code = self._index.code.get(path, "")
        lines = dict(enumerate(code.split("\n")[owner.line - 1 : owner.end_line], owner.line))
        names = set(_OWN_MEMBER.findall("\n".join(lines.values())))
        for inner in self._index.project.outlines[path].definitions:
            if inner.kind != "class" and owner.line < inner.line <= owner.end_line:
                if inner.name in _CONSTRUCTORS:
                    names.update(lexing.IDENTIFIER.findall(inner.signature))
                for number in range(inner.line, inner.end_line + 1):
                    lines.pop(number, None)
        # What is left outside the methods declares fields.
        fields = lexing.without_strings("\n".join(lines.values()))
        names.update(lexing.IDENTIFIER.findall(fields))
        embedded = [line.strip() for line in lines.values() if self._index.is_class(line.strip())]
        bases = [*_bases(owner), *_MIXED_IN.findall(fields), *embedded]
        is_whole = owner.name not in bases and not _DYNAMIC.search(code)
        return [Members(names, is_whole), *map(self.members, bases)]


def _bases(definition: Definition) -> list[str]:
    header = re.split(r" implements |\{", definition.signature.partition(definition.name)[2])[0]
    header = re.sub(r"<[^<>]*>|\[[^\]]*\]|\b(?:val|var) \w+: *\w+", "", header)
    return re.findall(r"\b(?:[A-Z]\w*|dict|list|set|tuple|str)\b(?![.:]+\w)", header)


def _united(several: list[Members]) -> Members:
    names = set[str]().union(*(each.names for each in several))
    return Members(names, all(each.is_whole for each in several))
