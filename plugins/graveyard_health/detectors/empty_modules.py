"""Source files with no code, as one smell: they are what is left of one plan."""

import re
from collections.abc import Iterator

from graveyard.api import Hit, Project, TreeFile, is_archive_or_exercise, listing, plural
from graveyard_health.detectors.places import cite_files

# Tools need these to exist, or they hold only documentation, settings or styles.
_MAY_BE_EMPTY = re.compile(
    r"(?:^|/)(?:__init__\.pyi?|conftest\.py|mod\.rs|lib\.rs|package-info\.java|index\.(?:php|html)"
    r"|\..*|(?:config|fixtures?|testdata)/.*)$"
    r"|(?:\.d\.ts|\.pyi|\.kts|\.css|\.s[ac]ss|\.less|\.styl|\.sql|-Bridging-Header\.h)$"
)
_DIRECTIVE = re.compile(r"^\s*(?://=|///\s*<|//!|---@|<)", re.MULTILINE)
_LONGEST_PLACEHOLDER = 10  # A longer file of comments is a document.


def detect(project: Project) -> Iterator[Hit]:
    paths = [file.path for file in project.own_files if _is_empty(project, file)]
    # One stray file is not worth a word, unless other code counts on it.
    if len(paths) < 2 and not any(map(project.graph.importers.get, paths)):
        return
    yield Hit(
        message=f"{plural(len(paths), 'source file')} {'holds' if len(paths) == 1 else 'hold'} "
        f"no code: {listing(paths)}.",
        path=paths[0],
        related=cite_files(project, paths[1:]),
        key="empty",
        fix=f"Write or delete {listing(paths)}.",
        severity="medium" if len(paths) >= 3 else "low",
        details={"files": [*paths], "count": len(paths)},
    )


def _is_empty(project: Project, file: TreeFile) -> bool:
    if file.lines > _LONGEST_PLACEHOLDER or _MAY_BE_EMPTY.search(file.path):
        return False
    outline = project.outlines.get(file.path)
    # In a language with no grammar, nothing is known of the files that its tools want empty.
    if outline is None or outline.code_lines or is_archive_or_exercise(file.path):
        return False
    text = project.read(file.path)
    return text is not None and not _DIRECTIVE.search(text)
