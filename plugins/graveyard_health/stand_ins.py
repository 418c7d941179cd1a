"""Places where the code says, in a comment or to its user, that it is not the real thing yet."""

import re
from collections.abc import Iterator

from graveyard.api import FastPattern, HealthFacts, Project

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
_STATUS_CODE = re.compile(r"\b501\b|status")


def find_stand_ins(project: Project) -> Iterator[HealthFacts.Todo]:
    """Each line of the own source that admits it, with the words that do."""
    for file in (each for each in project.own_files if each.role == "source"):
        text = (project.read(file.path) or "").lower()
        if not _ANY.search(text):
            continue
        for number, line in enumerate(text.split("\n"), 1):
            if (found := _ADMISSION.search(line)) and not _STATUS_CODE.search(line):
                words = found[0].rstrip(" (")
                yield HealthFacts.Todo(citation=project.cite(file.path, number), text=words)
