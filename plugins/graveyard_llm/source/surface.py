"""What a program shows its users: routes, commands and titles. They tell what it is for."""

import re
from collections.abc import Iterator

from graveyard.api import Citation, Project, listing
from graveyard_llm.numbered_evidence import Entry, Section

_MOST_FILES = 200
_MOST_NAMES = 12
_MOST_CHARACTERS = 200_000
_ROUTE = r"""["'`](/[\w/:{}<>.*-]{1,50})["'`]"""
_NAME = r"""["'`]([\w-]{2,30})[ "'`]"""
_WORDS = r"""["'`]([^\W_][^"'`<>{}$=;\\\n]{2,60})["'`]"""
_SHOWN = {
    "Routes": (
        r"\b(?:app|api|routes?|server|blueprint|mux|r|e|Route|(?:\w{1,20}_)?(?:bp|router)|http)"
        rf"(?:\.|::)(?i:route|(?:map)?(?:get|post|put|delete)|patch|handle(?:func)?)\( ?{_ROUTE}",
        rf"(?:Mapping|#\[(?:get|post)|@Path)\((?:(?:value|path) ?= ?)?{_ROUTE}",
        rf"(?:<Route path=|\bpath: ?|^ {{0,8}}(?:get|post) ){_ROUTE}",
        r"""\bpath\(["']([\w/:<>-]{1,50})["'], ?(?:views|include|\w{1,40}\.as_view)""",
    ),
    "Commands": (
        rf"\b(?:add_parser|[Cc]ommand|CommandHandler|subcommand)\((?:name ?= ?)?{_NAME}",
        r"@\w{1,30}\.command\(\)\s{1,20}(?:async )?def (\w{2,30})",
        rf"(?:\bUse: {{1,10}}|SlashCommandBuilder\(\)\s{{0,20}}\.setName\(){_NAME}",
        r"""\b(?:add_argument|option)\(\s{0,20}(?:["']-\w["'], )?["'](--[\w-]{2,30})""",
    ),
    "Titles": (
        r"<title>\s{0,20}([^\W_][^<>{}$\n]{2,60})</title>",
        rf"\b(?:set_?(?:[Ww]indow_?)?(?:[Tt]itle|[Cc]aption)|title|JFrame|navigationTitle)\({_WORDS}",
        rf"(?:InitWindow|CreateWindow|\.create_window)\((?:\w{{1,30}}, ?){{0,2}}{_WORDS}",
        rf"(?:<Window [^<>]{{0,600}}Title=|\bdocument\.title = ){_WORDS}",
        rf"AppBar\(\s{{0,40}}title: (?:const )?Text\({_WORDS}",
    ),
}
_PATTERNS = {kind: re.compile("|".join(forms), re.MULTILINE) for kind, forms in _SHOWN.items()}


def surface(project: Project) -> Section:
    found: dict[str, dict[str, Citation]] = {kind: {} for kind in _PATTERNS}
    sources = [file for file in project.own_files if file.role == "source"]
    for file in sorted(sources, key=lambda file: file.path.count("/"))[:_MOST_FILES]:
        # A notebook's outputs are data.
        text = "" if file.path.endswith(".ipynb") else project.read(file.path) or ""
        for kind, names in found.items():
            for name, line in _matches(kind, text[:_MOST_CHARACTERS]):
                if len(names) == _MOST_NAMES:
                    break
                names.setdefault(name, project.cite(file.path, line))
    entries = [
        Entry(kind, tuple(names.values())[:2], listing(list(names), _MOST_NAMES))
        for kind, names in found.items()
        if names
    ]
    return Section("What its users see", entries)


def _matches(kind: str, text: str) -> Iterator[tuple[str, int]]:
    for match in _PATTERNS[kind].finditer(text):
        # With its slash, a route would be hidden as an absolute path.
        yield match[match.lastindex or 0].lstrip("/"), text.count("\n", 0, match.start()) + 1
