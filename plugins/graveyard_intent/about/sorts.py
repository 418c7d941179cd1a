"""What sort of program a project is, by its frameworks and its files."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from graveyard.api import Project, TreeFile, split_words
from graveyard_intent.about.names import file_name
from graveyard_intent.data_files import load

PAGES = ("HTML", "CSS", "SCSS", "Sass", "Less", "Template")
# One long borrowed file must not decide the language.
_LONG_FILE = 300
_EXTENSION = re.compile(r"(?:(?:src|public|app|extension)/)?manifest\.json")


def main_language(code: Sequence[TreeFile]) -> str:
    sizes: Counter[str] = Counter()
    for file in code:
        sizes[file.language or "code"] += min(file.lines, _LONG_FILE)
    return sizes.most_common(1)[0][0]


def find_sort(project: Project, sources: Sequence[TreeFile]) -> Mapping[str, Any]:
    """The first row of the table that fits, if any does."""
    health, language = project.facts.health, main_language(sources)
    outlines = (project.outlines.get(file.path) for file in sources if file.language == language)
    imports = {
        each.module.partition("::")[0]
        for outline in outlines
        if outline
        for each in outline.imports
    }
    needs = {each.name for each in (health.dependencies if health else ()) if not each.is_dev}
    paths = [path for path, file in project.files.items() if file.role != "vendored"]
    basenames = {path.rpartition("/")[2] for path in paths}
    words = {word.lower() for file in sources for word in split_words(file_name(file))}
    manifests = (path for path in paths if _EXTENSION.fullmatch(path))
    if any('"manifest_version"' in (project.read(path) or "") for path in manifests):
        return {"is": "browser extension"}
    for row in load("about")["sort"]:
        if language not in row.get("languages", [language]):
            continue
        # A dependency may be of a part in another language.
        used = imports if "{}" in row["is"] else imports | needs
        if (
            ("uses" in row and any(map(re.compile(row["uses"]).fullmatch, used)))
            or ("has" in row and any(map(re.compile(row["has"]).fullmatch, basenames)))
            or ("at" in row and any(map(re.compile(row["at"]).fullmatch, paths)))
            or len(words.intersection(row.get("stems", "").split())) > 2
        ):
            return dict(row)
    if language in (*PAGES, "JavaScript") and "mkdocs.yml" in paths:
        return {"is": "documentation site"}
    if language in (*PAGES, "JavaScript") and any(path.endswith(".html") for path in paths):
        return {"is": "website"}
    return {}
