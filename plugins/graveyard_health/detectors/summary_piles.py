"""Reports of finished steps and scripts for one-off fixes, which pile up and are never removed."""

import re
from collections.abc import Iterator

from graveyard.api import Hit, Project, TreeFile, is_archive_or_exercise, listing, plural
from graveyard_health.detectors.places import cite_files

_FEWEST = 4
_FEWEST_LOOSE = 10
_REPORT = re.compile(
    r"(?:.*[-_ ])?(?:summary|fix(?:es|ed)?|bugfix(?:es)?|completed?|success|resolved"
    r"|status|report|final)(?:[-_ ].*)?\.(?:md|txt)",
    re.IGNORECASE,
)
_FIX_SCRIPT = re.compile(
    r"(?:(?:quick|final|emergency|apply|temp)[-_])?(?:hot)?fix(?:es)?[-_.].*|.*[-_]fix(?:es)?\.\w+",
    re.IGNORECASE,
)
# In these a report is the product, or is filed on purpose. Hidden folders belong to tools.
_FILED = re.compile(
    r"(?:^|/)(?:\.[^/]+|_?posts|adrs?|blog|change(?:log)?s?|content|issues|migrations"
    r"|notes|outputs?|plans|prompts|reports|results|rules|specs|templates)/",
    re.IGNORECASE,
)
_EXPECTED = re.compile(
    r"README|LICEN[CS]E|CHANGE|CONTRIBUT|CODE.OF|SECURITY|AUTHORS|NOTICE|SUPPORT|GOVERNANCE"
    r"|MAINTAINERS|HISTORY|RELEAS|UPGRAD|INSTALL|PRIVACY|ROADMAP|TODO|(?:AGENTS|CLAUDE|GEMINI)\."
)
_INDEXES = ("README.md", "AGENTS.md", "CLAUDE.md")
_ENDINGS = ("summary", "complete", "fix", "fixes")
_SCRIPT_FOLDERS = ("", "bin", "scripts", "tools")


def detect(project: Project) -> Iterator[Hit]:
    reports = [file.path for file in project.files.values() if _is_report(file)]
    reports = [path for path in reports if not is_archive_or_exercise(path)]
    scripts = [file.path for file in project.own_files if _is_fix_script(project, file)]
    loose = _loose_documents(project)
    guides = [path for path in loose if path not in reports] if len(loose) >= _FEWEST_LOOSE else []
    paths = reports + scripts + guides
    if len(paths) < _FEWEST:
        return
    kinds = ((reports, "progress report"), (scripts, "one-off fix script"), (guides, "loose guide"))
    yield Hit(
        message=f"{listing([plural(len(some), noun) for some, noun in kinds if some])} "
        f"have piled up: {listing(paths)}.",
        path=paths[0],
        related=cite_files(project, paths[1:]),
        key="pile",
        severity="medium" if len(paths) >= 3 * _FEWEST else "low",
        details={"files": [*paths], "count": len(paths)},
    )


def _loose_documents(project: Project) -> list[str]:
    """Names that shout in the top folder, other than those that readers and tools look for."""
    top = (path for path in project.files if "/" not in path and path.endswith(".md"))
    found = [path for path in top if path[:-3].isupper() and not _EXPECTED.match(path)]
    # Where readers are sent to most of them, they are a manual.
    index = "".join(project.read(path) or "" for path in _INDEXES)
    return [] if 2 * sum(path in index for path in found) >= len(found) else found


def _is_report(file: TreeFile) -> bool:
    folder, _, name = file.path.rpartition("/")
    if file.role != "docs" or not _REPORT.fullmatch(name) or _FILED.search(file.path):
        return False
    if folder and re.match(r"\d{1,3}[-_ .]", name):
        return False  # A chapter of a numbered series.
    # A manual has pages like `status-codes.md`. Reports shout, say what they are at the end,
    # or are dropped in the top folder.
    stem = name.rpartition(".")[0]
    return not folder or (not stem.isalpha() and (stem.isupper() or stem.endswith(_ENDINGS)))


def _is_fix_script(project: Project, file: TreeFile) -> bool:
    folder, _, name = file.path.rpartition("/")
    return (
        file.role == "source"
        and folder.rpartition("/")[2] in _SCRIPT_FOLDERS
        and name.endswith((".py", ".js", ".mjs", ".cjs", ".ts", ".sh", ".ps1", ".bat", ".php"))
        and _FIX_SCRIPT.fullmatch(name) is not None
        and not is_archive_or_exercise(file.path)
        and not project.graph.importers.get(file.path)
    )
