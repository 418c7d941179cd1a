"""Places where the code says, in a comment or to its user, that it is not the real thing yet."""

import re
from collections.abc import Iterator

from graveyard.api import FastPattern, HealthFacts, Project
from graveyard_health.todos import comment_pattern

_ADMISSIONS = (
    "for now",
    "in a real ",
    "would go here",
    "not implemented",
    "not_implemented",
    "not yet implemented",
    "notimplementedexception",
    "unimplemented!(",
    "todo!(",
    "coming soon",
    "placeholder for",
    "placeholder implementation",
)
_ADMISSION = re.compile(rf"(?<![a-z])(?:{'|'.join(map(re.escape, _ADMISSIONS))})(?:(?<= )\w+)?")
_ANY = FastPattern(_ADMISSION.pattern)
_STYLES = (".css", ".scss", ".sass", ".less")
_STATUS_CODE = re.compile(r"\b501\b|status")
# Outside a comment, these are ordinary words: "Skip for now".
_ONLY_IN_COMMENTS = ("for now", "placeholder for")
_EXPLAINS = re.compile(r"\b(?:use[ds]?|using) .{,200}placeholder for(?! now)")


def find_stand_ins(project: Project) -> Iterator[HealthFacts.Todo]:
    """Each line of the own source that admits it, with the words that do."""
    sources = (each for each in project.own_files if each.role == "source")
    # A style sheet has rules for a "coming soon" page whether or not there is one.
    for file in (each for each in sources if not each.path.endswith(_STYLES)):
        text = (project.read(file.path) or "").lower()
        if not _ANY.search(text):
            continue
        needs_comments = any(words in text for words in _ONLY_IN_COMMENTS)
        comments = _only_comments(file.path, text) if needs_comments else text
        lines = zip(text.split("\n"), comments.split("\n"), strict=True)
        for number, (line, comment) in enumerate(lines, 1):
            found = _ADMISSION.search(line)
            if not found or _STATUS_CODE.search(line) or _EXPLAINS.search(line):
                continue
            words = found[0].rstrip(" (")
            if words in comment or words not in _ONLY_IN_COMMENTS:
                yield HealthFacts.Todo(citation=project.cite(file.path, number), text=words)


def _only_comments(path: str, text: str) -> str:
    """The comments, each on the line where it was."""
    kept, end = [], 0
    for token in comment_pattern(path, text).finditer(text):
        if token["comment"]:
            kept += ["\n" * text.count("\n", end, token.start()), token[0]]
            end = token.end()
    return "".join(kept) + "\n" * text.count("\n", end)
