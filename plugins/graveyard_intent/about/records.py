"""What an app keeps records of, told by its tables and by what it can add, change and delete."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from graveyard.api import Project, TreeFile, split_words
from graveyard_intent.about.lines import is_among
from graveyard_intent.about.names import definition_names, file_name, telling_stems

_CHANGES = {
    **dict.fromkeys(("add", "create", "insert", "new", "save"), "add"),
    **dict.fromkeys(("edit", "update"), "change"),
    **dict.fromkeys(("delete", "remove", "destroy"), "delete"),
}
_SCHEMA = re.compile(r"(?i)\.(?:sql|prisma)$|(?:^|/)(?:schema\.rb|models?\.py|migrat\w+/[^/]+)$")
_TABLE = re.compile(
    r"""(?im)(?:create[ _]table(?: if not exists)?|schema::create)[ (:"'`]+(?:\w+"?\."?)?(\w+)"""
    r"|^model (\w+) \{|^class (\w+)\((?:models|db)\.Model"
)
_MOST_SCHEMAS = 30
_HEAD = 20_000


def find_records(project: Project, code: Sequence[TreeFile], most: int) -> list[str]:
    """In the plural. Those that most of its names speak of come first."""
    names = [*map(file_name, code), *definition_names(project, code)]
    uses = Counter(stem for name in set(names) for stem in telling_stems([name]))
    changes = defaultdict(set)
    for name in names:
        verb, *words = [word.lower() for word in split_words(name)] or [""]
        if verb == "handle" and words:
            verb, *words = words
        if verb in _CHANGES:
            changes[_plural(words)].add(_CHANGES[verb])
    leading = {stem for stem, _ in uses.most_common(1)}
    things = [
        thing
        for thing, verbs in changes.items()
        if len(verbs) > 1 or telling_stems([thing]) == leading
    ]
    things += (_plural(split_words(table)) for table in _tables(project))

    def weight(thing: str) -> int:
        return min((uses[stem] for stem in telling_stems([thing])), default=0)

    found: list[str] = []
    for thing in sorted(things, key=lambda thing: (-weight(thing), len(thing))):
        if weight(thing) > 1 and telling_stems([thing]).isdisjoint(telling_stems(found)):
            found.append(thing)
    first, second, *_ = [count for _, count in uses.most_common(2)] + [0, 0]
    # One alone must be what the code is mostly about, or a side of it would stand for the whole.
    least = first / len(found[:3]) if found[1:] else 1.5 * second
    return found[:most] if found and weight(found[0]) >= least else []


def _tables(project: Project) -> Iterator[str]:
    files = [file for file in project.files.values() if file.role != "vendored"]
    for path in [file.path for file in files if _SCHEMA.search(file.path)][:_MOST_SCHEMAS]:
        for found in _TABLE.finditer((project.read(path) or "")[:_HEAD]):
            yield found[found.lastindex or 0]


def _plural(words: list[str]) -> str:
    """`tea blends`, of `TeaBlendHandler`. Empty if it is no short name of a thing."""
    words = [word.lower() for word in words]
    while words and is_among(words[-1], "plumbing"):
        words.pop()
    if len(words) > 2 or not all(telling_stems([word]) for word in words):
        return ""
    thing = " ".join(words)
    if not thing or thing.endswith(("s", "ing", "ed")):
        return thing
    if thing.endswith(("x", "ch", "sh")):
        return f"{thing}es"
    return re.sub(r"(?<=[^aeiou])y$", "ie", thing) + "s"
