"""What a project has to show. No total of lines is given, since copied code may be most of it."""

import re

from graveyard.api import Citation, listing, quote
from graveyard_fusion.story.known_facts import Known, Said
from graveyard_fusion.story.last_commits import features

SIZE = ("architecture/substantial", "architecture/small", "architecture/too-little")
OTHER_FILES = ", among other files"
_CANDIDATES = 15
# Such a name says nothing of what the file is for.
_ANY_PROJECTS = re.compile(
    r"(?i)_*(?:index|main|app(?:lication)?|mod|lib|init|page|routes?|layout|program|utils?|helpers?"
    r"|types?|const(?:ant)?s|config|env|settings|styles?|globals?|setup|gulpfile|mock\w*)_*\."
    r"|.*\.(?:config\.\w+|module\.ts|s?css|h|hpp)$"
)
_SEEN_PARTS = ("routes ", "screens ", "pages ", "commands ")


def what_is_built(known: Known, *, but: str = "") -> Said:
    """What a user would see, or else what the commits added. `but` is a commit told elsewhere."""
    files = _telling([file.path for file in known.worked_on[:_CANDIDATES]])
    places = (known.evidence.cite(files[0]),)
    parts = known.intent.parts or ""
    added = [each for each in features(known) if each.commit != but][:2]
    if parts.startswith(_SEEN_PARTS):
        return Said(f"Built: {parts}", places, SIZE)
    if added[1:]:
        subjects = " and ".join(quote(each.subject, 60) for each in reversed(added))
        text = f"Built, as its commits tell it: {subjects}"
        return Said(text, [Citation(commit=each.commit) for each in reversed(added)], SIZE)
    # A file that was never changed may be a generator's.
    opening = "Built:" if all(known.commits_to[path] > 1 for path in files) else "It holds"
    more = OTHER_FILES if len(known.sources) > len(files) else ""
    return Said(f"{opening} {_names(files)}{more}", places, SIZE)


def wiring(known: Known) -> Said | None:
    """That the parts which were worked on are joined to a place where the program starts."""
    layout = known.evidence.facts.architecture
    if layout is None:
        return None
    own = [file.path for file in known.worked_on]
    starts = [e.citation for e in layout.entry_points if e.citation.path in own]
    reaches = {start: _reached(layout.imports, start.path or "") for start in starts[:_CANDIDATES]}
    start = max(reaches, key=lambda each: len(reaches[each] & {*own[:_CANDIDATES]}), default=None)
    if start is None:
        return None
    if len(known.sources) == 1:
        return Said("that one file is a whole program", (start,))
    named = (path for path in own if path != start.path and not _ANY_PROJECTS.match(_name(path)))
    parts = _telling([path for path in named if path in reaches[start]])
    if len(parts) < 2:
        return None
    return Said(f"it is wired together, from {start.path} through to {_names(parts)}", (start,))


def _reached(imports: dict[str, tuple[str, ...]], start: str) -> set[str]:
    reached, pending = {start}, [start]
    while pending:
        new = set(imports.get(pending.pop(), ())) - reached
        reached |= new
        pending += new
    return reached


def _telling(paths: list[str]) -> list[str]:
    """Up to three, no two of which are named for the same thing."""
    found: dict[str, str] = {}
    for path in sorted(paths, key=lambda path: bool(_ANY_PROJECTS.match(_name(path)))):
        found.setdefault(_name(path).partition(".")[0].lower(), path)
    return list(found.values())[:3]


def _name(path: str) -> str:
    return path.rpartition("/")[2]


def _names(paths: list[str]) -> str:
    return listing([_name(path) for path in paths])
