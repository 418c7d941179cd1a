"""What the code offers a user, under the very names that stand in it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from math import sqrt

from graveyard.api import ArchitectureFacts, Definition, Project, split_words, word_stem

Offer = ArchitectureFacts.Offer

_MOST_FILES = 150
_MOST_OF_A_KIND = 12
_MOST_COMMITS = 300
_README_OPENING = 500
_LONGEST_NAME = 30
_LEAST_LINES = 5
_LEAST_PAGE_LINES = 20
_BESIDE_THE_PRODUCT = re.compile(
    r"(?i)(?:^|/)(?:examples?|samples?|demos?|docs?|bench\w*|stories|migrat(?:e|ions)|mocks?|tools"
    r"|archived?|legacy|backups?)/|\.config\.|\.d\.ts$|(?:^|/)(?-i:scripts)/"
    r"|(?:^|/)(?:mocks?|tests?|utils?|helpers?|debug|errors?)\.\w+$|\.(?:sh|bash)$|_helpers?\."
)
# Each starts its line, so what is commented out is not found.
_DECLARED = {
    "route": re.compile(
        r"""[ \t]*(?:@\w+\.(?:route|get|post|put|patch|delete)\("""
        r"""|@(?:Get|Post|Put|Delete)Mapping\("""
        r"""|(?:app|server|\w*[rR]outer)\.(?:get|post|put|patch|delete|route)\("""
        r"""|\w+\.(?:GET|POST|PUT|DELETE|HandleFunc)\(|Route::(?:get|post|put|delete)\("""
        r"""|(?:#\[)?(?:get|post)[ (](?=["']/)|path\(|#\[Route\(|<Route path=)"""
        r"""["'](?P<name>/?[A-Za-z][\w/-]{2,28})["']"""
    ),
    "command": re.compile(
        r"""[ \t]*(?:(?:\w+ = )?\w+\.add_parser\(|@?\w*\.command\(|Use: +)"""
        r"""["'](?P<name>[a-z][\w-]{1,20})["' ]"""
    ),
    "option": re.compile(
        r"""[ \t]*@?\w*\.(?:add_argument|option)\((?:["']-\w["'], *|["']-\w, *(?=-))?"""
        r"""["']?(?P<name>--[a-z][\w-]{2,24})"""
    ),
}
# What something else starts: for each kind, the file and the line in it that say so.
_STARTED = {
    "extension": (re.compile(r"(?:[^/]+/)?manifest\.json"), re.compile(r'"(manifest_version)"')),
    "schedule": (
        # Not those that only look after the repository.
        re.compile(
            r"\.github/workflows/(?!.*(?:codeql|stale|depend|secur|test|ci\b|lint)).+\.ya?ml"
        ),
        re.compile(r"^\s*- (cron):"),
    ),
}
_GENERATED = re.compile(r"(?i)\bgenerated (?:by|from|with)\b|auto-?generated")
_PAGE = re.compile(r"(?:^|/)(?:app|routes)/(?:.*/)?(?P<name>[a-z][\w-]+)/\+?page\.\w+$")
_SCREEN = re.compile(r"[A-Z]\w+(?:Activity|Fragment|Screen|Page|Scene|ViewController|Controller)")
# Any project has these, so they say nothing of this one.
_ANY_PROJECTS = re.compile(
    r"main|init\w*|app\w*ion|app|index|run|start|set|up|setup|get|new|create|update|render|build"
    r"|add|edit|delete|remove|show|list|base|view|api|v\d|health|ping|status|version|help|usage|test"
    r"|debug|error|admin|home|not|found|page|screen|activity|fragment|controller|to|string|equals"
    r"|hash|code|component|config\w*|services?|data|default|layout|root|provider|use|load|is|do"
    r"|constructor|args|parse|process|event|bind|holder|from|json|options|item|result|state|async"
    r"|log(?:in|out)|sign(?:in|up)?|in|register|auth\w*|forgot|reset|password|users?|about|draw"
    r"|nav(?:bar)?|header|footer|call|request|response|dispose|builder|host|content|name|title"
    r"|terms|privacy|policy|legal|imprint|cookies?|contact|faq|settings|profile|account|dashboard"
    r"|ready|callback|success|done|verbose|quiet|mouse|click|key(?:down|up)|examples?|samples?"
    r"|demo|oauth|access|token"
)
# A hook's address is often its secret, and is not masked where no telling name holds it.
_LIKE_A_TOKEN = re.compile(r"(?=[A-Za-z0-9]*\d)[A-Za-z0-9]{12}|(?:[a-z]{,2}[A-Z]){6}")
# A framework calls these, or they only serve the rest.
_PLUMBING = re.compile(
    r"[_~\[]|on[a-z]{4,7}$|(?:[oO]n|handle|component|view|scene|application|use|is|set)[A-Z_]"
    r"|(?:table|collection)View$|generateMetadata$|(?:get|generate)(?:Static|ServerSide)P"
)


def find_offers(project: Project) -> tuple[Offer, ...]:
    """Some of each kind, from the files that are longest and were changed most."""
    paths = _main_files(project)
    kinds = (
        *(_on_lines(project, paths, kind, mark.match) for kind, mark in _DECLARED.items()),
        _screens(project, paths),
        _functions(project, paths),
    )
    named = (offer for kind in kinds for offer in islice(_telling(kind), _MOST_OF_A_KIND))
    return (*named, *(offer for kind in _STARTED for offer in islice(_started(project, kind), 1)))


def _main_files(project: Project) -> list[str]:
    changed = Counter(each.path for commit in project.history.changes.values() for each in commit)
    sources = [file for file in project.own_files if file.role == "source"]
    sources = [file for file in sources if not _BESIDE_THE_PRODUCT.search(file.path)] or sources
    # A page beside a program in another language is mostly the shell that an export wrote.
    code = [file for file in sources if not file.path.endswith(".html")]
    if 2 * sum(file.lines for file in code) > sum(file.lines for file in sources):
        sources = code
    sources.sort(key=lambda file: -sqrt(file.lines) * max(changed[file.path], 1))
    paths = [file.path for file in sources[:_MOST_FILES]]
    return [path for path in paths if not _GENERATED.search(project.read(path) or "", 0, 300)]


def _telling(offers: Iterator[Offer]) -> Iterator[Offer]:
    """Each has a word of its own, so that three of them show three things."""
    seen: set[str] = set()
    for offer in offers:
        words = _own_words(offer.name)
        if words and words[0] not in seen and not _LIKE_A_TOKEN.search(offer.name):
            seen.update(words)
            yield offer


def _own_words(text: str) -> list[str]:
    words = (word.lower() for word in split_words(text))
    return [word_stem(word) for word in words if word[2:] and not _ANY_PROJECTS.fullmatch(word)]


def _on_lines(
    project: Project, paths: Iterable[str], kind: str, find: Callable[[str], re.Match[str] | None]
) -> Iterator[Offer]:
    """Each line on which something is found. The first group is its name."""
    for path in paths:
        for at, line in enumerate((project.read(path) or "").split("\n"), 1):
            if found := find(line):
                yield Offer(kind=kind, name=found[1], citation=project.cite(path, at))


def _started(project: Project, kind: str) -> Iterator[Offer]:
    file, mark = _STARTED[kind]
    return _on_lines(project, filter(file.fullmatch, project.files), kind, mark.search)


def _screens(project: Project, paths: list[str]) -> Iterator[Offer]:
    for path in (each for each in paths if project.files[each].lines >= _LEAST_PAGE_LINES):
        name = path.rpartition("/")[2].partition(".")[0]
        if page := _PAGE.search(path):
            yield Offer(kind="page", name=page["name"], citation=project.cite(path))
        elif _SCREEN.fullmatch(name):
            yield Offer(kind="part", name=name, citation=project.cite(path))


def _functions(project: Project, paths: list[str]) -> Iterator[Offer]:
    """The best of each file, and then the next of each."""
    subjects = " ".join(commit.subject for commit in project.history.commits[:_MOST_COMMITS])
    readme = next((path for path in project.files if path.lower().startswith("readme")), None)
    opening = (readme and project.read(readme)) or ""
    spoken_of = Counter({*_own_words(subjects)})
    spoken_of.update(dict.fromkeys(_own_words(opening[:_README_OPENING]), 2))
    ranked = {path: _doing_most(project, path, spoken_of) for path in paths[:_MOST_OF_A_KIND]}
    best = [(path, each) for n in range(3) for path in ranked for each in ranked[path][n : n + 1]]
    for path, each in best:
        yield Offer(kind="function", name=each.name, citation=project.cite(path, each.line))


def _doing_most(project: Project, path: str, spoken_of: Counter[str]) -> list[Definition]:
    """A name counts for more if the README or the commits speak of it."""
    if (outline := project.outlines.get(path)) is None:
        return []

    def worth(each: Definition) -> float:
        echo = sum(spoken_of[word] for word in _own_words(each.name)[:2])
        return sqrt(each.complexity) * (1 + echo) * (1 + each.is_public)

    found = [
        each
        for each in outline.definitions
        if each.kind != "class" and each.name != each.parent and not outline.is_test_line(each.line)
        if each.end_line - each.line >= _LEAST_LINES - 1 and len(each.name) < _LONGEST_NAME
        # One word, such as `send`, seldom says what is done, and is often a framework's hook.
        if len(split_words(each.name)) > 1
        if _own_words(each.name) and not _PLUMBING.match(each.name)
    ]
    return sorted(found, key=worth, reverse=True)
