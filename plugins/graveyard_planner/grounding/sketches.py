"""What a sketch of code defines, imports and uses."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from graveyard_planner.grounding import lexing
from graveyard_planner.grounding.files import matching
from graveyard_planner.grounding.index import Index

_DEFINED = re.compile(
    r"\b(?:def|fn|fun|func|function|class|struct|enum|interface|trait|type) +(?:\([^)]*\) *)?(\w+)"
    r"|\b(?:self|this)\.(\w+) *(?::[^=\n]+)?=(?!=)"
    r"|^(?:export )?(?:const |let |var )?(\w+) *(?::[^=\n]+)?=(?!=)"
    r"|^[ \t]+(\w+)\??: *[A-Za-z][\w\[\]<>|. ]*(?:=.*|;)?$"
    r"|^[ \t]*(?:(?!return|new|await|if|else|for|while)[\w<>\[\]]+ +)*"
    r"(\w+)\([^()\n]*\)(?:: [^{\n]+)? *\{",
    re.MULTILINE,
)
_PARAMETERS = re.compile(
    r"\b(?:def|fn|fun|func|function) *\w*\(([^)]*)|\(([^()]*)\)[^()\n]*(?:=>|\{)"
    r"|\b(?:const|let|var) [\[{]([^=]*)=|\b(\w+) =>|\b(?:lambda|for) ([\w, ]+)"
)
_IMPORT = re.compile(
    r"^[ \t]*(?:from (?P<dotted>[\w.]+) import (?P<names>\([^)]*\)|.*)"
    r"|(?:import|const) (?P<bound>[\w\s{},*]+?)(?:from |= require\()"
    r"['\"](?P<quoted>[^'\"\n]+)['\"].*"
    r"|(?:import|use|using) (?P<whole>.*))",
    re.MULTILINE,
)
_USE = re.compile(rf"(?<![\w.>:@])(?P<name>{lexing.CHAIN})(?P<call>\()?")


class Import(NamedTuple):
    module: str
    """As a path with no extension, or its end."""
    names: list[str]
    """What it takes from the module."""
    bound: list[str]
    is_own: bool
    package: str = ""
    """The first name of a dotted import."""


def defined_names(code: str) -> set[str]:
    return {"".join(groups) for groups in _DEFINED.findall(lexing.without_strings(code))}


def local_names(code: str) -> set[str]:
    """Parameters and variables. Their types' names begin with a capital, and are not among them."""
    lists = " ".join("".join(groups) for groups in _PARAMETERS.findall(code))
    return set(re.findall(r"(?<![\w.])[a-z_]\w*+(?![.(])", lists))


def uses(code: str) -> Iterator[str]:
    """Every call and every chain of attributes."""
    for found in _USE.finditer(lexing.without_strings(_IMPORT.sub("", code))):
        if found["call"] or lexing.SEPARATOR.search(found["name"]):
            yield found["name"]


def imports(code: str, path: str, index: Index) -> Iterator[Import]:
    for found in _IMPORT.finditer(lexing.without_comments(code)):
        listed = found["names"] or found["bound"] or found["whole"] or ""
        bound = lexing.IDENTIFIER.findall(listed)
        if dotted := found["dotted"]:
            rest = dotted.lstrip(".")
            dots, package = len(dotted) - len(rest), rest.partition(".")[0]
            module = rest.replace(".", "/")
            module = _beside(path, "../" * (dots - 1) + module) if dots else module
            is_own = dots > 0 or (package in index.modules and package not in index.libraries)
            yield Import(module, _taken(listed), bound, is_own, package)
        elif quoted := found["quoted"]:
            module = _beside(path, quoted) if quoted.startswith(".") else quoted[2:]
            is_own = quoted.startswith((".", "@/", "~/"))
            yield Import(module, _taken(listed.partition("{")[2]), bound, is_own)
        elif bound and bound[0] != "crate" and bound[0] not in index.modules:
            yield Import("", [], bound, is_own=False)


def module_files(module: str, paths: list[str]) -> list[str]:
    """The files that an import may mean."""
    stems: dict[str, list[str]] = {}
    for path in paths:
        stem = posixpath.splitext(path)[0]
        for name in {path, stem, re.sub(r"/(?:index|__init__)$", "", stem)}:
            stems.setdefault(name, []).append(path)
    found = matching(module, stems) or matching(module.removesuffix(".js"), stems)
    return [path for stem in found for path in stems[stem]]


def _taken(listed: str) -> list[str]:
    return re.findall(r"(?:^|[,(])\s*(?:type )?(\w+)", listed)


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
