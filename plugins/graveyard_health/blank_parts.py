"""Pages, controllers and the like that were given a file and a name, and nothing more."""

import re
from collections.abc import Iterator

from graveyard.api import Project, TreeFile, is_archive_or_exercise, split_words
from graveyard_health.todos import comment_pattern

_MOST_LINES, _MOST_BYTES = 30, 2_000
# Elsewhere, an empty class is often a marker, an error or a base.
_PART = re.compile(
    r"(?i)(?:^|/)(?:pages|screens|views|components|controllers|routes|scenes|services)/"
    r"|(?:page|screen|view|controller|service|manager|activity|fragment)\.\w+$"
)
# Not Ruby or Elixir, where an empty controller or view still shows its template.
_CODE = re.compile(
    r"\.(?:[jt]sx?|vue|svelte|component\.html|py|php|cs|java|kt|swift|dart|go|rs|c|cpp|lua)$"
)
# A framework asks for these, whether or not they have anything to do.
_ASKED_FOR = re.compile(
    r"(?i)(?:^|/)(?:__init__|mod|lib|doc|package-info|types?|\+?(?:layout|loading|default|error)"
    r"|\+page\.server|controller|app(?:lication)?\w*)\.\w+$|base|abstract|mock|stub|\.d\.ts$"
    r"|\.(?:component|module|page|cshtml|razor|xaml)\.(?:ts|cs)$|/index\.(?:[jt]s|php)$"
)
# These have done their job once they show their name.
_A_NOTICE = re.compile(r"(?i)load|spinner|not.?found|error|\b[45]\d\d\b")
# It has a style, shows a value, or hands on to other code.
_DOES_SOMETHING = re.compile(
    r"""\bclass(?:Name)?= | \{\.\.\. | >[^<>]*\{[^<>]*</(?!script|style) | <[A-Z](?!iew|ext)
      | <(?!template|script|style)\w+\ [:@\w] | \bexport\ +[*{]\s*\w | \w\(\s*[\w'"]
      | \bimport\ (\w{1,60})\ [^{}()]{,200}export\ default\ \1""",
    re.VERBOSE,
)
_SET_UP = re.compile(
    r"(?m)^[ \t#]*(?:import|using|from|package|use|namespace|include) .*|^[ \t]*@[A-Z]\w+$"
    r"|\b(?:extends|implements) [\w.]+|(?<=\bclass )(\w+) *:[^{\n]*"
)
_DECLARING = frozenset(
    """export default const function return class public private final internal open void def pass
    async null php script setup lang ts template style scoped div main section p h span works page
    screen view component text react fc props start update""".split()  # noqa: SIM905
)


def find_blank_parts(project: Project) -> Iterator[str]:
    """Their paths."""
    for file in filter(_may_be_one, project.own_files):
        text = project.read(file.path)
        if text is not None and _is_blank(file.path, text):
            yield file.path


def _may_be_one(file: TreeFile) -> bool:
    path, is_short = file.path, file.lines <= _MOST_LINES and file.size <= _MOST_BYTES
    if file.role != "source" or not is_short or is_archive_or_exercise(path):
        return False
    return bool(_CODE.search(path) and _PART.search(path) and not _ASKED_FOR.search(path))


def _is_blank(path: str, text: str) -> bool:
    """Whether it has no word but those of its own path, and those that declare a thing."""
    code = comment_pattern(path, text).sub(lambda each: "" if each["comment"] else each[0], text)
    if _DOES_SOMETHING.search(code) or (code.strip() and _A_NOTICE.search(path.rpartition("/")[2])):
        return False
    words = {word.lower() for word in split_words(_SET_UP.sub(r"\1", code)) if word.isalpha()}
    if not words and "import " in code:
        return False  # It offers what it imports.
    return words <= _DECLARING | {word.lower() for word in split_words(path)}
