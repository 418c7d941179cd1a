"""What the first reasons of several verdicts share."""

import re

from graveyard.api import plural
from graveyard_fusion.story.known_facts import Known, Said

_CANDIDATES = 15
_SIZE = (
    "architecture/substantial",
    "architecture/small",
    "architecture/too-little",
    "code-health/untested",
)
# Such a name says nothing of what the file is for.
_ANY_PROJECTS = re.compile(
    r"(?i)_*(?:index|main|app|mod|lib|init|page|route|layout|program|utils?|helpers?|types?"
    r"|const(?:ant)?s|config|settings|styles?|globals?|setup|gulpfile|mock\w*)_*\.|.*\.(?:config\.\w+|s?css|h|hpp)$"
)


def size_of(known: Known) -> Said:
    lines = plural(sum(file.lines for file in known.sources), "line")
    return Said(lines, (known.evidence.cite(known.worked_on[0].path),), _SIZE)


def code_of(known: Known) -> Said:
    """`Built: 900 lines of source in files such as a.py`, naming those most worked on."""
    paths: dict[str, str] = {}
    for file in known.worked_on[:_CANDIDATES]:
        paths.setdefault(file.path.rpartition("/")[2], file.path)
    names = sorted(paths, key=lambda name: bool(_ANY_PROJECTS.match(name)))[:3]
    where = series(names) if len(names) == len(known.sources) else f"files such as {series(names)}"
    # A library that was copied in may be most of the lines.
    size, own = size_of(known), sum(file.lines for file in known.worked_on)
    is_own = own > 0.8 * sum(file.lines for file in known.sources)
    amount = f"{size.text} of source" if is_own else "code"
    # A file that was never changed may be a generator's.
    opening = "Built:" if all(known.commits_to[paths[name]] > 1 for name in names) else "It holds"
    place = known.evidence.cite(paths[names[0]])
    return Said(f"{opening} {amount} in {where}", (place,), size.covers)


def tests_of(known: Known) -> Said | None:
    found, count = known.finding("code-health/tested"), known.health.test_count
    text = f"at least {plural(count, 'test')}"
    return Said(text, found.citations, (found.id,)) if found and count > 1 else None


def lacking(known: Known) -> list[str]:
    facts = known.evidence.facts
    has_readme = any(each.kind == "readme" for each in known.intent.documents)
    is_out = (
        known.release or known.git.tags or known.git.releases or known.intent.declared("released")
    )
    lacks = {
        "top-level README": known.finding("intent-drift/undescribed") and not has_readme,
        "tests": known.has_no_tests,
        "tagged release": facts.git and not is_out,
    }
    return [name for name, is_lacking in lacks.items() if is_lacking]


def series(parts: list[str], last: str = "and") -> str:
    """Clauses may have commas and an `and` of their own, so the last is set off."""
    if len(parts) < 2:
        return "".join(parts)
    has_clauses = any(part.count(" ") > 1 for part in parts)
    return f"{', '.join(parts[:-1])}{',' if has_clauses else ''} {last} {parts[-1]}"
